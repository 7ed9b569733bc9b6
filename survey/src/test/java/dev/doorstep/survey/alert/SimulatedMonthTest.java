package dev.doorstep.survey.alert;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Comparators;
import dev.doorstep.Doorstep;
import dev.doorstep.Profiles;
import dev.doorstep.gate.dns.ResolverUnavailableException;
import dev.doorstep.policy.Profile;
import dev.doorstep.policy.Step;
import dev.doorstep.policy.Time;
import dev.doorstep.report.Dossier;
import dev.doorstep.store.Outbox;
import dev.doorstep.store.Store;
import dev.doorstep.survey.Rounds;
import dev.doorstep.testkit.DnsFault;
import dev.doorstep.testkit.DnsServer;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Real rounds and alerts over 500 domains for 30 days, on an internet that is seldom still. */
class SimulatedMonthTest {
  private static final Profile SURVEY = Profiles.load("survey");
  private static final List<String> DOMAINS =
      IntStream.range(0, 500).mapToObj(i -> "d" + i + ".test").toList();
  private static final List<String> SHARING = DOMAINS.subList(400, 500);

  /** Each lost packet costs real time, so checks that fall due are gathered into batches. */
  private static final Duration STRIDE = Duration.ofDays(1);

  @AutoClose Watch watch;
  private DnsServer dns;
  private final NavigableMap<Instant, Runnable> script = new TreeMap<>();
  private final List<Rounds.Pause> pauses = new ArrayList<>();
  private Instant start = Instant.EPOCH;
  private int rotation;
  private int checks;

  private void on(double day, Runnable happening) {
    script.put(start.plusSeconds(Math.round(day * 86_400)), happening);
  }

  private void change(String domain, String from, String to) {
    dns.zone(domain, Watch.SOUND.replace(from, to));
  }

  @Test
  void fiveRealChangesAreFiveEvents(@TempDir Path folder) throws InterruptedException {
    watch = new Watch(folder);
    dns = watch.internet.dns();
    start = watch.clock.instant();
    var _ = watch.watch(Watch.SOUND, DOMAINS.toArray(String[]::new));
    SHARING.forEach(domain -> dns.zone(domain, Watch.INCLUDING));
    dns.shuffle(true);
    dns.loss(0.02, 6);

    // The list grows over one interval, so that each round is spread over its four days.
    for (int part = 1; part <= 4; part++) {
      int parts = part;
      on(
          part,
          () ->
              watch.list(
                  "clients",
                  IntStream.range(0, 500)
                      .filter(i -> i % 4 < parts)
                      .mapToObj(DOMAINS::get)
                      .toList()));
    }
    watch.list("clients", DOMAINS.subList(0, 1));

    on(5, () -> change("d1.test", "p=reject", "p=none"));
    on(7, () -> change("d2.test", "mx2", "mx3"));
    on(10, () -> change("d3.test", "ip4:192.0.2.1", "ip4:192.0.2"));
    on(12, () -> dns.fault(".", DnsFault.REFUSED));
    on(12 + 1 / 24.0, () -> dns.heal("."));
    on(15, this::breakIncludeWhileReceiverIsDown);
    on(22, () -> change("d4.test", "ns2", "ns3"));
    runFor(Duration.ofDays(30));

    assertThat(watch.receiver.summaries())
        .containsExactlyInAnyOrder(
            "DMARC became weaker for d1.test",
            "The mail hosts of d2.test changed",
            "SPF became invalid for d3.test",
            "SPF became invalid for 100 domains, through the include _spf.provider.test",
            "The nameservers of d4.test changed");
    Receiver.Post shared =
        watch.receiver.accepted().stream()
            .filter(post -> post.domains().size() > 1)
            .findFirst()
            .orElseThrow();
    assertThat(shared.domains()).containsExactlyInAnyOrderElementsOf(SHARING);
    assertThat(watch.receiver.posts)
        .as("the receiver was down when it was raised")
        .anyMatch(post -> post.id().equals(shared.id()) && post.answered() == 503);
    assertThat(watch.webhooks.deliveries(null, 100))
        .hasSize(5)
        .allMatch(delivery -> delivery.state() == Outbox.State.DELIVERED);
    assertThat(pauses).as("the rounds met the outage").isNotEmpty();
    assertThat(checks).isGreaterThan(500 * 5);
  }

  private void breakIncludeWhileReceiverIsDown() {
    dns.zone("provider.test", Watch.PROVIDER.replace("ip4:", "ipv4:"));
    watch.receiver.status = 503;
    on(16.01, () -> watch.receiver.status = 204);
  }

  private void rotateAddresses() {
    rotation++;
    for (String domain : DOMAINS) {
      dns.remove(domain, "A");
      dns.add(domain + ". A 240.1." + rotation % 250 + ".1");
      dns.add(domain + ". A 240.1." + rotation % 250 + ".2");
    }
  }

  private void runFor(Duration length) throws InterruptedException {
    Instant end = start.plus(length);
    AtomicReference<Rounds> rounds = new AtomicReference<>();
    try (Doorstep looker = watch.doorstep(watch.store, SURVEY)) {
      Time.Sleeper idle =
          _ -> {
            passTime(looker);
            if (!watch.clock.instant().isBefore(end)) {
              requireNonNull(rounds.get()).stop(Duration.ofMinutes(1));
            }
          };
      try (Store store = Store.open(watch.location, new Time(watch.clock, idle));
          Doorstep doorstep = watch.doorstep(store, SURVEY)) {
        rounds.set(new Rounds(doorstep.engine(), store, STRIDE, new Counter()));
        rounds.get().run();
      }
    }
  }

  /** Whenever the rounds are idle: second looks, then on to the next stride or happening. */
  private void passTime(Doorstep looker) throws InterruptedException {
    Instant next = watch.clock.instant().plus(STRIDE);
    next = script.isEmpty() ? next : Comparators.min(next, script.firstKey());
    work(looker);
    watch.clock.advanceTo(
        Comparators.min(next, watch.clock.instant().plus(Duration.ofMinutes(16))));
    work(looker);
    watch.clock.advanceTo(next);
    if (script.containsKey(next)) {
      script.remove(next).run();
    }
    rotateAddresses();
  }

  private void work(Doorstep looker) throws InterruptedException {
    try {
      Watch.work(looker, watch.store);
    } catch (ResolverUnavailableException outage) {
      // A server logs this, and tries again.
    }
  }

  private final class Counter implements Rounds.Listener {
    @Override
    public void stepDone(Step step, Dossier dossier) {
      checks++;
    }

    @Override
    public void paused(Rounds.@Nullable Pause pause) {
      if (pause != null) {
        pauses.add(pause);
      }
    }
  }
}
