package dev.doorstep.survey.alert;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNullElse;

import dev.doorstep.gate.WebhookSender;
import dev.doorstep.store.AlertBook;
import dev.doorstep.store.Outbox;
import dev.doorstep.store.Outbox.Delivery;
import dev.doorstep.store.Store;
import dev.doorstep.store.Webhook;
import dev.doorstep.store.WebhookBook;
import dev.doorstep.web.Urls;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** What an operator does with webhooks, from a command, the API or a page. It shows no secret. */
public final class Webhooks {
  private static final int LONGEST_URL = 2048;

  private final WebhookBook book;
  private final AlertBook alerts;
  private final Outbox outbox;
  private final Courier courier;

  /**
   * A webhook, fit to be shown.
   *
   * @param list null if it is for all proofs of ownership
   * @param url masked
   * @param gone whether it has answered 410, and gets nothing until a test or a retry succeeds
   */
  public record Hook(
      long id,
      @Nullable String list,
      String url,
      Webhook.Format format,
      Instant createdAt,
      boolean gone,
      long pending) {}

  /** A new webhook, and the one sight of its secret. */
  public record Added(Hook webhook, String secret) {}

  /**
   * A delivery, fit to be shown.
   *
   * @param messageId the {@code webhook-id} header
   * @param summary may quote strangers
   */
  public record Entry(
      long id,
      long webhook,
      String messageId,
      String type,
      String summary,
      Instant raisedAt,
      Outbox.State state,
      int attempts,
      @Nullable Instant lastAttemptAt,
      @Nullable String outcome,
      @Nullable Instant nextAttemptAt) {}

  /** A delivery, and the body that an attempt would send now. */
  public record Inspected(Entry delivery, JsonNode body) {}

  public Webhooks(Store store, WebhookSender sender) {
    this.book = new WebhookBook(store);
    this.alerts = new AlertBook(store);
    this.outbox = new Outbox(store);
    this.courier = new Courier(store, sender);
  }

  /**
   * Adds a webhook for a list or, with null, for all proofs of ownership.
   *
   * @param format if null, Slack's for a URL of Slack's, and otherwise the standard one
   * @throws IllegalArgumentException with a message that does not repeat the URL
   */
  public Added add(@Nullable String list, String url, Webhook.@Nullable Format format) {
    HttpUrl parsed = url.length() > LONGEST_URL ? null : Urls.parse(url);
    if (parsed == null) {
      throw new IllegalArgumentException(
          "a webhook's URL begins with https:// or http://, and has at most 2,048 characters");
    }
    Webhook.Format usual =
        parsed.host().equals("hooks.slack.com") ? Webhook.Format.SLACK : Webhook.Format.STANDARD;
    Webhook added =
        book.add(list, parsed, requireNonNullElse(format, usual), Signature.newSecret());
    return new Added(shown(added), added.secret());
  }

  public List<Hook> all() {
    return book.all().stream().map(Webhooks::shown).toList();
  }

  private static Hook shown(Webhook webhook) {
    return new Hook(
        webhook.id(),
        webhook.list(),
        webhook.maskedUrl(),
        webhook.format(),
        webhook.createdAt(),
        webhook.isGone(),
        webhook.pending());
  }

  /** Removes a webhook with its deliveries, and says whether there was one. */
  public boolean remove(long webhook) {
    return book.remove(webhook);
  }

  /** Sends a test message now, and once. Empty if there is no such webhook. */
  public Optional<Entry> test(long webhook) {
    return book.find(webhook).flatMap(_ -> retry(outbox.addTest(webhook)));
  }

  /**
   * Sends a delivery now, whatever its state. Empty if there is no such delivery.
   *
   * @throws IllegalArgumentException if a node is sending it at this moment
   */
  public Optional<Entry> retry(long delivery) {
    Optional<Delivery> taken = outbox.take(delivery);
    checkArgument(
        taken.isPresent() || outbox.find(delivery).isEmpty(),
        "that delivery is being sent at this moment");
    return taken.flatMap(courier::send).flatMap(this::shown);
  }

  /** The newest deliveries, of one webhook or, with null, of all. */
  public List<Entry> deliveries(@Nullable Long webhook, int most) {
    return outbox.latest(webhook, most).stream().flatMap(each -> shown(each).stream()).toList();
  }

  public Optional<Inspected> inspect(long id) {
    Entry entry = outbox.find(id).flatMap(this::shown).orElse(null);
    Webhook webhook = entry == null ? null : book.find(entry.webhook).orElse(null);
    if (entry == null || webhook == null) {
      return Optional.empty();
    }
    return alerts
        .find(entry.messageId, Messages.MOST_DOMAINS)
        .map(alert -> new Inspected(entry, Messages.body(alert, webhook.format())));
  }

  private Optional<Entry> shown(Delivery delivery) {
    return alerts
        .find(delivery.alert(), 1)
        .map(
            alert ->
                new Entry(
                    delivery.id(),
                    delivery.webhook(),
                    alert.id(),
                    alert.topic().kind().type(),
                    Messages.summary(alert),
                    alert.raisedAt(),
                    delivery.state(),
                    delivery.attempts(),
                    delivery.attemptedAt(),
                    delivery.outcome(),
                    delivery.state() == Outbox.State.PENDING ? delivery.dueAt() : null));
  }
}
