package dev.doorstep.engine;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.common.collect.Comparators;
import dev.doorstep.gate.Claim;
import dev.doorstep.gate.Deferral;
import dev.doorstep.name.DomainName;
import dev.doorstep.policy.Step;
import dev.doorstep.report.Archive;
import dev.doorstep.report.Assessed;
import dev.doorstep.report.Dossier;
import dev.doorstep.report.Report;
import dev.doorstep.report.Update;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.atomic.AtomicReference;

/**
 * Checks a domain for someone who waits for the answer. Callers who ask for one domain at once
 * share one visit, even through other nodes of the archive and the ledger, and a domain that is not
 * due is answered from the archive. Thread-safe.
 */
public final class OnDemand {
  /** A limit that clears within this time is waited for; otherwise its sections are deferred. */
  private static final Duration PATIENCE = Duration.ofSeconds(30);

  private static final Duration POLL = Duration.ofMillis(100);

  private final Engine engine;
  private final Archive archive;
  private final ConcurrentMap<DomainName, CompletableFuture<Report>> underWay =
      new ConcurrentHashMap<>();

  public OnDemand(Engine engine, Archive archive) {
    this.engine = engine;
    this.archive = archive;
  }

  public Report check(DomainName domain, boolean fromEmailAddress) {
    Report refusal = engine.refusal(domain, fromEmailAddress).orElse(null);
    if (refusal != null) {
      return refusal;
    }
    CompletableFuture<Report> mine = new CompletableFuture<>();
    CompletableFuture<Report> shared = underWay.putIfAbsent(domain, mine);
    if (shared != null) {
      return join(shared);
    }
    try {
      mine.complete(visit(domain));
    } catch (RuntimeException | Error e) {
      mine.completeExceptionally(e);
    } finally {
      underWay.remove(domain);
    }
    return join(mine);
  }

  private Report visit(DomainName domain) {
    Dossier before = remembers() ? archive.load(engine.profile(), domain) : Dossier.empty(domain);
    AtomicReference<Dossier> dossier = new AtomicReference<>(before);
    Due dns = engine.next(Step.DNS, before).orElseThrow();
    if (dns.hasCome(engine.time().now())) {
      sleepUntil(engine.pacer().take(engine.time().now()));
      if (!run(dns, dossier)) {
        return engine.deferred(domain);
      }
    }
    List<CompletableFuture<Boolean>> steps = new ArrayList<>();
    for (Due due : engine.laterStepsDue(dossier.get(), engine.time().now())) {
      steps.add(CompletableFuture.supplyAsync(() -> run(due, dossier), Thread::startVirtualThread));
    }
    steps.forEach(OnDemand::join);
    return engine
        .refusal(domain, false)
        .orElseGet(() -> engine.report(new Assessed(dossier.get(), engine.profile())));
  }

  /** Runs a step, and says whether the limits let it. */
  private boolean run(Due due, AtomicReference<Dossier> dossier) {
    Instant giveUpAt = engine.time().now().plus(PATIENCE);
    while (true) {
      switch (engine.attempt(due, dossier.get())) {
        case Attempt.Observed(Update update) -> {
          if (adoptRunOfOthers(due.step(), dossier)) {
            return true; // this process stood still for so long that theirs is the later one
          }
          synchronized (dossier) {
            dossier.set(
                remembers() ? archive.save(engine.profile(), update) : dossier.get().with(update));
          }
          return true;
        }
        case Attempt.Needless _ -> {
          dossier.set(archive.load(engine.profile(), dossier.get().domain()));
          return true;
        }
        case Attempt.Deferred deferred -> {
          if (deferred.deferral().until().isAfter(giveUpAt)) {
            return awaitRunOfOthers(due.step(), deferred.deferral(), dossier);
          }
          sleepUntil(deferred.deferral().until());
        }
      }
    }
  }

  /** A domain's turn that was taken a moment ago is a visit under way, whose result will do. */
  private boolean awaitRunOfOthers(Step step, Deferral deferral, AtomicReference<Dossier> dossier) {
    Claim claim = deferral.claim();
    if (claim.reach() != Claim.Reach.DOMAIN || !remembers()) {
      return false;
    }
    Instant taken = Comparators.min(deferral.until().minus(claim.window()), engine.time().now());
    while (!adoptRunOfOthers(step, dossier)) {
      if (engine.time().now().isAfter(taken.plus(PATIENCE))) {
        return false;
      }
      sleepUntil(engine.time().now().plus(POLL));
    }
    return true;
  }

  private boolean adoptRunOfOthers(Step step, AtomicReference<Dossier> dossier) {
    if (!remembers()) {
      return false;
    }
    synchronized (dossier) {
      Dossier stored = archive.load(engine.profile(), dossier.get().domain());
      boolean isNew =
          stored.lastRun(step).isPresent()
              && !stored.lastRun(step).equals(dossier.get().lastRun(step));
      if (isNew) {
        dossier.set(stored);
      }
      return isNew;
    }
  }

  private boolean remembers() {
    return engine.profile().hasLastingLimits();
  }

  private void sleepUntil(Instant until) {
    try {
      engine.time().sleepUntil(until);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException("interrupted while waiting for a limit");
    }
  }

  private static <T> T join(CompletableFuture<T> future) {
    try {
      return future.join();
    } catch (CompletionException e) {
      Throwables.throwIfUnchecked(requireNonNull(e.getCause()));
      throw e;
    }
  }
}
