package dev.doorstep.survey.alert;

import com.google.common.collect.Maps;
import dev.doorstep.gate.WebhookSender;
import dev.doorstep.policy.Time;
import dev.doorstep.report.Json;
import dev.doorstep.store.Alert;
import dev.doorstep.store.AlertBook;
import dev.doorstep.store.Outbox;
import dev.doorstep.store.Outbox.Delivery;
import dev.doorstep.store.Store;
import dev.doorstep.store.Webhook;
import dev.doorstep.store.WebhookBook;
import java.time.Instant;
import java.util.Comparator;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** Carries deliveries to their webhooks. Thread-safe. */
final class Courier {
  private final WebhookBook webhooks;
  private final AlertBook alerts;
  private final Outbox outbox;
  private final WebhookSender sender;
  private final Time time;

  Courier(Store store, WebhookSender sender) {
    this.webhooks = new WebhookBook(store);
    this.alerts = new AlertBook(store);
    this.outbox = new Outbox(store);
    this.sender = sender;
    this.time = store.time();
  }

  /** The webhooks that have something to be sent now. */
  Set<Long> ready() {
    Instant now = time.now();
    return Maps.filterValues(outbox.nextTurns(), turn -> !turn.isAfter(now)).keySet();
  }

  /** When there is next something to send. */
  Optional<Instant> nextTurn() {
    return outbox.nextTurns().values().stream().min(Comparator.naturalOrder());
  }

  /** Sends a webhook what is due, oldest first, until it is to be left alone. */
  void sendDue(long webhook, Consumer<Delivery> attempted) {
    while (!Thread.currentThread().isInterrupted()) {
      Delivery delivery = outbox.takeDue(webhook).orElse(null);
      if (delivery == null) {
        return;
      }
      send(delivery).ifPresent(attempted);
    }
  }

  /** Makes one attempt at a leased delivery. Empty if it has been deleted meanwhile. */
  Optional<Delivery> send(Delivery delivery) {
    Webhook webhook = webhooks.find(delivery.webhook()).orElse(null);
    Alert alert = alerts.find(delivery.alert(), Messages.MOST_DOMAINS).orElse(null);
    if (webhook == null || alert == null) {
      return Optional.empty();
    }
    byte[] body = Json.PUBLIC.writeValueAsBytes(Messages.body(alert, webhook.format()));
    WebhookSender.Receipt receipt =
        sender.post(
            webhook.url(), Signature.headers(webhook.secret(), alert.id(), time.now(), body), body);
    return outbox.record(delivery, Retries.after(delivery, receipt, time.now()));
  }
}
