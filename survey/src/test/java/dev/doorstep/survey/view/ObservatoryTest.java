package dev.doorstep.survey.view;

import static dev.doorstep.survey.view.Audience.OPERATOR;
import static dev.doorstep.survey.view.Audience.PUBLIC;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.doorstep.Profiles;
import dev.doorstep.check.Gap;
import dev.doorstep.check.Outcome;
import dev.doorstep.check.Reason;
import dev.doorstep.dnssec.Dnssec.State;
import dev.doorstep.name.DomainName;
import dev.doorstep.policy.Profile;
import dev.doorstep.policy.Step;
import dev.doorstep.policy.Time;
import dev.doorstep.report.Update;
import dev.doorstep.store.Dimension;
import dev.doorstep.store.ListBook;
import dev.doorstep.store.Spool;
import dev.doorstep.store.Store;
import dev.doorstep.store.sql.Location;
import dev.doorstep.testkit.Backend;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The store is larger than a search's window, and a domain's number says all about it. */
@SuppressWarnings("UnnecessaryLambda") // the predicates are combined as values
class ObservatoryTest {
  private static final int SIZE = 6000;
  private static final Instant CHECKED = Instant.parse("2027-03-01T12:00:00Z");
  private static final Instant NOW = Instant.parse("2027-03-03T12:00:00Z");
  private static final Time TIME = new Time(InstantSource.fixed(NOW), _ -> {});
  private static final Profile SURVEY = Profiles.load("survey");
  private static final Scope ALL = Scope.whole(SURVEY, OPERATOR);

  private static final IntPredicate BOGUS = i -> i % 500 == 7;
  private static final IntPredicate FAILED = i -> i % 1000 == 9;
  private static final IntPredicate SIGNED = i -> i % 2 == 0 && i > 4500; // common, but late
  private static final IntPredicate UNDER_EXAMPLE = i -> i % 250 == 7 || i % 250 == 8;
  private static final IntPredicate PUBLISHED = i -> i % 3 == 1;
  private static final IntPredicate CLIENT = i -> i >= 5500 && i < 5510;

  @AutoClose private static Store store;
  private static Observatory observatory;

  @BeforeAll
  static void fill(@TempDir Path folder) {
    store = Store.open(Location.parse(Backend.chosen().storeOf(folder)), TIME);
    observatory = new Observatory(store);
    importList("top", true, PUBLISHED);
    importList("clients", false, CLIENT);
    save(SURVEY, _ -> true);
    save(Profiles.load("onboarding"), i -> i == 1);
    save(Profiles.load("facts"), i -> i == 0);
  }

  @Test
  void pagesHoldEachMatchOnceAndInOrder() {
    Map<List<String>, IntPredicate> filters =
        Map.of(
            List.of(), _ -> true,
            List.of("dnssec=valid"), SIGNED,
            List.of("dnssec=invalid", "finding=dnssec.bogus"), BOGUS,
            List.of("dnssec=invalid", "dnssec=valid"), _ -> false,
            List.of("dnssec=unknown", "spf=skipped"), FAILED);
    Map<Scope, IntPredicate> scopes =
        Map.of(
            ALL,
            _ -> true,
            ALL.among(Among.MAIL),
            _ -> false,
            ALL.inList("clients"),
            CLIENT,
            ALL.within(Dimension.TLD, "example"),
            UNDER_EXAMPLE,
            ALL.inList("top").within(Dimension.TLD, "example"),
            PUBLISHED.and(UNDER_EXAMPLE),
            Scope.whole(SURVEY, PUBLIC),
            PUBLISHED);
    scopes.forEach(
        (scope, within) ->
            filters.forEach(
                (facets, meets) -> {
                  List<String> expected = names(within.and(meets));
                  int size = expected.size() > 1000 ? 400 : 7;
                  assertThat(paged(new DomainQuery(scope, facets, null, null, size)))
                      .as("%s in %s", facets, scope.list())
                      .isEqualTo(expected);
                  assertThat(paged(new DomainQuery(scope, facets, " D", null, size)))
                      .isEqualTo(expected.stream().sorted().toList());
                }));
  }

  @Test
  void aPrefixFindsTheWholeNameToo() {
    assertThat(paged(new DomainQuery(ALL, List.of(), "d599.test", null, 5)))
        .containsExactly("d599.test");
    assertThat(paged(new DomainQuery(ALL, List.of(), "d599", null, 5))).hasSize(11);
  }

