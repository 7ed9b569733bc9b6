package dev.doorstep.report;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Sets;
import dev.doorstep.check.Assessment;
import dev.doorstep.check.Check;
import dev.doorstep.check.Details;
import dev.doorstep.check.Finding;
import dev.doorstep.check.Gap;
import dev.doorstep.check.Reason;
import dev.doorstep.check.Rule;
import dev.doorstep.check.Rules;
import dev.doorstep.check.Section;
import dev.doorstep.name.DomainName;
import dev.doorstep.policy.Profile;
import dev.doorstep.report.Dossier.Entry;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Turns a dossier into a report under one profile. Pure, and safe for many threads. */
public final class Assessor {
  /** The findings that belong to no one section. */
  public static final Rules RULES = new Rules("report");

  private static final Rule INCOMPLETE =
      RULES.warning(
          "incomplete",
          "RFC 2308 §7",
          "Nothing is known about {sections}: {cause}.",
          "Check again. If it lasts, mail servers and visitors meet the same fault.");

  private static final Section<?> DISABLED = skipped(Reason.DISABLED);

  private static final Section<?> DEFERRED = skipped(Reason.DEFERRED);
  private static final Comparator<Finding> WORST_FIRST = Comparator.comparing(Finding::severity);

  private final String profileName;
  private final Set<String> shownSections;

  public Assessor(Profile profile) {
    this(profile.name(), profile.sections());
  }

  private Assessor(String profileName, Set<String> shownSections) {
    this.profileName = profileName;
    this.shownSections = shownSections;
  }

  /** Also shows whatever else the dossier holds, whichever profile of the family observed it. */
  static Assessor ofAllSections(Profile profile, Dossier dossier) {
    return new Assessor(profile.name(), Sets.union(profile.sections(), dossier.entries().keySet()));
  }

  /** The latest attempt, errors included. Sections in {@code waiting} are due, but deferred. */
  public Report latest(Dossier dossier, Set<String> waiting, Instant now) {
    return new Judging(dossier, false).report(waiting, now);
  }

  /** The view of the store: each section's last good value stands in for a later error. */
  public Report stored(Dossier dossier) {
    return new Judging(dossier, true).report(Set.of(), Instant.EPOCH);
  }

  /** The report of a domain that is not checked at all. */
  public Report unchecked(DomainName domain, Reason why, String resolver, Instant now) {
    Map<String, Section<?>> sections = new LinkedHashMap<>();
    for (String name : Checks.STANDARD.names()) {
      sections.put(name, shownSections.contains(name) ? skipped(why) : DISABLED);
    }
    return new Report(domain, now, profileName, resolver, sections, List.of(), Map.of());
  }

  private static Section<?> skipped(Reason reason) {
    return Section.<Details>unknown(Gap.of(reason), null);
  }

  private final class Judging implements Assessment {
    private final Dossier dossier;
    private final boolean preferLastGood;
    private final List<Details> known = new ArrayList<>(16);
    private final List<Finding> findings = new ArrayList<>();
    private Instant observedAt = Instant.EPOCH;
    private boolean shown;

    Judging(Dossier dossier, boolean preferLastGood) {
      this.dossier = dossier;
      this.preferLastGood = preferLastGood;
    }

    Report report(Set<String> waiting, Instant now) {
      ImmutableMap.Builder<String, Section<?>> builder =
          ImmutableMap.builderWithExpectedSize(Checks.STANDARD.all().size());
      Map<String, Report.Stale> stale = new HashMap<>();
      for (Check<?, ?> check : Checks.STANDARD.all()) {
        String name = check.name();
        Entry entry = dossier.entries().get(name);
        shown = shownSections.contains(name);
        Section<?> section;
        if (!shown && entry == null) {
          section = DISABLED;
        } else if (!waiting.isEmpty() && waiting.contains(name)) {
          section = DEFERRED;
        } else if (entry != null && preferLastGood && entry.lastGood() != null) {
          Gap error = requireNonNull(entry.outcome().gap());
          stale.put(
              name, new Report.Stale(entry.lastGood().at(), error, entry.at(), entry.failures()));
          section = assess(check, entry.lastGood());
        } else if (entry != null) {
          section = assess(check, entry);
        } else {
          section = Section.<Details>unknown(check.gapWithoutOutcome(), null);
        }
        builder.put(name, shown ? section : DISABLED);
      }
      ImmutableMap<String, Section<?>> sections = builder.buildOrThrow();
      stale.keySet().retainAll(shownSections);
      reportErrors(sections);
      findings.sort(WORST_FIRST);
      return new Report(
          dossier.domain(),
          dossier.checkedAt().orElse(now),
          profileName,
          dossier.resolver(),
          sections,
          Collections.unmodifiableList(findings),
          stale);
    }

    private <O, D extends Details> Section<D> assess(Check<O, D> check, Entry entry) {
      Object observation = entry.outcome().observation();
      Gap gap = entry.outcome().gap();
      if (observation == null) {
        return Section.<D>unknown(requireNonNull(gap), null);
      }
      observedAt = entry.at();
      Section<D> section;
      try {
        section = check.assess(check.observationType().cast(observation), this);
      } catch (RuntimeException bug) { // one broken part never takes the report with it
        return Section.<D>unknown(new Gap(Reason.INTERNAL, bug.toString()), null);
      }
      if (gap != null) {
        return Section.unknown(gap, section.details());
      }
      known.add(requireNonNull(section.details()));
      return section;
    }

    /** So that a check which could not find out does not pass for a clean one. */
    private void reportErrors(Map<String, Section<?>> sections) {
      List<String> failed = new ArrayList<>(0);
      Gap first = null;
      for (Map.Entry<String, Section<?>> entry : sections.entrySet()) {
        Gap gap = entry.getValue().gap();
        if (gap != null && gap.isFailure()) {
          failed.add(entry.getKey());
          first = first == null ? gap : first;
        }
      }
      if (first != null) {
        findings.add(
            INCOMPLETE.finding(dossier.domain(), String.join(", ", failed), first.words()));
      }
    }

    @Override
    public DomainName domain() {
      return dossier.domain();
    }

    @Override
    public Instant observedAt() {
      return observedAt;
    }

    @Override
    public <D extends Details> Optional<D> known(Class<D> type) {
      for (int i = 0; i < known.size(); i++) {
        if (known.get(i).getClass() == type) {
          return Optional.of(type.cast(known.get(i)));
        }
      }
      return Optional.empty();
    }

    @Override
    public void report(Rule rule, Object... arguments) {
      if (shown) {
        findings.add(rule.finding(dossier.domain(), arguments));
      }
    }
  }
}
