package dev.doorstep.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Lists;
import dev.doorstep.Profiles;
import dev.doorstep.check.Outcome;
import dev.doorstep.dnssec.Dnssec;
import dev.doorstep.gate.Claim;
import dev.doorstep.gate.Contact;
import dev.doorstep.gate.Deferral;
import dev.doorstep.gate.Ledger;
import dev.doorstep.gate.Target;
import dev.doorstep.name.DomainName;
import dev.doorstep.name.Network;
import dev.doorstep.policy.Identity;
import dev.doorstep.policy.Profile;
import dev.doorstep.policy.Step;
import dev.doorstep.policy.Time;
import dev.doorstep.report.Assessor;
import dev.doorstep.report.Dossier;
import dev.doorstep.report.Update;
import dev.doorstep.store.sql.Copy;
import dev.doorstep.store.sql.Location;
import dev.doorstep.store.sql.StoreException;
import dev.doorstep.testkit.Backend;
import dev.doorstep.testkit.FakeClock;
import java.net.InetAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

@ParameterizedClass
@MethodSource("dev.doorstep.testkit.Backend#available")
class StoreTest {
  private static final Profile SURVEY = Profiles.load("survey");
  private static final DomainName SHOP = DomainName.of("shop.test");
  private static final Instant NOW = Instant.parse("2030-01-01T00:00:00Z");

  @TempDir private Path folder;
  @Parameter private Backend backend;

  private Store open() {
    return Store.open(Location.parse(backend.storeOf(folder)), Time.SYSTEM);
  }

  @Test
  void reservationsAreAllOrNothingAndOutliveTheProcess() {
    Claim twoAnHour = new Claim("budget", 2, Duration.ofHours(1), Claim.Reach.ALL);
    Claim domain = new Claim("domain/shop.test", 1, Duration.ofDays(1), Claim.Reach.DOMAIN);
    try (Store store = open()) {
      assertThat(store.ledger().reserve(List.of(twoAnHour), NOW)).isEmpty();
      assertThat(store.ledger().reserve(List.of(twoAnHour), NOW.plusSeconds(60))).isEmpty();
    }
    try (Store store = open()) {
      Instant free = NOW.plusSeconds(3600);
      assertThat(store.ledger().reserve(List.of(domain, twoAnHour), NOW.plusSeconds(61)))
          .contains(new Deferral(free, twoAnHour));
      assertThat(store.ledger().reserve(List.of(domain, twoAnHour), free)).isEmpty();
      assertThat(store.ledger().obstacle(List.of(domain, twoAnHour), free))
          .contains(new Deferral(free.plus(Duration.ofDays(1)), domain));
    }
  }

  @Test
  void twoProcessesShareTheSeatsOfANetwork() throws Exception {
    Network network = Network.parse("192.0.2.0/24");
    try (Store one = open();
        Store other = open()) {
      Ledger.Seat taken = one.ledger().occupy(network, 1);
      FutureTask<Ledger.Seat> waiting = new FutureTask<>(() -> other.ledger().occupy(network, 1));
      Thread.startVirtualThread(waiting);
      other.ledger().occupy(Network.parse("198.51.100.0/24"), 1).close();

      assertThatThrownBy(() -> waiting.get(200, TimeUnit.MILLISECONDS))
          .isInstanceOf(TimeoutException.class);
      taken.close();
      waiting.get(30, TimeUnit.SECONDS).close();
    }
  }

  @Test
  void aCrowdedLaneTakesTurnsWithTheOthers() {
    try (Store store = open()) {
      Agenda agenda = store.agenda("test", "node");
      Agenda.Changes changes = agenda.changes();
      IntStream.range(0, 100)
          .forEach(
              i ->
                  changes.put(
                      new Agenda.Task(
                          Step.WEB,
                          DomainName.of("crowd" + i + ".test"),
                          "crowded",
                          NOW.minusSeconds(9))));
      changes.put(
          new Agenda.Task(Step.WEB, DomainName.of("alone.test"), "quiet", NOW.minusSeconds(1)));
      changes.commit();

      assertThat(
              Stream.generate(() -> agenda.take(Step.WEB, NOW, 1, 0, _ -> 1))
                  .limit(3)
                  .map(tasks -> tasks.getFirst().domain().toString()))
          .containsExactly("crowd0.test", "alone.test", "crowd1.test");
      assertThat(agenda.backlog(Step.WEB, NOW, 5))
          .containsExactly(new Agenda.Backlog("crowded", 98, NOW));
    }
  }

