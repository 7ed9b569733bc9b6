package dev.doorstep.report;

import dev.doorstep.check.Gap;
import dev.doorstep.check.Outcome;
import dev.doorstep.check.Reason;
import dev.doorstep.check.Status;
import dev.doorstep.dkim.DkimCheck;
import dev.doorstep.name.DomainName;
import dev.doorstep.policy.Step;
import java.time.Instant;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * All that is kept about one domain for one family of profiles: the latest observations.
 *
 * @param network the /24 or /48 of the website, by which visits queue
 * @param entries by section
 */
public record Dossier(
    DomainName domain,
    String resolver,
    @Nullable String network,
    Map<Step, LastRun> steps,
    Map<String, Entry> entries) {
  private static final String DKIM = "dkim";

  /** When a step last ran, and how many times in a row it has {@link Update#missed}. */
  public record LastRun(Instant at, int misses) {}

  /**
   * One section's latest outcome.
   *
   * @param lastGood while the latest is a gap, the last entry that was not
   * @param failures how many errors there have been since then
   */
  public record Entry(Outcome<?> outcome, Instant at, @Nullable Entry lastGood, int failures) {
    Entry followedBy(Outcome<?> next, Instant when) {
      Gap gap = next.gap();
      // Being told to keep out is an answer, and what was seen before must no longer be shown.
      if (gap == null
          || (gap.reason().status() == Status.SKIPPED && gap.reason() != Reason.DEFERRED)) {
        return new Entry(next, when, null, 0);
      }
      return new Entry(next, when, latestGood(), failures + 1);
    }

    private @Nullable Entry latestGood() {
      return outcome.gap() == null ? this : lastGood;
    }
  }

  public static Dossier empty(DomainName domain) {
    return new Dossier(domain, "", null, Map.of(), Map.of());
  }

  public Dossier with(Update update) {
    Map<Step, LastRun> newSteps = new EnumMap<>(Step.class);
    newSteps.putAll(steps);
    LastRun before = steps.get(update.step());
    int misses = !update.missed() ? 0 : before == null ? 1 : before.misses + 1;
    newSteps.put(update.step(), new LastRun(update.at(), misses));
    Map<String, Entry> newEntries = HashMap.newHashMap(entries.size() + update.outcomes().size());
    newEntries.putAll(entries);
    update
        .outcomes()
        .forEach(
            (section, outcome) -> {
              if (outcome.gap() != null && outcome.gap().reason() == Reason.NO_SELECTOR) {
                newEntries.remove(
                    section); // true of nearly every domain, so it goes without saying
                return;
              }
              Entry old = entries.get(section);
              newEntries.put(
                  section,
                  old == null
                      ? new Entry(outcome, update.at(), null, 0)
                      : old.followedBy(outcome, update.at()));
            });
    String newNetwork = update.step() == Step.REGISTRATION ? network : update.network();
    return new Dossier(domain, update.resolver(), newNetwork, newSteps, newEntries);
  }

  /** The section's latest entry that is no gap. */
  public Optional<Entry> lastGood(String section) {
    return Optional.ofNullable(entries.get(section)).map(Entry::latestGood);
  }

  /**
   * This dossier with only those DKIM selectors that the other has too. Which selectors are given
   * is the operator's doing, and no change in the domain.
   */
  public Dossier comparableWith(Dossier other) {
    Entry mine = lastGood(DKIM).orElse(null);
    Entry theirs = other.lastGood(DKIM).orElse(null);
    if (mine != null
        && theirs != null
        && mine.outcome.observation() instanceof DkimCheck.Observation keys
        && theirs.outcome.observation() instanceof DkimCheck.Observation otherKeys) {
      Map<String, Entry> narrowed = new HashMap<>(entries);
      narrowed.put(DKIM, new Entry(Outcome.seen(keys.sharedWith(otherKeys)), mine.at, null, 0));
      return new Dossier(domain, resolver, network, steps, narrowed);
    }
    return this;
  }

  public Optional<LastRun> lastRun(Step step) {
    return Optional.ofNullable(steps.get(step));
  }

  /** When any step last ran. */
  public Optional<Instant> checkedAt() {
    Instant latest = null;
    for (LastRun run : steps.values()) {
      latest = latest == null || run.at.isAfter(latest) ? run.at : latest;
    }
    return Optional.ofNullable(latest);
  }
}
