package dev.doorstep.server.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorstep.policy.Time;
import dev.doorstep.testkit.FakeClock;
import java.net.InetAddress;
import java.time.Duration;
import java.time.Instant;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ThrottleTest {
  private static final Client ADA = at("192.0.2.1");

  private final FakeClock clock = new FakeClock(Instant.parse("2027-01-02T03:04:05Z"));
  private final Throttle throttle = new Throttle(6, "slow down", new Time(clock, clock::advanceTo));

  private static Client at(String address) {
    return new Client(InetAddress.ofLiteral(address), false);
  }

  private boolean admits(Client client) {
    try {
      throttle.charge(client);
      return true;
    } catch (ProblemException refused) {
      return false;
    }
  }

  private long admittedOfMany(Client client) {
    return IntStream.range(0, 200).parallel().filter(_ -> admits(client)).count();
  }

  @Test
  void theAllowanceComesBackEvenlyAndRefusalsCostNothing() {
    assertThat(admittedOfMany(ADA)).isEqualTo(6);
    clock.advance(Duration.ofMillis(9999));
    assertThat(admittedOfMany(ADA)).isZero();
    clock.advance(Duration.ofMillis(1));
    assertThat(admittedOfMany(ADA)).isOne();
  }

  @Test
  void idlenessSavesUpNoMoreThanAMinute() {
    throttle.charge(ADA);
    clock.advance(Duration.ofDays(1));
    assertThat(admittedOfMany(ADA)).isEqualTo(6);
  }

  @Test
  void aRefundGivesBackOneRequestAndNeverAnExtraOne() {
    throttle.refund(ADA);
    assertThat(admittedOfMany(ADA)).isEqualTo(6);
    throttle.refund(ADA);
    assertThat(admittedOfMany(ADA)).isOne();
  }

  @ParameterizedTest
  @CsvSource({
    "192.0.2.1, 192.0.2.2, 6",
    "192.0.2.1, ::ffff:192.0.2.1, 0",
    "2001:db8::1, 2001:db8::ffff:ffff:ffff:ffff, 0",
    "2001:db8::1, 2001:db8:0:1::1, 6"
  })
  void oneSubscriberHasOneAllowance(String first, String second, long left) {
    assertThat(admittedOfMany(at(first))).isEqualTo(6);
    assertThat(admittedOfMany(at(second))).isEqualTo(left);
  }
}
