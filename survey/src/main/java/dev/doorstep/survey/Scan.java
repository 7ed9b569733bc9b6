package dev.doorstep.survey;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.Lists;
import dev.doorstep.engine.Due;
import dev.doorstep.engine.Engine;
import dev.doorstep.fault.OutageException;
import dev.doorstep.gate.Claim;
import dev.doorstep.gate.Deferral;
import dev.doorstep.name.DomainName;
import dev.doorstep.policy.Profile;
import dev.doorstep.policy.Step;
import dev.doorstep.report.Assessed;
import dev.doorstep.report.Dossier;
import dev.doorstep.report.Report;
import dev.doorstep.store.Agenda;
import dev.doorstep.store.Results;
import dev.doorstep.store.Spool;
import dev.doorstep.store.Store;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * One pass over a list. Each domain is reported once, after its results are in the store. A scan
 * that was cut short is carried on by the next of the same list and profile, which answers from the
 * store for what was done.
 */
public final class Scan {
  /** A limit that clears on a later day is not waited for. */
  private static final Duration LONGEST_WAIT = Duration.ofDays(1);

  /** A domain's own reservation is another process's at work, or else a lost visit's. */
  private static final Duration LONGEST_WAIT_FOR_DOMAIN = Duration.ofSeconds(30);

  private static final int READ_AHEAD = 1000;

  private final Engine engine;
  private final Store store;
  private final Results results;
  private final Spool spool;
  private final String fingerprint;
  private final Options options;
  private final Listener listener;
  private final Agenda agenda;
  private final Dispatcher dispatcher;
  private final Set<DomainName> dnsOnAgenda = new HashSet<>();

  private Instant began = Instant.EPOCH;
  private boolean resumed;
  private boolean working;
  private @Nullable Instant deadline;
  private @Nullable Instant budgetFreeAt;
  private long read;
  private long reported;
  private long fromStore;

  /** {@code timeLimit} is for starting checks; those under way when it ends are finished. */
  public record Options(boolean restart, @Nullable Duration timeLimit) {}

  /** Hears of a scan's work, on the thread that runs it. */
  public interface Listener {
    void report(Report report) throws IOException;

    /** All reports so far should now be passed on. Called often, whether or not there are any. */
    void progress(Progress progress) throws IOException;
  }

  /** {@code fromStore} of the {@code reported} domains were not due, or done before a resume. */
  public record Progress(long total, long reported, long fromStore, boolean resumed) {}

  /**
   * How a scan ended.
   *
   * @param left the domains with a step still to do
   * @param caughtUp false if a resumed scan was stopped while it repeated the earlier reports
   * @param budgetFreeAt if a spent budget ended it, when that has room again
   */
  public record End(
      Progress progress, long left, boolean caughtUp, @Nullable Instant budgetFreeAt) {}

  /** {@code listFingerprint} is what {@link Spool#seal} gave. */
  public Scan(
      Engine engine,
      Store store,
      Spool spool,
      String listFingerprint,
      Options options,
      Listener listener) {
    checkArgument(engine.gate().draft().isEmpty(), "a scan stores its results, and takes no draft");
    Profile profile = engine.profile();
    this.engine = engine;
    this.store = profile.keep().results() ? store : spool.scratch();
    this.results = this.store.results();
    this.spool = spool;
    this.fingerprint =
        listFingerprint + " " + profile.name() + " " + new TreeSet<>(profile.sections());
    this.options = options;
    this.listener = listener;
    this.agenda = spool.scratch().agenda("scan", "scan");
    this.dispatcher = new Dispatcher(engine, results, agenda, new Steps(), Duration.ofMillis(250));
  }

  /**
   * Runs the scan on this thread.
   *
   * @throws OutageException if no resolver answers, or the store fails; it can then be resumed
   */
  public End run() throws InterruptedException {
    Instant now = engine.time().now();

    if (options.restart) {
      store.scans().forget(fingerprint);
    }
    Optional<Instant> earlier = store.scans().resumeOrBegin(fingerprint, now);
    resumed = earlier.isPresent();
    began = earlier.orElse(now);
    if (!resumed) {
      startClock();
    }
    dispatcher.run();
    long left = spool.size() - reported;
    if (left == 0) {
      store.scans().forget(fingerprint);
    }
    reportHalfDone();
    showProgress();
    return new End(progress(), left, working || left == 0, budgetFreeAt);
  }

  /** Ends the scan cleanly, waiting at most {@code grace} for checks under way. From any thread. */
  public void stop(Duration grace) {
    dispatcher.stop(grace);
  }