  @Test
  void thePublicSeesNoPrivateListAndNothingThatACustomerEntered() {
    Profile onboarding = Profiles.load("onboarding");
    assertThat(observatory.lists(PUBLIC)).extracting(ListBook.Entry::name).containsExactly("top");
    assertThat(observatory.adoption(Scope.whole(SURVEY, PUBLIC)).domains()).isEqualTo(2000);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> observatory.adoption(Scope.whole(SURVEY, PUBLIC).inList("clients")))
        .withMessage("there is no list 'clients'");
    assertThat(observatory.domain(SURVEY, PUBLIC, domain(5501))).isEmpty();
    assertThat(observatory.domain(SURVEY, PUBLIC, domain(5500)).orElseThrow().lists())
        .containsExactly("top");
    assertThat(observatory.domain(SURVEY, OPERATOR, domain(5500)).orElseThrow().lists())
        .containsExactly("clients", "top");

    assertThat(observatory.domain(onboarding, OPERATOR, domain(1))).isPresent();
    assertThat(observatory.domain(onboarding, PUBLIC, domain(1))).isEmpty();
    Scope entered = Scope.whole(onboarding, PUBLIC).inList("top");
    assertThat(observatory.adoption(entered).domains()).isZero();
    assertThat(paged(new DomainQuery(entered, List.of(), null, null, 5))).isEmpty();

    assertThat(observatory.domain(Profiles.load("facts"), PUBLIC, domain(0))).isPresent();
  }

  @Test
  void theTrendRunsFromTheFirstResultToToday() {
    assertThat(observatory.trend(ALL, 90))
        .containsOnlyKeys(
            LocalDate.of(2027, 3, 1), LocalDate.of(2027, 3, 2), LocalDate.of(2027, 3, 3))
        .containsEntry(LocalDate.of(2027, 3, 3), observatory.adoption(ALL));
    assertThat(observatory.trend(ALL, 1)).containsOnlyKeys(LocalDate.of(2027, 3, 3));
  }

  @Test
  void aBreakdownPutsTheLargestFirst() {
    assertThat(observatory.breakdown(ALL, Dimension.TLD, 5).entrySet())
        .extracting(part -> part.getKey() + " " + part.getValue().domains())
        .containsExactly("test 5952", "example 48");
  }

  @Test
  void importedDomainsAreDueUntilRoundsHaveSeenThem() {
    assertThat(observatory.progress(SURVEY)).isEqualTo(new RoundProgress(2006, 2006));
  }

  @ParameterizedTest
  @CsvSource({
    "spf, , is not a filter",
    "spf=good, , is not valid",
    "spam=valid, , there is no section 'spam'",
    "tls=valid, , does not check tls",
    "dmarc.polcy=none, , is not counted",
    "mx.null_mx=true, , is not counted",
    "finding=caa.nonsense, , there is no finding",
    "spf=valid, 1 OR 1, no cursor"
  })
  void refusesWhatItCannotRead(String facet, @Nullable String cursor, String words) {
    assertThatIllegalArgumentException()
        .isThrownBy(
            () -> observatory.domains(new DomainQuery(ALL, List.of(facet), null, cursor, 5)))
        .withMessageContaining(words);
  }

  private static List<String> paged(DomainQuery query) {
    List<String> names = new ArrayList<>();
    for (DomainPage page = observatory.domains(query);
        ;
        page = observatory.domains(query.after(page.nextCursor()))) {
      page.reports().forEach(report -> names.add(report.domain().toString()));
      if (page.nextCursor() == null) {
        return names;
      }
      assertThat(page.reports()).hasSize(query.limit());
    }
  }

  private static DomainName domain(int i) {
    return DomainName.of("d" + i + (UNDER_EXAMPLE.test(i) ? ".example" : ".test"));
  }

  private static List<String> names(IntPredicate which) {
    return IntStream.range(0, SIZE).filter(which).mapToObj(i -> domain(i).toString()).toList();
  }

  private static void importList(String name, boolean isPublic, IntPredicate which) {
    try (Spool spool = new Spool(TIME)) {
      names(which).forEach(each -> spool.add(DomainName.of(each), false));
      var _ = spool.seal();
      var _ = store.lists().replace(name, isPublic, spool);
    }
  }

  private static void save(Profile profile, IntPredicate which) {
    List<Update> updates =
        IntStream.range(0, SIZE).filter(which).mapToObj(ObservatoryTest::update).toList();
    var _ = store.results().save(profile, updates);
  }

  private static Update update(int i) {
    State state = BOGUS.test(i) ? State.BOGUS : SIGNED.test(i) ? State.SECURE : State.INSECURE;
    Outcome<?> seen =
        FAILED.test(i) ? Outcome.unknown(Gap.of(Reason.DNS_TIMEOUT)) : Outcome.seen(state);
    return new Update(domain(i), Step.DNS, CHECKED, false, "", null, Map.of("dnssec", seen));
  }
}
