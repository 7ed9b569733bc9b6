package dev.doorstep.survey.view;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import dev.doorstep.check.Finding;
import dev.doorstep.check.Gap;
import dev.doorstep.check.Reason;
import dev.doorstep.check.Severity;
import dev.doorstep.name.DomainName;
import dev.doorstep.report.Assessor;
import dev.doorstep.report.Dossier;
import dev.doorstep.report.Report;
import dev.doorstep.store.Standing;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One domain of a list, and what its owner should do first.
 *
 * @param checkedAt null if it never was
 * @param nextStep null if nothing is known to need doing
 * @param toFix its errors and warnings, the next step among them
 * @param notChecked the sections of which the latest attempt, if any, found out nothing, and why
 */
public record ListRow(
    DomainName domain,
    Standing standing,
    @Nullable Instant checkedAt,
    @Nullable Finding nextStep,
    int toFix,
    Map<String, Reason> notChecked) {

  static ListRow of(Dossier dossier, Assessor assessor) {
    Report stored = assessor.stored(dossier);
    Report latest =
        stored.stale().isEmpty() ? stored : assessor.latest(dossier, Set.of(), stored.checkedAt());
    Standing standing = Standing.of(stored);
    List<Finding> steps = new ArrayList<>();
    stored.findings().stream()
        .filter(finding -> finding.severity().isAtLeast(Severity.WARNING) && !isFailure(finding))
        .forEach(steps::add);
    // A fault that hides the records comes before the warnings about those that can be seen.
    latest.findings().stream()
        .filter(ListRow::isFailure)
        .forEach(failure -> steps.add(standing == Standing.ERROR ? 0 : steps.size(), failure));
    return new ListRow(
        dossier.domain(),
        standing,
        stored.checkedAt(),
        steps.isEmpty() ? null : steps.getFirst(),
        steps.size(),
        reasonsIn(latest));
  }

  static ListRow unchecked(DomainName domain, Reason why, Assessor assessor) {
    Report empty = assessor.unchecked(domain, why, "", Instant.EPOCH);
    return new ListRow(domain, Standing.UNCHECKED, null, null, 0, reasonsIn(empty));
  }

  private static boolean isFailure(Finding finding) {
    return finding.code().startsWith(Assessor.RULES.section() + ".");
  }

  private static Map<String, Reason> reasonsIn(Report report) {
    return ImmutableMap.copyOf(Maps.transformValues(report.gaps(), Gap::reason));
  }
}
