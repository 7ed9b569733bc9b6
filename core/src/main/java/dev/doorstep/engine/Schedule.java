package dev.doorstep.engine;

import static java.util.Objects.requireNonNull;

import dev.doorstep.check.Check;
import dev.doorstep.policy.Profile;
import dev.doorstep.policy.Step;
import dev.doorstep.report.Checks;
import dev.doorstep.report.Dossier;
import dev.doorstep.report.Dossier.LastRun;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;

/** When each step of a domain is next due under a profile. A pure function of its dossier. */
public final class Schedule {
  private static final int MAX_DOUBLINGS = 30;

  private final Profile profile;
  private final Map<Step, List<Check<?, ?>>> checks = new EnumMap<>(Step.class);

  public Schedule(Profile profile, Checks all) {
    this.profile = profile;
    for (Step step : Step.values()) {
      checks.put(step, all.observedBy(profile, step));
    }
  }

  List<Check<?, ?>> checksOf(Step step) {
    return requireNonNull(checks.get(step));
  }

  /** Empty if the step has nothing to do until another has run. DNS always falls due again. */
  public Optional<Due> next(Step step, Dossier dossier) {
    LastRun dns = dossier.steps().get(Step.DNS);
    List<Check<?, ?>> all = checksOf(step);
    if (step == Step.DNS) {
      Instant oldest = oldestEntry(step, dossier).orElse(null);
      Instant at = dns == null || oldest == null ? Instant.EPOCH : nextRound(dns, oldest, dossier);
      return Optional.of(new Due(step, at, all));
    }
    if (dns == null || all.isEmpty()) {
      return Optional.empty();
    }
    if (step == Step.WEB && profile.website().staged()) {
      return new StagedVisits(profile.website(), all, dossier).next(dns.at());
    }
    Instant oldest = oldestEntry(step, dossier).orElse(null);
    boolean due =
        oldest == null || (oldest.isBefore(dns.at()) && mayRepeat(step, oldest, dns.at(), dossier));
    return due ? Optional.of(new Due(step, dns.at(), all)) : Optional.empty();
  }

  /**
   * Since when all of a step's sections are known; empty if one has never been observed. That is
   * not when the step last ran if it was narrowed then.
   */
  Optional<Instant> oldestEntry(Step step, Dossier dossier) {
    Instant oldest = dossier.lastRun(step).map(LastRun::at).orElse(null);
    for (Check<?, ?> check : checksOf(step)) {
      Dossier.Entry entry = dossier.entries().get(check.name());
      if (oldest == null
          || !check.isAnsweredBy(entry == null ? null : entry.outcome(), dossier.domain())) {
        return Optional.empty();
      }
      oldest = entry != null && entry.at().isBefore(oldest) ? entry.at() : oldest;
    }
    return Optional.ofNullable(oldest);
  }

  /**
   * DNS may run early, to fill in a section or retry an error. The later steps do not follow it.
   */
  private boolean mayRepeat(Step step, Instant last, Instant now, Dossier dossier) {
    int misses = dossier.lastRun(step).orElseThrow().misses();
    boolean backsOff =
        step == Step.WEB && misses > 0 && profile.revisit().afterNoAnswer().isPositive();
    return !now.isBefore(last.plus(backsOff ? backOff(misses) : profile.revisit().shortest()));
  }

  private Instant nextRound(LastRun dns, Instant oldest, Dossier dossier) {
    Profile.Revisit revisit = profile.revisit();
    // Steps that follow DNS each reserve the domain for the interval, from their own start.
    boolean byItself = profile.website().staged() || oldest.isBefore(dns.at());
    Instant from = byItself ? oldest : dossier.checkedAt().orElseThrow();
    LastRun web = dossier.steps().get(Step.WEB);
    if (web != null
        && web.misses() > 0
        && revisit.afterNoAnswer().isPositive()
        && !web.at().isBefore(dns.at())) {
      return from.plus(backOff(web.misses()));
    }
    if (dns.misses() % 2 == 1 && revisit.afterError().isPositive()) { // once a round
      return from.plus(revisit.afterError());
    }
    // The same for a domain and a time whoever works it out, yet unlike from round to round.
    long seed = dossier.domain().hashCode() * 31L + dns.at().toEpochMilli();
    double jitter = new SplittableRandom(seed).nextDouble(-1, 1) * revisit.jitterPercent() / 100;
    return from.plus(revisit.every()).plusMillis((long) (revisit.every().toMillis() * jitter));
  }

  /** How long a site that has not answered so many times in a row is left alone. */
  Duration backOff(int misses) {
    Profile.Revisit revisit = profile.revisit();
    Duration wait = revisit.afterNoAnswer().multipliedBy(1L << Math.min(misses - 1, MAX_DOUBLINGS));
    return wait.compareTo(revisit.every()) < 0 ? wait : revisit.every();
  }

  /** How many errors in a row make up so many rounds. */
  public static int failuresIn(int rounds, Profile profile) {
    return profile.revisit().afterError().isPositive() ? 2 * rounds - 1 : rounds;
  }
}
