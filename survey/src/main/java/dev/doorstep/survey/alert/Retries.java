package dev.doorstep.survey.alert;

import com.google.common.collect.Comparators;
import dev.doorstep.gate.WebhookSender.Receipt;
import dev.doorstep.policy.Durations;
import dev.doorstep.store.Outbox.Delivery;
import dev.doorstep.store.Outbox.Sequel;
import dev.doorstep.store.Outbox.State;
import dev.doorstep.web.RetryAfter;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;

/** What follows from a receiver's answer. Pure. */
final class Retries {
  /** The waits after each failed attempt: just over five days in all. */
  private static final List<Duration> WAITS =
      Stream.of("5s", "1m", "5m", "30m", "2h", "4h", "8h", "12h", "1d", "1d", "1d", "1d")
          .map(Durations::parse)
          .toList();

  /** A receiver that is down or overloaded is not tried with every delivery that waits for it. */
  private static final Duration REST = Duration.ofMinutes(1);

  private static final int GONE = 410;
  private static final int TOO_MANY_REQUESTS = 429;

  private Retries() {}

  static Sequel after(Delivery delivery, Receipt receipt, Instant now) {
    return switch (receipt) {
      case Receipt.Unanswered(String why) -> failed(delivery, why, now, now.plus(REST));
      case Receipt.Answered(int status, _) when status / 100 == 2 ->
          new Sequel(State.DELIVERED, "status " + status, now, now, false);
      case Receipt.Answered(int status, _) when status == GONE ->
          new Sequel(State.FAILED, "status 410: it wants no more", now, now, true);
      case Receipt.Answered(int status, String retryAfter) -> {
        boolean unwell = status == TOO_MANY_REQUESTS || status / 100 == 5;
        yield failed(
            delivery,
            "status " + status + (status / 100 == 3 ? ": redirects are not followed" : ""),
            now,
            RetryAfter.parse(retryAfter, now).orElse(unwell ? now.plus(REST) : now));
      }
    };
  }

  private static Sequel failed(Delivery delivery, String why, Instant now, Instant quietUntil) {
    if (delivery.state() != State.PENDING || delivery.attempts() >= WAITS.size()) {
      return new Sequel(State.FAILED, why, now, quietUntil, null);
    }
    Instant next = Comparators.max(now.plus(WAITS.get(delivery.attempts())), quietUntil);
    return new Sequel(State.PENDING, why, next, quietUntil, null);
  }
}
