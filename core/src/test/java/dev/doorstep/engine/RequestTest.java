package dev.doorstep.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.doorstep.Doorstep;
import dev.doorstep.Profiles;
import dev.doorstep.TestBed;
import dev.doorstep.fault.LimitException;
import dev.doorstep.policy.Profile;
import dev.doorstep.policy.Time;
import dev.doorstep.report.Archive;
import dev.doorstep.site.Site;
import dev.doorstep.testkit.FakeClock;
import dev.doorstep.testkit.Internet;
import dev.doorstep.testkit.Page;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Checks that someone other than the operator asks for. */
class RequestTest {
  private final FakeClock clock = new FakeClock(Instant.parse("2027-01-02T03:04:05Z"));
  @AutoClose final Internet internet = Internet.start(clock);

  private Doorstep open(Profile profile) {
    return TestBed.builder(internet, "onboarding")
        .profile(profile.withRate(Double.POSITIVE_INFINITY))
        .time(new Time(clock, clock::advanceTo))
        .build();
  }

  @Test
  void aLaterCallerGetsTheStoredResultWithItsAge() {
    internet.site("shop.test", Internet.address(1, 10), "The shop");
    try (Doorstep doorstep = open(Profiles.load("onboarding"))) {
      Instant began = clock.instant();
      Result first = doorstep.request("ada@shop.test");
      clock.advance(Duration.ofHours(5));
      Result later = doorstep.request("https://SHOP.test/");

      assertThat(first.fresh()).isTrue();
      assertThat(later.fresh()).isFalse();
      assertThat(later.age(clock.instant())).hasHours(5);
      assertThat(later.nextCheckAt()).isEqualTo(began.plus(Duration.ofDays(1)));
      assertThat(later.toJson())
          .isEqualTo(first.toJson())
          .endsWith(",\"next_check_at\":\"2027-01-03T03:04:05Z\"}");
      assertThat(internet.web().requests()).hasSize(1);

      clock.advanceTo(later.nextCheckAt());
      assertThat(doorstep.request("shop.test").fresh()).isTrue();
      assertThat(internet.web().requests()).hasSize(2);
    }
  }

  @Test
  void madeUpSubdomainsReachTwentyHostsAnHour() {
    internet.dns().zone("shop.test", "* A 240.0.1.10");
    try (Doorstep doorstep = open(Profiles.load("onboarding"))) {
      IntStream.range(0, 20).forEach(i -> doorstep.request("h" + i + ".shop.test"));

      assertThatExceptionOfType(LimitException.class)
          .isThrownBy(() -> doorstep.request("h20.shop.test"))
          .withMessageContaining("under shop.test");
      assertThat(doorstep.request("h0.shop.test").fresh()).isFalse();
      assertThat(internet.web().requests()).hasSize(20);
      clock.advance(Duration.ofHours(1));
      assertThat(doorstep.request("h20.shop.test").fresh()).isTrue();
    }
  }

  @Test
  void aHostThatIsAskedForAgainKeepsOnePlaceForAnotherHour() {
    try (Doorstep doorstep = open(Profiles.load("mail").narrowed("dns"::equals))) {
      IntStream.range(0, 30).forEach(_ -> doorstep.request("a.shop.test"));
      clock.advance(Duration.ofMinutes(59));
      var _ = doorstep.request("a.shop.test");
      clock.advance(Duration.ofMinutes(2));
      IntStream.range(0, 19).forEach(i -> doorstep.request("h" + i + ".shop.test"));

      assertThatExceptionOfType(LimitException.class)
          .isThrownBy(() -> doorstep.request("h19.shop.test"))
          .satisfies(limit -> assertThat(limit.retryAfter()).hasMinutes(58));
    }
  }

  @Test
  void viewsLeaveHalfOfADomainsHostsToOthers() {
    try (Doorstep facts = open(Profiles.load("facts").narrowed("dns"::equals));
        Doorstep onboarding = facts.under("onboarding")) {
      IntStream.range(0, 10).forEach(i -> facts.request("h" + i + ".shop.test"));

      assertThatExceptionOfType(LimitException.class)
          .isThrownBy(() -> facts.request("h10.shop.test"));
      assertThat(onboarding.request("shop.test").fresh()).isTrue();
    }
  }

  @Test
  void aSpentBudgetIsRefusedBeforeAnyQuestion() {
    try (Doorstep doorstep = open(Profiles.load("facts").narrowed("dns"::equals))) {
      IntStream.range(0, 100).forEach(i -> doorstep.request("d" + i + ".test"));
      internet.dns().clearLog();

      assertThatExceptionOfType(LimitException.class)
          .isThrownBy(() -> doorstep.request("late.test"))
          .withMessageContaining("budget");
      assertThat(internet.dns().questions()).isEmpty();
    }
  }

  @Test
  void aSecondProcessWaitsForTheVisitThatIsUnderWay() throws InterruptedException {
    try (Internet real = Internet.start()) {
      real.site("shop.test", Internet.address(1, 10), "The shop");
      real.web()
          .page(
              "https://shop.test/", Page.html("<title>Slow</title>").after(Duration.ofMillis(500)));
      CountDownLatch requested = new CountDownLatch(1);
      AtomicInteger requests = new AtomicInteger();
      real.web()
          .onRequest(
              _ -> {
                requests.incrementAndGet();
                requested.countDown();
              });
      Doorstep.Builder shared = TestBed.builder(real, "onboarding").archive(Archive.inMemory());
      try (Doorstep one = shared.build();
          Doorstep other = shared.build()) {
        CompletableFuture<Result> first =
            CompletableFuture.supplyAsync(() -> one.request("shop.test"));
        requested.await();
        Result second = other.request("shop.test");

        assertThat(second.report().known(Site.class).orElseThrow().title()).isEqualTo("Slow");
        assertThat(second.toJson()).isEqualTo(first.join().toJson());
        assertThat(requests).hasValue(1);
      }
    }
  }
}
