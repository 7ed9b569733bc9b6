package dev.doorstep.cli;

import dev.doorstep.check.Words;
import dev.doorstep.engine.Engine;
import dev.doorstep.policy.Durations;
import dev.doorstep.policy.Time;
import dev.doorstep.store.Outbox;
import dev.doorstep.store.Store;
import dev.doorstep.survey.alert.Alerts;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Sends the alerts that a scan has given cause for, and tells of them on standard error. */
final class ScanAlerts {
  /** A receiver that asks for no more than this is waited for, and not left to the next scan. */
  private static final Duration SHORT_WAIT = Duration.ofSeconds(30);

  private final Alerts alerts;
  private final Time time;
  private final Console console;

  ScanAlerts(Engine engine, Store store, Console console) {
    this.alerts = new Alerts(List.of(engine), store);
    this.time = store.time();
    this.console = console;
  }

  /**
   * Without {@code mayWait}, second looks and retries that are not yet due fall to the next scan.
   */
  void send(boolean mayWait) throws InterruptedException {
    alerts.reconsiderAll();
    Optional<Instant> lastLook = raiseAndSend();
    if (!mayWait) {
      return;
    }
    if (lastLook.isPresent()) {
      console.say(
          "something has changed, so a second look follows in "
              + Durations.roughly(Duration.between(time.now(), lastLook.get()))
              + ". Ctrl-C leaves it to the next scan.");
      time.sleepUntil(lastLook.get().plusMillis(1));
      var _ = raiseAndSend();
    }
    Instant deadline = time.now().plus(SHORT_WAIT);
    while (time.now().isBefore(deadline)) {
      Instant next = alerts.nextDelivery().filter(deadline::isAfter).orElse(null);
      if (next == null) {
        return;
      }
      time.sleepUntil(next);
      alerts.sendDue(this::tell);
    }
  }

  /** What has been raised is sent even if the resolver then fails. */
  private Optional<Instant> raiseAndSend() {
    try {
      return alerts.raiseDue();
    } finally {
      alerts.sendDue(this::tell);
    }
  }

  private void tell(Outbox.Delivery delivery) {
    console.say(
        "alert %d to webhook %d: %s (%s)"
            .formatted(
                delivery.id(), delivery.webhook(), Words.of(delivery.state()), delivery.outcome()));
  }
}
