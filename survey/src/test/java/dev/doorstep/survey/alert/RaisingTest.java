package dev.doorstep.survey.alert;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.MoreCollectors;
import dev.doorstep.Doorstep;
import dev.doorstep.Profiles;
import dev.doorstep.gate.OptOut;
import dev.doorstep.gate.Target;
import dev.doorstep.ownership.Method;
import dev.doorstep.ownership.Proof;
import dev.doorstep.policy.Profile;
import dev.doorstep.store.Store;
import dev.doorstep.testkit.DnsFault;
import dev.doorstep.testkit.Flaw;
import dev.doorstep.testkit.Internet;
import dev.doorstep.testkit.Page;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class RaisingTest {
  private static final Profile SURVEY = Profiles.load("survey");

  @TempDir Path folder;
  @AutoClose Watch watch;

  @BeforeEach
  void start() {
    watch = new Watch(folder);
  }

  private void publish(String domain, String zone) {
    watch.internet.dns().zone(domain, zone);
  }

  /** Checks a.test, changes it, and checks it again. */
  private void change(Profile profile, String from, String to) {
    var _ = watch.watch(Watch.SOUND, "a.test");
    watch.round(profile, "a.test");
    publish("a.test", Watch.SOUND.replace(from, to));
    watch.round(profile, "a.test");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          p=reject      | p=quarantine       | policy.weakened | DMARC became weaker for a.test
          p=reject      | p=reject; sp=none  | policy.weakened | DMARC became weaker for a.test
          _dmarc        | other              | policy.weakened | DMARC became weaker for a.test
          -all          | ~all               | policy.weakened | SPF became weaker for a.test
          ip4:192.0.2.1 | ip4:192.0.2        | record.invalid  | SPF became invalid for a.test
          ip4:192.0.2.1 | include:nobody.test | record.invalid | SPF became invalid for a.test
          mx2           | mx3                | mx.changed      | The mail hosts of a.test changed
          ns2           | ns3                | ns.changed      | The nameservers of a.test changed
          192.0.2.1     | 192.0.2.2          |                 |
          p=reject      | p=reject; adkim=s  |                 |
          """)
  void onlyAChangeForTheWorseIsAnAlert(
      String from, String to, @Nullable String type, @Nullable String summary)
      throws InterruptedException {
    change(SURVEY, from, to);
    watch.settle(SURVEY);
    watch.round(SURVEY, "a.test");
    watch.settle(SURVEY);

    assertThat(watch.receiver.posts)
        .map(post -> post.json().get("type").asString() + " " + post.summary())
        .isEqualTo(type == null ? List.of() : List.of(type + " " + summary));
    assertThat(watch.count("alert_lead")).isZero();
  }

  @Test
  void aChangeThatIsGoneAtTheSecondLookIsNoAlertAndNeitherIsItsUndoing()
      throws InterruptedException {
    change(SURVEY, "mx2", "mx3");
    watch.work(SURVEY);
    publish("a.test", Watch.SOUND);
    watch.settle(SURVEY);
    watch.round(SURVEY, "a.test");
    watch.settle(SURVEY);

    assertThat(watch.receiver.posts).isEmpty();
    assertThat(watch.count("alert_lead")).isZero();
  }

  @Test
  void failedLooksConfirmNothingAndStopAtThree() throws InterruptedException {
    change(SURVEY, "p=reject", "p=none");
    watch.internet.dns().fault("_dmarc.a.test", DnsFault.SERVFAIL);
    watch.internet.dns().clearLog();
    for (int hour = 0; hour < 24; hour++) {
      watch.clock.advance(Duration.ofHours(1));
      watch.work(SURVEY);
    }
    assertThat(watch.receiver.posts).isEmpty();
    assertThat(watch.internet.dns().questions())
        .filteredOn(asked -> asked.type().equals("MX"))
        .hasSize(3);

    watch.internet.dns().heal("_dmarc.a.test");
    watch.round(SURVEY, "a.test");
    watch.work(SURVEY);
    assertThat(watch.receiver.summaries()).containsExactly("DMARC became weaker for a.test");
  }

  @Test
  void aMailFileIsNotFetchedForASecondLookButWaitsForTheNextRound() throws InterruptedException {
    String zone = Watch.SOUND + "_mta-sts TXT \"v=STSv1; id=1\"\nmta-sts A 240.0.1.1";
    String url = "https://mta-sts.a.test/.well-known/mta-sts.txt";
    String policy = "version: STSv1\nmode: enforce\nmx: *.host.test\nmax_age: 604800\n";
    var _ = watch.watch(zone, "a.test");
    watch.internet.web().page(url, Page.text(policy));
    watch.round(SURVEY, "a.test");
    watch.internet.web().page(url, Page.text(policy.replace("enforce", "testing")));
    publish("a.test", zone.replace("-all", "?all"));
    watch.round(SURVEY, "a.test");
    watch.settle(SURVEY);
    assertThat(watch.receiver.summaries()).containsExactly("SPF became weaker for a.test");
    assertThat(watch.internet.web().requests()).hasSize(2);

    watch.round(SURVEY, "a.test");
    watch.work(SURVEY);
    assertThat(watch.receiver.summaries()).endsWith("MTA-STS became weaker for a.test").hasSize(2);
  }

  @Test
  void aDomainThatVanishesIsOneAlertAndIsComparedWithItsOldSelfWhenItReturns()
      throws InterruptedException {
    var _ = watch.watch(Watch.SOUND, "a.test");
    watch.round(SURVEY, "a.test");
    watch.internet.dns().removeZone("a.test");
    watch.round(SURVEY, "a.test");
    watch.settle(SURVEY);
    watch.round(SURVEY, "a.test");
    watch.settle(SURVEY);
    publish("a.test", Watch.SOUND.replace("p=reject", "p=none").replace("ns2", "ns3"));
    watch.round(SURVEY, "a.test");
    watch.settle(SURVEY);

    assertThat(watch.receiver.summaries())
        .containsExactlyInAnyOrder(
            "a.test no longer exists in DNS",
            "DMARC became weaker for a.test",
            "The nameservers of a.test changed");
    assertThat(watch.count("alert_lead")).isZero();
  }

  @Test
  void givingOtherSelectorsIsNoChangeButBreakingAKeyIs() throws Exception {
    Profile daily = dailyProfileOfTheManual();
    String key = "p=" + "A".repeat(43) + "=";
    String zone =
        Watch.SOUND
            + "good._domainkey TXT \"k=ed25519; %s\"\nbad._domainkey TXT \"p=!\"".formatted(key);
    var _ = watch.watch(zone, "a.test");
    for (String given : List.of("good", "good bad", "good", "missing", "bad", "good")) {
      watch.list("clients", List.of("a.test"), given.split(" ", -1));
      watch.round(daily, "a.test");
      watch.settle(daily);
    }
    assertThat(watch.receiver.posts).isEmpty();
    assertThat(watch.count("history")).isZero();

    // A key that is only replaced leaves a lead, which the new selector must not make an alert.
    publish("a.test", zone.replace("p=A", "p=B"));
    watch.list("clients", List.of("a.test"), "good", "bad");
    watch.round(daily, "a.test");
    watch.settle(daily);
    assertThat(watch.receiver.posts).isEmpty();
    assertThat(watch.count("history")).isOne();

    publish("a.test", zone.replace(key, "p="));
    watch.list("clients", List.of("a.test"), "good", "missing");
    watch.round(daily, "a.test");
    watch.settle(daily);
    assertThat(watch.receiver.summaries()).containsExactly("DKIM became invalid for a.test");
  }

  @Test
  void theSameBreakIsNewsAgainAfterARepairButNotUnderAnotherProfile() throws Exception {
    Profile other = Profiles.load("mail");
    var _ = watch.watch(Watch.SOUND, "a.test");
    for (String policy : List.of("p=reject", "p=none", "p=reject", "p=none")) {
      publish("a.test", Watch.SOUND.replace("p=reject", policy));
      for (Profile profile : List.of(SURVEY, other)) {
        watch.round(profile, "a.test");
        watch.settle(profile);
      }
    }
    assertThat(watch.receiver.posts)
        .map(post -> post.json().at("/data/profile").asString())
        .containsExactly("survey", "survey");
  }

  @Test
  void aBrokenIncludeIsOneAlertForEachListWithOnlyItsOwnDomains() throws InterruptedException {
    String[] all = {"a.test", "b.test", "c.test", "d.test", "e.test", "f.test"};
    Stream.of(all).forEach(domain -> publish(domain, Watch.INCLUDING));
    var _ = watch.watch(Watch.INCLUDING, "a.test", "b.test", "c.test", "d.test");
    watch.list("others", List.of("b.test", "e.test"));
    watch.list("unheard", List.of("f.test"));
    var _ = watch.webhooks.add("others", watch.receiver.url(), null);
    watch.round(SURVEY, all);

    publish("provider.test", Watch.PROVIDER.replace("ip4:192.0.2.0/24", "include:gone.test"));
    publish("c.test", Watch.SOUND);
    watch.internet.dns().fault("d.test", DnsFault.SERVFAIL);
    watch.internet.dns().clearLog();
    watch.round(SURVEY, "a.test");
    watch.settle(SURVEY);
    assertThat(watch.internet.dns().questions())
        .noneMatch(asked -> asked.name().endsWith("f.test"));
    watch.internet.dns().heal("d.test");
    watch.round(SURVEY, all);
    watch.settle(SURVEY);

    assertThat(watch.receiver.posts)
        .map(Receiver.Post::domains)
        .containsExactlyInAnyOrder(
            List.of("a.test", "b.test", "d.test"), List.of("b.test", "e.test"));
    JsonNode data = bodyNaming("d.test").get("data");
    assertThat(data.get("summary").asString())
        .isEqualTo("SPF became invalid for 3 domains, through the include _spf.provider.test");
    assertThat(data.findValuesAsString("confirmed")).containsExactly("true", "true", "false");
    assertThat(data.at("/domains/0/problem").asString()).startsWith("include:gone.test has no SPF");
  }

  @Test
  void anIncludeThatGrowsNamesOnlyTheDomainsThatItPushesPastTheLimit() throws InterruptedException {
    String crowded = Watch.INCLUDING.replace("-all", "a:mx1.host.test ".repeat(8) + "-all");
    var _ = watch.watch(crowded, "a.test", "b.test", "c.test");
    publish("c.test", Watch.INCLUDING);
    watch.round(SURVEY, "a.test", "b.test", "c.test");
    publish(
        "provider.test", Watch.PROVIDER.replace("-all", "a:mx2.host.test a:mx3.host.test -all"));
    watch.round(SURVEY, "a.test");
    watch.settle(SURVEY);

    assertThat(watch.receiver.posts)
        .map(Receiver.Post::domains)
        .containsExactly(List.of("a.test", "b.test"));
  }

  @Test
  void anOptOutTakesADomainOutOfWaitingAlerts() throws InterruptedException {
    var _ = watch.watch(Watch.INCLUDING, "a.test", "b.test");
    watch.round(SURVEY, "a.test", "b.test");
    watch.internet.dns().removeZone("provider.test");
    publish("a.test", Watch.INCLUDING.replace("mx2", "mx3"));
    watch.round(SURVEY, "a.test");
    watch.receiver.status = 500;
    watch.settle(SURVEY);
    assertThat(watch.count("delivery")).isEqualTo(2);

    watch.store.erasure().optOut(new OptOut(Target.parse("a.test"), OptOut.Scope.BOTH), "");
    watch.receiver.status = 200;
    watch.settle(SURVEY);
    assertThat(watch.receiver.accepted())
        .singleElement()
        .satisfies(post -> assertThat(post.body()).contains("b.test").doesNotContain("a.test"));
    assertThat(Stream.of("delivery", "alert", "alert_subject", "alert_told").map(watch::count))
        .containsOnly(1L);
  }

  @Test
  void twoNodesRaiseAndSendEachAlertOnce() throws Exception {
    String[] all = IntStream.range(0, 20).mapToObj(i -> "d" + i + ".test").toArray(String[]::new);
    var _ = watch.watch(Watch.INCLUDING, all);
    watch.round(SURVEY, all);
    watch.internet.dns().removeZone("provider.test");
    Stream.of(all).forEach(domain -> publish(domain, Watch.INCLUDING.replace("mx2", "mx3")));
    watch.round(SURVEY, all);
    watch.clock.advance(Duration.ofMinutes(16));

    Callable<Boolean> node =
        () -> {
          try (Store store = Store.open(watch.location, watch.store.time());
              Doorstep doorstep = watch.doorstep(store, SURVEY)) {
            Watch.work(doorstep, store);
            return true;
          }
        };
    try (var threads = Executors.newVirtualThreadPerTaskExecutor()) {
      for (var done : threads.invokeAll(List.of(node, node))) {
        assertThat(done.get()).isTrue();
      }
    }
    watch.settle(SURVEY); // for the looks that one node left to the other

    assertThat(watch.receiver.summaries())
        .hasSize(21)
        .doesNotHaveDuplicates()
        .contains("SPF became invalid for 20 domains, through the include _spf.provider.test");
  }

  @Test
  void aNodeThatDiesBetweenRaisingAndClosingItsLeadDoublesNothing() throws InterruptedException {
    change(SURVEY, "p=reject", "p=none");
    execute("CREATE TABLE kept AS SELECT * FROM alert_lead");
    watch.settle(SURVEY);
    execute("INSERT INTO alert_lead SELECT * FROM kept");
    assertThat(watch.count("alert_lead")).isOne();
    watch.settle(SURVEY);

    assertThat(watch.receiver.posts).hasSize(1);
    assertThat(watch.count("alert_lead")).isZero();
  }

  @Test
  void aListWithoutAWebhookLeavesNoLead() {
    var _ = watch.watch(Watch.SOUND, "a.test");
    watch.list("unheard", List.of("b.test"));
    for (String zone : List.of(Watch.SOUND, Watch.SOUND.replace("mx2", "mx3"))) {
      publish("b.test", zone);
      watch.round(SURVEY, "b.test");
    }
    assertThat(watch.count("history")).isOne();
    assertThat(watch.count("alert_lead")).isZero();
  }

  @Test
  void factsAllowsNoSecondLookSoItsAlertComesAtOnceAndUnconfirmed() throws InterruptedException {
    Profile facts = Profiles.load("facts").narrowed(Set.of("dns", "dmarc")::contains);
    change(facts, "p=reject", "p=none");
    watch.internet.dns().clearLog();
    watch.settle(facts);

    assertThat(bodyNaming("a.test").at("/data/domains/0/confirmed").asBoolean()).isFalse();
    assertThat(watch.internet.dns().questions()).isEmpty();
  }

  @Test
  void aDeadSiteIsConfirmedByTheRetryThatOnboardingPromises() throws InterruptedException {
    Profile onboarding = Profiles.load("onboarding");
    var _ = watch.watch(Watch.SOUND, "a.test");
    watch.internet.site("a.test", Internet.address(1, 10), "A");
    watch.round(onboarding, "a.test");
    watch.internet.web().close(Internet.address(1, 10), 80);
    watch.internet.web().close(Internet.address(1, 10), 443);
    watch.round(onboarding, "a.test");
    watch.internet.dns().clearLog();
    watch.settle(onboarding);
    assertThat(watch.receiver.posts).isEmpty();
    assertThat(watch.internet.dns().questions()).isEmpty();

    try (Doorstep doorstep = watch.doorstep(watch.store, onboarding)) {
      var _ = doorstep.check("a.test");
    }
    watch.settle(onboarding);
    assertThat(watch.receiver.summaries())
        .containsExactly("The website of a.test is dead or parked");
  }

  @Test
  void anExpiryIsToldOnceForEachCertificateAndDate() throws Exception {
    Profile dates =
        custom(
            """
            extends = "mail"
            sections = ["dns", "tls", "registration"]
            revisit.every = "3d"
            """);
    var _ = watch.watch(Watch.SOUND, "a.test");
    watch.internet.site("a.test", Internet.address(1, 10), "A");
    watch.internet.web().certificateLifetime(Duration.ofDays(60));
    Instant start = watch.clock.instant();
    watch.internet.registry().register("a.test", "R", start, start.plus(Duration.ofDays(40)));
    while (watch.clock.instant().isBefore(start.plus(Duration.ofDays(125)))) {
      watch.round(dates, "a.test");
      watch.work(dates);
    }

    assertThat(watch.receiver.summaries())
        .containsExactly(
            "The registration of a.test is running out",
            "The certificate of a.test is about to expire",
            "The certificate of a.test is about to expire");
  }

  @Test
  void aDateThatIsNearAtTheFirstCheckIsTold() throws Exception {
    Profile daily = dailyProfileOfTheManual();
    var _ = watch.watch(Watch.SOUND, "a.test");
    watch.internet.site("a.test", Internet.address(1, 10), "A");
    watch.internet.web().certificateLifetime(Duration.ofDays(60));
    Instant start = watch.clock.instant();
    watch.internet.registry().register("a.test", "R", start, start.plus(Duration.ofDays(60)));
    // This has the certificate issued, and stores nothing.
    watch.round(Profiles.load("inspect").narrowed("tls"::equals), "a.test");
    assertThat(watch.count("dossier")).isZero();
    watch.clock.advance(Duration.ofDays(54));

    for (int day = 0; day < 2; day++) {
      watch.round(daily, "a.test");
      watch.work(daily);
      assertThat(watch.receiver.summaries())
          .containsExactlyInAnyOrder(
              "The registration of a.test is running out",
              "The certificate of a.test is about to expire");
    }
  }

  @Test
  void aBadCertificateIsConfirmedByTheNextDailyCheck() throws Exception {
    Profile daily = dailyProfileOfTheManual();
    var _ = watch.watch(Watch.SOUND, "a.test");
    watch.internet.site("a.test", Internet.address(1, 10), "A");
    watch.round(daily, "a.test");
    watch.internet.web().certificate("a.test", Flaw.SELF_SIGNED);
    watch.round(daily, "a.test");
    watch.settle(daily);
    assertThat(watch.receiver.posts).isEmpty();

    for (int day = 0; day < 2; day++) {
      watch.round(daily, "a.test");
      watch.work(daily);
      assertThat(watch.receiver.summaries())
          .containsExactly("The certificate of a.test became invalid");
    }
  }

  private Profile dailyProfileOfTheManual() throws IOException {
    String page = Files.readString(Path.of("../docs/alerts.md"));
    int start = page.indexOf("# daily.toml");
    return custom(page.substring(start, page.indexOf("```", start)));
  }

  @Test
  void aProofsChangeGoesToItsListsAndToWhoeverWantsAllProofs() throws InterruptedException {
    publish("b.test", Watch.SOUND);
    publish("old.test", Watch.SOUND);
    var _ = prove("old.test");
    watch.clock.advance(Duration.ofSeconds(1));
    var _ = watch.watch(Watch.SOUND, "a.test");
    var _ = watch.webhooks.add(null, watch.receiver.url(), null);
    Proof listed = prove("a.test");
    Proof unlisted = prove("b.test");
    watch.settle(SURVEY);

    assertThat(watch.receiver.posts)
        .map(post -> post.json().at("/data/list") + " " + post.summary())
        .containsExactlyInAnyOrder(
            "\"clients\" A proof of ownership of a.test is now verified",
            "null A proof of ownership of a.test is now verified",
            "null A proof of ownership of b.test is now verified");
    assertThat(bodyNaming("b.test").at("/data/domains/0/proof").asString())
        .isEqualTo(unlisted.id());
    assertThat(watch.receiver.posts).noneMatch(post -> post.body().contains(listed.token()));
  }

  private Proof prove(String domain) {
    try (Doorstep doorstep = watch.doorstep(watch.store, Profiles.load("verify"))) {
      Proof proof = doorstep.proofs().begin("acme", domain);
      watch.internet.dns().addText("_doorstep." + domain, proof.token());
      return doorstep.proofs().check(proof.id(), Method.DNS);
    }
  }

  private Profile custom(String toml) throws IOException {
    return Profiles.load(Files.writeString(folder.resolve("custom.toml"), toml).toString());
  }

  private void execute(String sql) {
    watch.store.database().run(handle -> handle.execute(sql));
  }

  private JsonNode bodyNaming(String domain) {
    return watch.receiver.posts.stream()
        .filter(post -> post.domains().contains(domain))
        .collect(MoreCollectors.onlyElement())
        .json();
  }
}