  @Test
  void refusesAStoreFromANewerVersion() {
    try (Store store = open()) {
      store
          .database()
          .run(handle -> handle.execute("UPDATE flyway_schema_history SET version = '999'"));
    }

    assertThatThrownBy(this::open)
        .isInstanceOf(StoreException.class)
        .hasMessageContaining("newer Doorstep");
  }

  @Test
  void nodesThatStartTogetherOnAnEmptyStoreAllGetIt() throws Exception {
    inParallel(
        3,
        node -> {
          try (Store store = open()) {
            store.settings().put("node" + node, "here");
          }
        });

    try (Store store = open()) {
      assertThat(List.of("node0", "node1", "node2"))
          .allMatch(name -> store.settings().get(name).isPresent());
    }
  }

  @Test
  void rivalsGetExactlyTheLimit() throws Exception {
    Claim budget = new Claim("budget", 25, Duration.ofHours(1), Claim.Reach.ALL);
    Claim other = new Claim("other", 1000, Duration.ofHours(1), Claim.Reach.ALL);
    LongAdder granted = new LongAdder();
    try (Store store = open()) {
      inParallel(
          8,
          rival -> {
            List<Claim> claims = rival % 2 == 0 ? List.of(budget, other) : List.of(other, budget);
            for (int i = 0; i < 10; i++) {
              granted.add(store.ledger().reserve(claims, NOW).isEmpty() ? 1 : 0);
            }
          });

      assertThat(granted.sum()).isEqualTo(25);
      assertThat(store.ledger().taken(other, NOW)).isEqualTo(25);
    }
  }

  @Test
  void savesThatOverlapLoseNothingAndKeepTheRollUpsExact() throws Exception {
    List<DomainName> domains = domains(120);
    try (Store store = open()) {
      inParallel(
          4,
          node -> {
            Random random = new Random(node);
            for (int batch = 0; batch < 8; batch++) {
              List<DomainName> some = new ArrayList<>(domains);
              Collections.shuffle(some, random);
              var _ =
                  store
                      .results()
                      .save(
                          SURVEY,
                          some.stream()
                              .map(domain -> update(domain, NOW, random.nextBoolean()))
                              .toList());
              if (batch == 4) {
                importList(store, "list" + node, some.subList(0, 50));
              }
            }
          });

      Tally recount = new Tally();
      for (Dossier dossier : store.results().load(SURVEY, domains)) {
        assertThat(dossier.lastRun(Step.DNS).orElseThrow().misses())
            .as("every save counted")
            .isEqualTo(4 * 8);
        recount.add(Cohort.of(new Assessor(SURVEY).stored(dossier), 1000).facetSet(), 1);
      }
      assertThat(store.rollups().now(Slice.wholeOf("survey"))).isEqualTo(recount);
      assertThat(recount.values("dnssec")).hasSize(2);
      assertThat(store.lists().all())
          .hasSize(4)
          .allMatch(
              list ->
                  store
                          .rollups()
                          .now(
                              new Slice(
                                  "survey",
                                  list.id(),
                                  Dimension.ALL,
                                  "",
                                  EnumSet.allOf(Population.class)))
                          .domains()
                      == 50);
    }
  }

  @Test
  void anOlderResultDoesNotReplaceANewerOne() {
    Instant then = Instant.parse("2020-01-01T00:00:00Z");
    try (Store store = open()) {
      Dossier newer = store.results().save(SURVEY, update(SHOP, then, true));

      assertThat(store.results().save(SURVEY, update(SHOP, then.minusMillis(1), false)))
          .isEqualTo(newer);
      assertThat(store.results().load(SURVEY, SHOP)).isEqualTo(newer);
    }
  }

