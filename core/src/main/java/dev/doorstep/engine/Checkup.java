package dev.doorstep.engine;

import com.google.common.collect.Comparators;
import dev.doorstep.fault.Futures;
import dev.doorstep.gate.Deferral;
import dev.doorstep.name.DomainName;
import dev.doorstep.policy.Step;
import dev.doorstep.report.Archive;
import dev.doorstep.report.Assessed;
import dev.doorstep.report.Dossier;
import dev.doorstep.report.Report;
import dev.doorstep.report.Update;
import dev.doorstep.zone.Draft;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;

/** One domain's check from start to end, for someone who waits: all steps that are due, in turn. */
final class Checkup {
  /** A limit that clears within this time is waited for; otherwise its sections are deferred. */
  private static final Duration PATIENCE = Duration.ofSeconds(30);

  /** How often the archive is read while another process is doing a step. */
  private static final Duration POLL = Duration.ofMillis(100);

  private final Engine engine;
  private final Archive archive;
  private final DomainName domain;
  private final Queue<Instant> deferredUntil = new ConcurrentLinkedQueue<>();
  private final Dossier before;
  private volatile Dossier dossier;

  Checkup(Engine engine, Archive archive, DomainName domain) {
    this.engine = engine;
    this.archive = archive;
    this.domain = domain;
    this.before = remembers() ? archive.load(engine.profile(), domain) : Dossier.empty(domain);
    this.dossier = before;
  }

  /** Whether any step has something to do. */
  boolean isDue() {
    return engine.isDue(dossier, now());
  }

  Result run() {
    Due dns = nextRound();
    if (dns.hasCome(now())) {
      sleepUntil(engine.pacer().take(now()));
      if (!run(dns)) {
        return new Result(engine.deferred(domain), false, deferredUntil.element());
      }
    }
    List<CompletableFuture<Boolean>> steps = new ArrayList<>();
    for (Due due : engine.laterStepsDue(dossier, now())) {
      steps.add(CompletableFuture.supplyAsync(() -> run(due), Thread::startVirtualThread));
    }
    steps.forEach(Futures::join);
    Report report =
        engine
            .refusal(domain, false)
            .orElseGet(() -> engine.report(new Assessed(dossier, engine.profile())));
    report = engine.gate().draft().map(Draft::source).map(report::ofDraft).orElse(report);
    Instant next = deferredUntil.stream().reduce(nextRound().at(), Comparators::min);
    return new Result(report, !dossier.steps().equals(before.steps()), next);
  }

  /** Runs a step, or sees another process do so, and says whether the limits let it. */
  private boolean run(Due due) {
    Instant giveUpAt = now().plus(PATIENCE);
    Optional<Dossier.LastRun> last = dossier.lastRun(due.step());
    while (true) {
      switch (engine.attempt(due, dossier)) {
        case Attempt.Observed(Update update) -> {
          // If this process stood still for so long that another did the step, theirs is the later.
          if (!remembers() || reload().lastRun(due.step()).equals(last)) {
            save(update);
          }
          return true;
        }
        case Attempt.Needless _ -> {
          reload();
          return true;
        }
        case Attempt.Deferred(Deferral deferral, String _) -> {
          boolean joins = remembers() && mayBeUnderWay(due, deferral);
          if (!joins && deferral.until().isAfter(giveUpAt)) {
            deferredUntil.add(deferral.until());
            return false;
          }
          sleepUntil(joins ? now().plus(POLL) : deferral.until());
          if (joins && !reload().lastRun(due.step()).equals(last)) {
            return true;
          }
        }
      }
    }
  }

  /**
   * A domain's own reservation that was made a moment ago is that of a visit in another process.
   */
  private boolean mayBeUnderWay(Due due, Deferral deferral) {
    if (!deferral.claim().equals(engine.gate().limits().domainTurn(due.step(), domain))) {
      return false;
    }
    Instant reservedAt = deferral.until().minus(deferral.claim().window());
    return now().isBefore(reservedAt.plus(PATIENCE));
  }

  private synchronized void save(Update update) {
    dossier = remembers() ? archive.save(engine.profile(), update) : dossier.with(update);
  }

  private synchronized Dossier reload() {
    dossier = archive.load(engine.profile(), domain);
    return dossier;
  }

  private Due nextRound() {
    return engine.next(Step.DNS, dossier).orElseThrow();
  }

  private boolean remembers() {
    return engine.profile().hasLastingLimits();
  }

  private Instant now() {
    return engine.time().now();
  }

  private void sleepUntil(Instant until) {
    try {
      engine.time().sleepUntil(until);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException("interrupted while waiting for a limit");
    }
  }
}