  /** A resumed scan's time runs from its first check, or a long list's would go on repeating. */
  private void startClock() {
    if (!working && options.timeLimit != null) {
      deadline = engine.time().now().plus(options.timeLimit);
    }
    working = true;
  }

  private void reportHalfDone() {
    for (Step step : List.of(Step.WEB, Step.REGISTRATION)) {
      List<DomainName> some;
      do {
        some = agenda.drain(step, READ_AHEAD);
        results.load(engine.profile(), some).forEach(dossier -> report(assessed(dossier)));
      } while (!some.isEmpty());
    }
  }

  private Assessed assessed(Dossier dossier) {
    return new Assessed(dossier, engine.profile());
  }

  private void report(Assessed assessed) {
    report(
        engine
            .refusal(assessed.dossier().domain(), false)
            .orElseGet(() -> engine.report(assessed)));
  }

  private void report(Report report) {
    reported++;
    try {
      listener.report(report);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void showProgress() {
    try {
      listener.progress(progress());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Progress progress() {
    return new Progress(spool.size(), reported, fromStore, resumed);
  }

  /** Queues the domain's next step that is due, and says whether it has one; if not, reports it. */
  private boolean goOn(Step after, Assessed assessed, Agenda.Changes changes) {
    Dossier dossier = assessed.dossier();
    for (Due due : engine.laterStepsDue(dossier, engine.time().now())) {
      if (due.step().compareTo(after) > 0) {
        changes.put(
            new Agenda.Task(
                due.step(), dossier.domain(), engine.laneOf(due.step(), dossier), due.at()));
        return true;
      }
    }
    report(assessed);
    return false;
  }

  private final class Steps implements Plan {
    @Override
    public List<Job> moreJobs(int most, Agenda.Changes changes) {
      List<Job> jobs = new ArrayList<>();
      if (most == 0 || !hasMoreJobs()) {
        return jobs;
      }
      List<DomainName> domains = new ArrayList<>();
      for (Spool.Item item : spool.read(read, most)) {
        read++;
        engine
            .refusal(item.domain(), item.fromEmailAddress())
            .ifPresentOrElse(Scan.this::report, () -> domains.add(item.domain()));
      }
      boolean allAreDue = !resumed && !engine.profile().hasLastingLimits();
      Instant now = engine.time().now();
      for (Dossier dossier :
          allAreDue
              ? Lists.transform(domains, Dossier::empty)
              : results.load(engine.profile(), domains)) {
        Due dns = engine.next(Step.DNS, dossier).orElseThrow();
        boolean done = resumed && engine.hasDoneDnsSince(dossier, began);
        if (dns.hasCome(now) && !done) {
          jobs.add(new Job(dns, dossier, Engine.OPEN_LANE));
          startClock();
        } else if (goOn(Step.DNS, assessed(dossier), changes)) {
          startClock();
        } else {
          fromStore++;
        }
      }
      return jobs;
    }

    @Override
    public boolean hasMoreJobs() {
      return read < spool.size();
    }

    @Override
    public void passed(Step step, List<Assessed> dossiers, Agenda.Changes changes) {
      for (Assessed each : dossiers) {
        DomainName domain = each.dossier().domain();
        if (step != Step.DNS || dnsOnAgenda.remove(domain)) {
          changes.remove(step, domain);
        }
        var _ = goOn(step, each, changes);
      }
    }

    @Override
    public boolean waitsFor(Job job, Deferral deferral, Agenda.Changes changes) {
      Claim.Reach reach = deferral.claim().reach();
      Duration patience = reach == Claim.Reach.DOMAIN ? LONGEST_WAIT_FOR_DOMAIN : LONGEST_WAIT;
      boolean inTime = !deferral.until().isAfter(engine.time().now().plus(patience));
      if (!inTime && reach == Claim.Reach.ALL) {
        budgetFreeAt = deferral.until();
      } else if (!inTime && job.step() != Step.DNS) {
        passed(
            job.step(), List.of(assessed(results.load(engine.profile(), job.domain()))), changes);
        return false;
      }
      if (job.step() == Step.DNS) {
        dnsOnAgenda.add(job.domain());
      }
      return true;
    }

    @Override
    public Optional<Instant> retryAfter(OutageException outage) {
      return Optional.empty();
    }

    @Override
    public boolean goesOn() {
      showProgress();
      return reported < spool.size() && budgetFreeAt == null && !isOutOfTime();
    }

    @Override
    public boolean isOutOfTime() {
      return deadline != null && !engine.time().now().isBefore(deadline);
    }
  }
}
