package dev.doorstep.survey.alert;

import com.google.common.util.concurrent.Futures;
import dev.doorstep.engine.Engine;
import dev.doorstep.gate.WebhookSender;
import dev.doorstep.store.AlertBook;
import dev.doorstep.store.Outbox.Delivery;
import dev.doorstep.store.Store;
import dev.doorstep.store.WebhookBook;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;

/**
 * A node's share of raising and sending alerts. The two are independent, and each throws an {@link
 * OutageException} if the resolver or the store fails; what was left undone falls due again.
 */
public final class Alerts {
  private final List<Watcher> watchers;
  private final WebhookBook webhooks;
  private final AlertBook book;
  private final Courier courier;
  private final Set<Long> beingServed = ConcurrentHashMap.newKeySet();

  /** {@code engines} has one for each family whose changes are to be followed up. */
  public Alerts(List<Engine> engines, Store store) {
    this.watchers = engines.stream().map(engine -> new Watcher(engine, store)).toList();
    this.webhooks = new WebhookBook(store);
    this.book = new AlertBook(store);
    this.courier = new Courier(store, WebhookSender.of(engines.getFirst().gate()));
  }

  /** Has every open change reviewed anew, since a scan may have brought its second look. */
  public void reconsiderAll() {
    watchers.forEach(Watcher::wakeAll);
  }

  /** Raises what is due. Returns when the last of the second looks is that it has put off. */
  public Optional<Instant> raiseDue() {
    if (webhooks.isEmpty()) {
      return Optional.empty();
    }
    book.raiseProofChanges();
    NavigableSet<Instant> looks = new TreeSet<>();
    try {
      for (Watcher watcher : watchers) {
        looks.addAll(watcher.reviewDue());
      }
    } catch (InterruptedException closing) {
      Thread.currentThread().interrupt();
    }
    return Optional.ofNullable(looks.pollLast());
  }

  /** Starts a task for each webhook that has something due, so that none holds up another. */
  public void startSending(Executor threads, Consumer<Delivery> attempted) {
    for (long webhook : courier.ready()) {
      if (beingServed.add(webhook)) {
        threads.execute(
            () -> {
              try {
                courier.sendDue(webhook, attempted);
              } finally {
                beingServed.remove(webhook);
              }
            });
      }
    }
  }

  /** Sends what is due, and waits until that is done. */
  public void sendDue(Consumer<Delivery> attempted) {
    List<Future<?>> tasks = new ArrayList<>();
    try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
      startSending(task -> tasks.add(threads.submit(task)), attempted);
    }
    tasks.forEach(Futures::getUnchecked);
  }

  /** When there is next something to send. */
  public Optional<Instant> nextDelivery() {
    return courier.nextTurn();
  }
}
