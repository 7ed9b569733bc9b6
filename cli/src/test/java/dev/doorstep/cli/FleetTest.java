package dev.doorstep.cli;

import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import dev.doorstep.Profiles;
import dev.doorstep.name.DomainName;
import dev.doorstep.policy.Profile;
import dev.doorstep.policy.Step;
import dev.doorstep.policy.Time;
import dev.doorstep.report.Assessor;
import dev.doorstep.report.Dossier;
import dev.doorstep.report.DossierJson;
import dev.doorstep.store.Cohort;
import dev.doorstep.store.Fleet;
import dev.doorstep.store.Slice;
import dev.doorstep.store.Store;
import dev.doorstep.store.Tally;
import dev.doorstep.store.sql.Location;
import dev.doorstep.store.sql.StoreException;
import dev.doorstep.testkit.Handshake;
import dev.doorstep.testkit.Internet;
import dev.doorstep.testkit.Postgres;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;

@EnabledIf("dev.doorstep.testkit.Postgres#isExpected")
@Timeout(300)
class FleetTest {
  private static final Profile SURVEY = Profiles.load("survey");
  private static final int DOMAINS = 300;
  private static final int NETWORKS = 20;
  private static final int SITES = 3 * NETWORKS;
  private static final Duration NETWORK_EVERY = Duration.ofSeconds(2);

  @TempDir private Path home;
  @AutoClose private final Postgres postgres = new Postgres("fsync = off");
  @AutoClose private final HttpClient http = HttpClient.newHttpClient();

  @Test
  void threeNodesFinishARoundThroughAKillAFreezeAndACrashOfTheDatabase() throws Exception {
    String url = postgres.databaseOf("fleet");
    try (Shell shell = new Shell(home);
        Store store = Store.open(Location.parse(url), Time.SYSTEM);
        TestFleet fleet = new TestFleet(shell, url)) {
      List<DomainName> domains = populate(shell);
      recordEverySave(store);
      fleet.start(List.of("killed", "frozen", "steady"), "--profile ~/fleet.toml --lease 4s");

      // At the worst moment for each: with tasks in hand, and a connection reserved.
      CompletableFuture<Instant> froze = new CompletableFuture<>();
      CompletableFuture<Boolean> died = new CompletableFuture<>();
      fleet.beforeConnecting =
          node -> {
            if (node.equals("frozen") && !froze.isDone()) {
              fleet.signal(node, "STOP");
              froze.complete(Instant.now());
            } else if (node.equals("killed") && died.complete(true)) {
              fleet.signal(node, "KILL");
            }
          };
      assertThat(shell.run("import ~/list.txt").status()).isZero();
      CompletableFuture.allOf(froze, died).get();

      postgres.crash();
      await(() -> health(fleet.url("steady")) == 503);
      postgres.start();
      await(() -> health(fleet.url("steady")) == 200);

      // It wakes when both its lease and its reservation are over.
      await(() -> count(store, "node WHERE name = 'frozen' AND holder IS NULL") == 1);
      Instant reservationOver = froze.get().plusSeconds(7);
      await(() -> Instant.now().isAfter(reservationOver));
      fleet.signal("frozen", "CONT");
      await(() -> count(store, "node WHERE name = 'frozen' AND holder IS NOT NULL") == 1);
      await(
          () ->
              count(store, "dossier") == DOMAINS
                  && shell.internet.web().handshakes().size() >= SITES - 6);

      assertThat(store.fleet().members())
          .filteredOn(member -> member.state() == Fleet.State.LOST)
          .map(Fleet.Member::name)
          .contains("killed");
      assertThat(fleet.log("frozen")).contains("rounds_paused", "rounds_resumed");
      assertThat(fleet.log("steady")).doesNotContain(postgres.password());
      fleet.close();
      assertOneResultEach(store, domains);
      assertRollUpsEqualARecount(store, domains);
      assertNoLimitBroken(shell.internet.web().handshakes());
      assertThat(postgres.log()).doesNotContain("deadlock");
    }
  }