  @Test
  void nodesTakeEachTaskOnce() throws Exception {
    List<DomainName> domains = domains(300);
    Queue<DomainName> taken = new ConcurrentLinkedQueue<>();
    try (Store store = open()) {
      importList(store, "all", domains);
      inParallel(
          4,
          node -> {
            Agenda agenda = join(store, "node" + node, Duration.ofHours(1)).agenda();
            var _ = agenda.enrolWatched(store.settings(), NOW, 1000);
            Supplier<List<Agenda.Task>> take = () -> agenda.take(Step.DNS, NOW, 7, 0, _ -> 7);
            for (List<Agenda.Task> tasks = take.get(); !tasks.isEmpty(); tasks = take.get()) {
              Agenda.Changes changes = agenda.changes();
              for (Agenda.Task task : tasks) {
                taken.add(task.domain());
                changes.put(new Agenda.Task(Step.DNS, task.domain(), "", NOW.plusSeconds(60)));
              }
              changes.commit();
            }
          });
    }

    assertThat(taken).containsExactlyInAnyOrderElementsOf(domains);
  }

  @Test
  void aLeaseThatRanOutReturnsItsTasksAndWritesNothingMore() {
    try (Store store = open()) {
      importList(store, "all", List.of(SHOP));
      Lease frozen = join(store, "frozen", Duration.ofSeconds(-1));
      Lease living = join(store, "living", Duration.ofHours(1));
      var _ = frozen.agenda().enrolWatched(store.settings(), NOW, 10);
      assertThat(frozen.agenda().take(Step.DNS, NOW, 1, 0, _ -> 1)).hasSize(1);
      assertThat(living.agenda().take(Step.DNS, NOW, 1, 0, _ -> 1)).isEmpty();

      living.renew(7.5);
      store.fleet().reclaim();

      assertThat(living.agenda().take(Step.DNS, NOW, 1, 0, _ -> 1)).hasSize(1);
      assertThatThrownBy(
              () ->
                  frozen
                      .agenda()
                      .whileHolding(() -> store.results().save(SURVEY, update(SHOP, NOW, true))))
          .isInstanceOf(Lease.LostException.class);
      assertThatThrownBy(() -> frozen.renew(1)).isInstanceOf(Lease.LostException.class);
      assertThat(store.results().load(SURVEY, SHOP).checkedAt()).isEmpty();
      assertThat(store.fleet().members())
          .map(member -> member.name() + " " + member.state() + " " + member.rate())
          .containsExactly("frozen LOST 0.0", "living WORKING 7.5");

      store.fleet().leave(living);
      assertThat(store.fleet().rejoin(frozen).agenda().take(Step.DNS, NOW, 1, 0, _ -> 1))
          .hasSize(1);
    }
  }

  @Test
  void textIsOrderedByItsBytesAndMayHoldNul() {
    try (Store store = open()) {
      List.of("ab", "a-c", "B").forEach(name -> importList(store, name, List.of(SHOP)));
      store.settings().put("note", "a\0b");
      store
          .contacts()
          .record(
              new Contact(
                  NOW,
                  "node",
                  InetAddress.ofLiteral("192.0.2.1"),
                  443,
                  "shop.test",
                  "/\0",
                  SHOP,
                  "survey"),
              Duration.ofDays(1));

      assertThat(store.lists().all()).map(ListBook.Entry::name).containsExactly("B", "a-c", "ab");
      assertThat(store.settings().get("note").orElseThrow().text()).matches("a.b");
      assertThat(store.contacts().latest(new Target.Domain(SHOP), NOW, 5)).hasSize(1);
    }
  }

