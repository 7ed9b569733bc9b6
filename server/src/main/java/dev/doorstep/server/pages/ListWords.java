package dev.doorstep.server.pages;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.ListMultimap;
import com.google.common.collect.MultimapBuilder;
import dev.doorstep.check.Finding;
import dev.doorstep.check.Gap;
import dev.doorstep.check.Reason;
import dev.doorstep.check.Words;
import dev.doorstep.dkim.DkimCheck;
import dev.doorstep.policy.Profile;
import dev.doorstep.report.Assessor;
import dev.doorstep.report.Checks;
import dev.doorstep.store.Standing;
import dev.doorstep.survey.view.ListRow;
import java.util.List;

/** What a list's page says of standings, and of the sections that are not known. */
final class ListWords {
  private ListWords() {}

  static String name(Standing standing) {
    return switch (standing) {
      case BROKEN -> "Broken";
      case ERROR -> "Check failed";
      case WEAK -> "Weak";
      case PARTIAL -> "Partly checked";
      case UNCHECKED -> "Not checked";
      case FINE -> "Fine";
    };
  }

  static String meaning(Standing standing) {
    return switch (standing) {
      case BROKEN -> "something does not work";
      case ERROR -> "we could not find out";
      case WEAK -> "open to abuse, or near to breaking";
      case PARTIAL -> "no fault in what is known";
      case UNCHECKED -> "nothing is known yet";
      case FINE -> "nothing needs fixing";
    };
  }

  /** The class that gives a standing its colour. */
  static String tone(Standing standing) {
    return "standing-" + Words.of(standing);
  }

  /** What a finding is about, since its message may say only "the record". */
  static String subject(Finding finding) {
    String section = finding.code().substring(0, finding.code().indexOf('.'));
    return section.equals(Assessor.RULES.section()) ? "" : Show.title(section) + ":";
  }

  /** The titles of the sections that a profile checks. */
  static String checksOf(Profile profile) {
    return Checks.STANDARD.all().stream()
        .filter(check -> profile.sections().contains(check.name()))
        .map(
            check ->
                check.title() + (check instanceof DkimCheck ? " (where a selector was given)" : ""))
        .collect(joining(", "));
  }

  /** A sentence for each reason, but for the failure that the next step already tells of. */
  static List<String> gaps(ListRow row) {
    ListMultimap<Reason, String> titles =
        MultimapBuilder.linkedHashKeys().arrayListValues().build();
    row.notChecked().forEach((section, reason) -> titles.put(reason, Show.title(section)));
    return titles.keySet().stream()
        .filter(reason -> reason != Reason.NO_SELECTOR) // said once, by checksOf
        .filter(reason -> row.standing() != Standing.ERROR || !Gap.of(reason).isFailure())
        .map(reason -> gap(row.checkedAt() == null ? List.of() : titles.get(reason), reason))
        .toList();
  }

  /** A stored report cannot tell a step that is not due from one that waits in a queue. */
  private static String gap(List<String> titles, Reason reason) {
    String why = reason == Reason.NOT_DUE ? "waiting for a first check" : reason.words();
    return titles.isEmpty()
        ? Show.sentence(why)
        : "Not checked: " + String.join(", ", titles) + " (" + why + ").";
  }
}
