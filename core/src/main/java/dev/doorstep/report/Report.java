package dev.doorstep.report;

import static java.util.Objects.requireNonNull;

import dev.doorstep.check.Check;
import dev.doorstep.check.Details;
import dev.doorstep.check.Finding;
import dev.doorstep.check.Gap;
import dev.doorstep.check.Reason;
import dev.doorstep.check.Section;
import dev.doorstep.check.Severity;
import dev.doorstep.name.DomainName;
import dev.doorstep.zone.Draft;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.annotation.JsonSerialize;

/**
 * What is known about one domain.
 *
 * @param sections every section by its key, in order; one that was not checked is skipped
 * @param findings worst first
 * @param stale in a stored view, the sections whose last good value stands in for a later error
 * @param draft what was checked in place of published DNS, if anything
 */
@JsonSerialize(using = ReportJson.class)
public record Report(
    DomainName domain,
    Instant checkedAt,
    String profile,
    String resolver,
    Map<String, Section<?>> sections,
    List<Finding> findings,
    Map<String, Stale> stale,
    Draft.@Nullable Source draft) {
  /** A report on what is published. */
  public Report(
      DomainName domain,
      Instant checkedAt,
      String profile,
      String resolver,
      Map<String, Section<?>> sections,
      List<Finding> findings,
      Map<String, Stale> stale) {
    this(domain, checkedAt, profile, resolver, sections, findings, stale, null);
  }

  /** The same report, saying that it is of a draft. */
  public Report ofDraft(Draft.Source source) {
    return new Report(domain, checkedAt, profile, resolver, sections, findings, stale, source);
  }

  /** A value seen {@code asOf} some time, and the {@code failures} in a row since. */
  public record Stale(Instant asOf, Gap lastError, Instant lastErrorAt, int failures) {}

  /** The section whose fields are of the given type, such as {@code Spf.class}. */
  @SuppressWarnings("unchecked") // each section is filed under the name of the check that made it
  public <D extends Details> Section<D> section(Class<D> details) {
    for (Check<?, ?> check : Checks.STANDARD.all()) {
      if (check.detailsType() == details) {
        return (Section<D>) requireNonNull(sections.get(check.name()));
      }
    }
    throw new IllegalArgumentException(details + " is no section");
  }

  /** The fields of a section, if its status is valid, invalid or absent. */
  public <D extends Details> Optional<D> known(Class<D> details) {
    Section<D> section = section(details);
    return section.status().isKnown() ? Optional.ofNullable(section.details()) : Optional.empty();
  }

  public boolean hasFinding(Severity atLeast) {
    return !findings.isEmpty() && findings.getFirst().severity().isAtLeast(atLeast);
  }

  /** Whether some section could not be found out, and might be next time. */
  public boolean hasFailure() {
    for (Section<?> section : sections.values()) {
      if (section.gap() != null && section.gap().isFailure()) {
        return true;
      }
    }
    return false;
  }

  /** Why each section is unknown that the profile checks, in the order of the report. */
  public Map<String, Gap> gaps() {
    Map<String, Gap> gaps = new LinkedHashMap<>();
    sections.forEach(
        (name, section) -> {
          if (section.gap() != null && section.gap().reason() != Reason.DISABLED) {
            gaps.put(name, section.gap());
          }
        });
    return gaps;
  }

  /** The report as one line of JSON. */
  public String toJson() {
    return Json.PUBLIC.writeValueAsString(this);
  }
}