  @Test
  void pruningKeepsToEachRetention() {
    FakeClock clock = new FakeClock(NOW);
    try (Store store =
        Store.open(Location.parse(backend.storeOf(folder)), new Time(clock, clock::advanceTo))) {
      var _ =
          store.results().save(SURVEY, List.of(update(SHOP, NOW, true), update(SHOP, NOW, false)));
      clock.advance(SURVEY.keep().history().minusMillis(1));
      store.prune();
      assertThat(store.history().of("survey", SHOP, 5)).hasSize(1);

      clock.advance(Duration.ofMillis(1));
      store.prune();
      assertThat(store.history().of("survey", SHOP, 5)).isEmpty();
    }
  }

  @Test
  void aCopyAndItsBackupHoldEveryRowAndReuseNoId() {
    Location backup = new Location.Sqlite(folder.resolve("backup.db"));
    try (Store source = Store.open(folder.resolve("source.db"));
        Store copy = open()) {
      importList(source, "all", domains(30));
      importList(source, "gone", List.of(SHOP));
      var _ =
          source
              .results()
              .save(SURVEY, Lists.transform(domains(30), domain -> update(domain, NOW, true)));
      Agenda agenda = join(source, "node", Duration.ofHours(1)).agenda();
      var _ = agenda.enrolWatched(source.settings(), NOW, 100);
      var _ = source.lists().remove("gone");

      Copy.whole(source.database(), copy.database(), _ -> {});
      copy.database().backUpTo(folder.resolve("backup.db"));

      assertThatThrownBy(() -> Copy.whole(source.database(), copy.database(), _ -> {}))
          .hasMessageContaining("not empty");
      try (Store restored = Store.open(backup, Time.SYSTEM)) {
        assertThat(contents(restored)).isEqualTo(contents(source)).hasSizeGreaterThan(120);
        for (Store store : List.of(copy, restored)) {
          importList(store, "new", List.of(DomainName.of("new.test")));
          assertThat(store.agenda("survey", "").enrolWatched(store.settings(), NOW, 10)).isTrue();
          assertThat(store.results().save(SURVEY, update(SHOP, NOW, true)).checkedAt())
              .contains(NOW);
        }
      }
    }
  }

  /** Of a SQLite store. */
  private static Set<String> contents(Store store) {
    return store
        .database()
        .read(
            handle -> {
              Set<String> rows = new TreeSet<>();
              for (String table :
                  handle
                      .select(
                          "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT IN"
                              + " ('sqlite_sequence', 'flyway_schema_history')")
                      .mapTo(String.class)
                      .list()) {
                handle
                    .select("SELECT * FROM " + table)
                    .mapToMap()
                    .forEach(row -> rows.add(table + Arrays.deepToString(row.values().toArray())));
              }
              return rows;
            });
  }

  private static List<DomainName> domains(int count) {
    return IntStream.range(0, count)
        .mapToObj(i -> DomainName.of("d" + i + ".tld" + i % 7))
        .toList();
  }

  /** It has missed, so that the dossier counts the updates that reach it. */
  private static Update update(DomainName domain, Instant at, boolean signed) {
    Outcome<?> dnssec = new Outcome<>(signed ? Dnssec.State.SECURE : Dnssec.State.INSECURE, null);
    return new Update(domain, Step.DNS, at, true, "", null, Map.of("dnssec", dnssec));
  }

  private static Lease join(Store store, String node, Duration lease) {
    return store.fleet().join(new Identity("Bot", null, null, node), "survey", lease);
  }

  private static void importList(Store store, String name, List<DomainName> domains) {
    try (Spool spool = new Spool(store.time())) {
      domains.forEach(domain -> spool.add(domain, false));
      var _ = spool.seal();
      var _ = store.lists().replace(name, true, spool);
    }
  }

  private static void inParallel(int threads, IntConsumer work) throws Exception {
    try (ExecutorService executor = Executors.newCachedThreadPool()) {
      for (Future<?> each :
          IntStream.range(0, threads)
              .mapToObj(i -> executor.submit(() -> work.accept(i)))
              .toList()) {
        each.get();
      }
    }
  }
}
