package dev.doorstep.survey.view;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.doorstep.Profiles;
import dev.doorstep.address.AddressCheck;
import dev.doorstep.check.Gap;
import dev.doorstep.check.Outcome;
import dev.doorstep.check.Reason;
import dev.doorstep.dnssec.Dnssec.State;
import dev.doorstep.gate.OptOut;
import dev.doorstep.gate.Target;
import dev.doorstep.name.DomainName;
import dev.doorstep.policy.Profile;
import dev.doorstep.policy.Step;
import dev.doorstep.policy.Time;
import dev.doorstep.report.Update;
import dev.doorstep.store.ListBook;
import dev.doorstep.store.Spool;
import dev.doorstep.store.Standing;
import dev.doorstep.store.Store;
import dev.doorstep.store.sql.Location;
import dev.doorstep.testkit.Backend;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A domain's number says how it stands. */
class TriageTest {
  private static final int SIZE = 120;
  private static final Instant NOW = Instant.parse("2027-03-01T12:00:00Z");
  private static final Profile PROFILE =
      Profiles.load("survey").narrowed(Set.of("dns", "dnssec")::contains);
  private static final Outcome<?> TIMEOUT = Outcome.unknown(Gap.of(Reason.DNS_TIMEOUT));

  @AutoClose private Store store;
  private Observatory observatory;

  @BeforeEach
  void fill(@TempDir Path folder) {
    store =
        Store.open(
            Location.parse(Backend.chosen().storeOf(folder)),
            new Time(InstantSource.fixed(NOW), _ -> {}));
    observatory = new Observatory(store);
    try (Spool spool = new Spool(store.time())) {
      IntStream.range(0, SIZE).forEach(i -> spool.add(domain(i), false));
      var _ = spool.seal();
      var _ = store.lists().replace("clients", true, spool);
    }
    for (int i = 0; i < SIZE + 6; i++) { // the last six are in no list
      save(i, outcomes(standingOf(i)));
    }
  }

  private static Standing standingOf(int number) {
    return List.of(Standing.values()).get(number % Standing.values().length);
  }

  private static Map<String, Outcome<?>> outcomes(Standing standing) {
    return switch (standing) {
      case BROKEN -> Map.of("dns", nameservers("a.test"), "dnssec", Outcome.seen(State.BOGUS));
      case ERROR -> Map.of("dns", nameservers("a.test"), "dnssec", TIMEOUT);
      case WEAK -> Map.of("dns", nameservers("a.test"));
      case PARTIAL -> Map.of("dnssec", Outcome.seen(State.SECURE));
      case UNCHECKED -> Map.of();
      case FINE ->
          Map.of("dns", nameservers("a.test", "b.test"), "dnssec", Outcome.seen(State.INSECURE));
    };
  }

  private static Outcome<?> nameservers(String... names) {
    return Outcome.seen(
        new AddressCheck.Observation(true, List.of(), List.of(), List.of(names), List.of(), false));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 7, 20, SIZE})
  void pagesHoldEachDomainOnceAndWorstFirst(int limit) {
    List<ListRow> rows = new ArrayList<>();
    String cursor = null;
    do {
      ListPage page = page(null, cursor, limit);
      assertThat(page.standings().values()).hasSize(6).containsOnly(20L);
      assertThat(page.rows()).isNotEmpty();
      rows.addAll(page.rows());
      cursor = page.nextCursor();
    } while (cursor != null);

    assertThat(rows).map(ListRow::standing).isSorted();
    assertThat(rows)
        .map(row -> row.domain() + " " + row.standing())
        .containsExactlyInAnyOrderElementsOf(
            IntStream.range(0, SIZE).mapToObj(i -> domain(i) + " " + standingOf(i)).toList());
  }

  @ParameterizedTest
  @CsvSource({
    "BROKEN, dnssec.bogus, 2, {}",
    "ERROR, report.incomplete, 2, {dnssec=DNS_TIMEOUT}",
    "WEAK, dns.one_nameserver, 1, {dnssec=NOT_DUE}",
    "PARTIAL, , 0, {dns=NOT_DUE}",
    "UNCHECKED, , 0, '{dns=NOT_DUE, dnssec=NOT_DUE}'",
    "FINE, , 0, {}"
  })
  void eachStandingHasItsNextStep(Standing only, @Nullable String code, int toFix, String gaps) {
    assertThat(page(only, null, SIZE).rows())
        .hasSize(20)
        .allSatisfy(
            row -> {
              assertThat(row.nextStep() == null ? null : row.nextStep().code()).isEqualTo(code);
              assertThat(row.toFix()).isEqualTo(toFix);
              assertThat(row.notChecked()).hasToString(gaps);
            });
  }

  @Test
  void anOlderGoodValueDoesNotMakeAFailingDomainFine() {
    save(5, Map.of("dnssec", TIMEOUT));

    ListPage page = page(Standing.ERROR, null, SIZE);
    assertThat(page.standings()).containsEntry(Standing.FINE, 19L);
    assertThat(page.rows())
        .filteredOn(row -> row.domain().equals(domain(5)))
        .singleElement()
        .extracting(row -> row.nextStep().code())
        .isEqualTo("report.incomplete");
  }

  @Test
  void aDomainThatOptedOutIsNotSaidToBeWaiting() {
    store.erasure().optOut(new OptOut(Target.parse("d118.test"), OptOut.Scope.DNS), "");

    assertThat(page(Standing.UNCHECKED, null, 1).rows().getFirst().notChecked())
        .containsEntry("dns", Reason.OPTED_OUT);
  }

  @Test
  void aCursorTellsNothingOutlivesARestartAndFitsOnlyItsKindOfSearch() {
    String early = page(null, null, 1).nextCursor();
    String late = page(null, null, 110).nextCursor();
    DomainQuery search =
        new DomainQuery(Scope.whole(PROFILE, Audience.PUBLIC), List.of(), null, null, 1);

    assertThat(early).hasSameSizeAs(late).isNotEqualTo(page(null, null, 1).nextCursor());
    assertThat(new Cursors(store).open(early)).isEqualTo("BROKEN 1 1");
    String altered = (early.startsWith("A") ? "B" : "A") + early.substring(1);
    for (String wrong : List.of("1", "", "é", altered, observatory.domains(search).nextCursor())) {
      assertThatIllegalArgumentException()
          .isThrownBy(() -> page(null, wrong, 1))
          .withMessageContaining("no cursor");
    }
    for (String wrong : List.of("1", early)) {
      assertThatIllegalArgumentException()
          .isThrownBy(() -> observatory.domains(search.after(wrong)))
          .withMessageContaining("no cursor");
    }
  }

  private ListPage page(@Nullable Standing only, @Nullable String cursor, int limit) {
    ListBook.Entry list = observatory.listNamed("clients", Audience.PUBLIC);
    return observatory.worstFirst(
        new ListQuery(PROFILE, Audience.PUBLIC, list, only, cursor, limit));
  }

  private void save(int number, Map<String, Outcome<?>> outcomes) {
    if (!outcomes.isEmpty()) {
      Update update = new Update(domain(number), Step.DNS, NOW, false, "", null, outcomes);
      var _ = store.results().save(PROFILE, update);
    }
  }

  private static DomainName domain(int number) {
    return DomainName.of("d" + number + ".test");
  }
}
