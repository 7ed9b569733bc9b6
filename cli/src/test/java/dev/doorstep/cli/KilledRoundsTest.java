package dev.doorstep.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import dev.doorstep.Profiles;
import dev.doorstep.name.DomainName;
import dev.doorstep.policy.Profile;
import dev.doorstep.report.Assessor;
import dev.doorstep.store.Cohort;
import dev.doorstep.store.Dimension;
import dev.doorstep.store.Population;
import dev.doorstep.store.Slice;
import dev.doorstep.store.Store;
import dev.doorstep.store.Tally;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** {@code serve} as a process of its own, stopped in mid-round. */
@Timeout(120)
class KilledRoundsTest {
  private static final int SIZE = 300;
  private static final List<String> NAMES =
      IntStream.range(0, SIZE)
          .mapToObj(i -> "n" + i + (i % 4 == 0 ? ".example" : ".test"))
          .toList();
  private static final List<String> OPEN = NAMES.subList(0, 200);
  private static final List<String> CLOSED = NAMES.subList(100, SIZE);

  @AutoClose private Shell shell;
  @AutoClose private Store store;

  private Process server;

  private Profile profile;

  @BeforeEach
  void importLists(@TempDir Path home) throws IOException {
    shell = new Shell(home);
    shell.environment.put("DOORSTEP_DB", home.resolve("store.db").toString());
    String file =
        """
        extends = "survey"
        dns.rate = 80
        revisit.every = "1s"
        """;
    profile = Profiles.load(shell.write("restless.toml", file).toString());
    shell.internet.dns().add("aspmx.l.google.com. A 240.0.1.1");
    NAMES.forEach(name -> shell.internet.dns().zone(name, "@ TXT \"v=spf1 ~all\""));
    shell.write("open.txt", String.join("\n", OPEN));
    shell.write("closed.txt", String.join("\n", CLOSED));
    assertThat(shell.run("import ~/open.txt --public").status()).isZero();
    assertThat(shell.run("import ~/closed.txt").status()).isZero();
    store = Store.open(home.resolve("store.db"));
  }

  @AfterEach
  void stop() throws InterruptedException {
    server.destroyForcibly().waitFor();
  }

  @Test
  void rollUpsEqualARecountAfterChangesOptOutsAndKills() throws Exception {
    serveUntil(all -> all.domains() >= 60);
    assertThat(server.destroyForcibly().waitFor()).isEqualTo(137);
    assertThat(all().domains()).isLessThan(SIZE);
    assertRollUpsEqualARecount();

    serveUntil(all -> all.domains() == SIZE);
    for (String name : NAMES) {
      shell.internet.dns().zone(name, "@ MX 1 aspmx.l.google.com.\n@ TXT \"v=spf1 -all\"");
    }
    await(all -> all.count("spf.all", "fail") >= 20);
    assertThat(shell.run("optout add n1.test").status()).isZero();
    assertThat(shell.run("optout add n150.test").status()).isZero();
    assertThat(server.destroyForcibly().waitFor()).isEqualTo(137);
    assertThat(all().values("spf.all")).containsOnlyKeys("fail", "softfail");
    assertRollUpsEqualARecount();

    serveUntil(all -> all.count("spf.all", "fail") == SIZE - 2);
    server.destroy();
    assertThat(server.waitFor()).as("a clean stop").isZero();
    assertThat(shell.home.resolve("err.txt")).content().contains("\"stopped\"");
    assertThat(all().domains()).isEqualTo(SIZE - 2);
    assertRollUpsEqualARecount();
  }

  private void serveUntil(Predicate<Tally> reached) throws IOException, InterruptedException {
    server =
        shell.start(
            "serve --port 0 --contact me@bot.example --profile ~/restless.toml",
            shell.home.resolve("out.txt"));
    await(reached);
  }

  private void await(Predicate<Tally> reached) throws IOException, InterruptedException {
    while (!reached.test(all())) {
      assertThat(server.waitFor(20, TimeUnit.MILLISECONDS))
          .as(Files.readString(shell.home.resolve("err.txt")))
          .isFalse();
    }
  }

  private Tally all() {
    return store.rollups().now(Slice.wholeOf(profile.family()));
  }

  private void assertRollUpsEqualARecount() {
    long closed = store.lists().named("closed").orElseThrow().id();
    Map.of(Slice.EVERYTHING, NAMES, Slice.PUBLIC_LISTS, OPEN, closed, CLOSED)
        .forEach(
            (list, names) -> {
              List<Cohort> cohorts =
                  store.results().load(profile, Lists.transform(names, DomainName::of)).stream()
                      .filter(dossier -> dossier.checkedAt().isPresent())
                      .map(dossier -> Cohort.of(new Assessor(profile).stored(dossier), 1000))
                      .toList();
              for (Dimension dimension : Dimension.values()) {
                for (String value : List.of("", "test", "example", "Google")) {
                  for (Population part : Population.values()) {
                    assertCounts(
                        new Slice(profile.family(), list, dimension, value, Set.of(part)), cohorts);
                  }
                }
              }
            });
  }

  private void assertCounts(Slice slice, List<Cohort> cohorts) {
    Tally recount = new Tally();
    cohorts.stream()
        .filter(cohort -> slice.populations().contains(cohort.population()))
        .filter(cohort -> cohort.valueIn(slice.dimension()).equals(slice.value()))
        .forEach(cohort -> recount.add(cohort.facetSet(), 1));
    assertThat(store.rollups().now(slice)).as("%s", slice).isEqualTo(recount);
  }
}