  /** Some domains have a site, three to a network. */
  private static List<DomainName> populate(Shell shell) throws IOException {
    List<String> names = IntStream.range(0, DOMAINS).mapToObj(i -> "d" + i + ".test").toList();
    for (int i = 0; i < DOMAINS; i++) {
      shell.internet.dns().zone(names.get(i), i % 3 == 0 ? "@ TXT \"v=spf1 -all\"" : "@ TXT other");
      if (i < SITES) {
        shell.internet.site(names.get(i), Internet.address(1 + i % NETWORKS, i), "Site");
      }
    }
    shell.write("list.txt", String.join("\n", names));
    shell.write(
        "fleet.toml",
        """
        extends = "survey-web"
        dns.rate = 20
        website.connection_every = "50ms"
        website.network_every = "%ds"
        """
            .formatted(NETWORK_EVERY.toSeconds()));
    return Lists.transform(names, DomainName::of);
  }

  private static void recordEverySave(Store store) {
    store
        .database()
        .run(
            handle -> {
              handle.execute("CREATE TABLE saved AS SELECT domain, observations FROM dossier");
              handle.execute(
                  """
                  CREATE FUNCTION note() RETURNS trigger LANGUAGE plpgsql AS
                  'BEGIN INSERT INTO saved VALUES (NEW.domain, NEW.observations); RETURN NEW; END'
                  """);
              handle.execute(
                  "CREATE TRIGGER note AFTER INSERT OR UPDATE ON dossier FOR EACH ROW EXECUTE"
                      + " FUNCTION note()");
            });
  }

  private static void assertOneResultEach(Store store, List<DomainName> domains) {
    record Run(DomainName domain, Dossier.LastRun dns) {}
    Set<Run> runs =
        store
            .database()
            .read(
                handle ->
                    handle
                        .select("SELECT domain, observations FROM saved")
                        .map(
                            (row, _) ->
                                DossierJson.read(DomainName.of(row.getString(1)), row.getBytes(2)))
                        .map(
                            saved -> new Run(saved.domain(), saved.lastRun(Step.DNS).orElseThrow()))
                        .set());
    assertThat(runs).map(Run::domain).containsExactlyInAnyOrderElementsOf(domains);
  }

  private static void assertRollUpsEqualARecount(Store store, List<DomainName> domains) {
    Profile profile = Profiles.load("survey-web");
    Tally recount = new Tally();
    for (Dossier dossier : store.results().load(SURVEY, domains)) {
      recount.add(Cohort.of(new Assessor(profile).stored(dossier), 5).facetSet(), 1);
    }
    assertThat(store.rollups().now(Slice.wholeOf(SURVEY.family()))).isEqualTo(recount);
    assertThat(recount.domains()).isEqualTo(DOMAINS);
  }

  private static void assertNoLimitBroken(List<Handshake> seen) {
    assertThat(seen).map(Handshake::host).as("one visit to each domain").doesNotHaveDuplicates();
    seen.stream()
        .collect(groupingBy(each -> each.address().substring(0, each.address().lastIndexOf('.'))))
        .forEach(
            (network, visits) -> {
              for (int i = 1; i < visits.size(); i++) {
                assertThat(Duration.between(visits.get(i - 1).at(), visits.get(i).at()))
                    .as("between visits to %s", network)
                    .isGreaterThanOrEqualTo(NETWORK_EVERY);
              }
            });
  }

  /** -1 while this process has not noticed that the database is back. */
  private static long count(Store store, String rows) {
    try {
      return store
          .database()
          .read(handle -> handle.select("SELECT COUNT(*) FROM " + rows).mapTo(Long.class).one());
    } catch (StoreException e) {
      return -1;
    }
  }

  private int health(String url) throws IOException, InterruptedException {
    HttpRequest request = HttpRequest.newBuilder(URI.create(url + "/healthz")).build();
    return http.send(request, HttpResponse.BodyHandlers.discarding()).statusCode();
  }

  private static void await(Callable<Boolean> condition) throws Exception {
    while (!condition.call()) {
      Thread.sleep(50);
    }
  }
}
