package dev.doorstep.survey;

import static com.google.common.base.Preconditions.checkArgument;

import dev.doorstep.Doorstep;
import dev.doorstep.address.Addresses;
import dev.doorstep.engine.Engine;
import dev.doorstep.engine.Result;
import dev.doorstep.fault.LimitException;
import dev.doorstep.fault.OutageException;
import dev.doorstep.name.DomainName;
import dev.doorstep.name.Network;
import dev.doorstep.policy.Profile;
import dev.doorstep.policy.Step;
import dev.doorstep.report.Dossier;
import dev.doorstep.store.Store;
import dev.doorstep.store.ViewQueue;
import dev.doorstep.survey.view.Audience;
import dev.doorstep.survey.view.Observatory;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/** Checks the domains whose pages are viewed, in the background and within the profile's budget. */
public final class ChecksOnView {
  private static final int AT_ONCE = 32;

  /** A step that is deferred for longer than this is left to the next view. */
  private static final Duration LONGEST_DEFERRAL = Duration.ofDays(1);

  private static final Duration PAUSE_AFTER_OUTAGE = Duration.ofSeconds(30);

  private final Doorstep doorstep;
  private final Engine engine;
  private final Store store;
  private final Observatory observatory;
  private final ViewQueue queue;
  private final Semaphore room = new Semaphore(AT_ONCE);

  /** What a page has to say about the check that its view asked for. */
  public sealed interface Pending {
    /** The result is up to date, or the domain has opted out. */
    record Nothing() implements Pending {}

    /** {@code notBefore} is set if the budget or another limit holds it back until then. */
    record Queued(@Nullable Instant notBefore) implements Pending {}

    record QueueIsFull() implements Pending {}
  }

  /**
   * @throws IllegalArgumentException unless the profile bounds what strangers can cause
   */
  public ChecksOnView(Doorstep doorstep, Store store) {
    Profile profile = doorstep.profile();
    checkArgument(
        profile.keep().results()
            && profile.revisit().every().isPositive()
            && !doorstep.engine().gate().limits().budgets(Step.DNS).isEmpty(),
        "the %s profile checks on view, so it must keep results, and set revisit.every and a"
            + " budget",
        profile.name());
    this.doorstep = doorstep;
    this.engine = doorstep.engine();
    this.store = store;
    this.observatory = new Observatory(store);
    this.queue = store.viewQueue(profile);
  }

  public Profile profile() {
    return doorstep.profile();
  }

  /**
   * Queues a check if one is due. It contacts nobody, and does not wait.
   *
   * <p>A result that a private list keeps from the viewer is queued as well, and then shown without
   * a visit. Refusing that page alone would tell who is in the list.
   */
  public Pending viewed(DomainName domain, Audience audience, Network client) {
    Instant now = engine.time().now();
    Dossier dossier = store.results().load(profile(), domain);
    if (domain.labelCount() == 1
        || engine.refusal(domain, false).isPresent()
        || (!engine.isDue(dossier, now) && !isWithheld(domain, audience))) {
      return new Pending.Nothing();
    }
    return queue.add(domain, client, now)
        ? new Pending.Queued(queue.heldUntil(domain, now).or(engine::budgetFreeAt).orElse(null))
        : new Pending.QueueIsFull();
  }

  private boolean isWithheld(DomainName domain, Audience audience) {
    return !observatory.shows(profile(), audience, domain) && !queue.hasChecked(domain);
  }

  public int waiting() {
    return queue.waiting();
  }

  /** Starts the queued checks that there is budget and room for, and does not wait for them. */
  public void start(Executor threads) {
    if (engine.budgetFreeAt().isEmpty()) {
      for (DomainName domain : queue.take(room.availablePermits(), engine.time().now())) {
        room.acquireUninterruptibly();
        threads.execute(
            () -> {
              try {
                queue.putOff(domain, check(domain).orElse(null));
              } finally {
                room.release();
              }
            });
      }
    }
  }

  /** Says when to go on with the domain, if anything is left to do. */
  private Optional<Instant> check(DomainName domain) {
    Result result;
    try {
      result = doorstep.request(domain.toString());
    } catch (LimitException e) {
      return Optional.of(engine.time().now().plus(e.retryAfter()));
    } catch (OutageException e) {
      return Optional.of(engine.time().now().plus(PAUSE_AFTER_OUTAGE));
    }
    if (result.fresh() || isWithheld(domain, Audience.PUBLIC)) {
      boolean exists = result.report().known(Addresses.class).filter(Addresses::exists).isPresent();
      queue.checked(
          domain,
          result.report().checkedAt(),
          exists ? profile().keep().viewed() : profile().revisit().every());
    }
    Instant latest = engine.time().now().plus(LONGEST_DEFERRAL);
    return Optional.of(result.nextCheckAt())
        .filter(next -> result.isPartial() && next.isBefore(latest));
  }

  /** Deletes the results that nobody has viewed for long. */
  public void forgetOld() {
    queue.forgetOld(engine.time().now());
  }
}
