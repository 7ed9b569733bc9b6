package dev.doorstep.cli.text;

import static java.util.stream.Collectors.joining;

import com.google.common.escape.Escaper;
import com.google.common.escape.Escapers;
import dev.doorstep.check.Check;
import dev.doorstep.check.Finding;
import dev.doorstep.check.Fix;
import dev.doorstep.check.Rules;
import dev.doorstep.check.Words;
import dev.doorstep.connect.ConnectRules;
import dev.doorstep.report.Assessor;
import dev.doorstep.report.Checks;

/** The page docs/findings.md, made from the rules themselves. */
public final class FindingsCatalogue {
  private static final String INTRODUCTION =
      """
      # Findings

      Every finding that a report can hold. Codes are stable, so programs can rely on them; the wording may change.
      A report fills in each `{name}`. This page is generated: `./doorstep findings > docs/findings.md`.

      | Severity | Meaning |
      |---|---|
      | error | Something published is broken, or does harm |
      | warning | It works, but leaves the domain open to abuse or close to breaking |
      | info | Worth knowing; needs no action |
      """;

  private static final Escaper MARKDOWN =
      Escapers.builder()
          .addEscape('\\', "\\\\")
          .addEscape('|', "\\|")
          .addEscape('*', "\\*")
          .addEscape('_', "\\_")
          .addEscape('~', "\\~")
          .addEscape('<', "&lt;")
          .build();

  private FindingsCatalogue() {}

  public static String markdown() {
    StringBuilder page = new StringBuilder(INTRODUCTION);
    for (Check<?, ?> check : Checks.STANDARD.all()) {
      page.append(section(check.title(), check.rules()));
    }
    page.append(section("The whole report", Assessor.RULES));
    return page.append(section("Connecting a domain", ConnectRules.RULES)).toString();
  }

  private static String section(String title, Rules rules) {
    if (rules.all().isEmpty()) {
      return "";
    }
    return "\n## "
        + title
        + "\n\n| Code | Severity | Message | Fix | Reference |\n|---|---|---|---|---|\n"
        + rules.all().stream().map(rule -> row(rule.template())).collect(joining());
  }

  private static String row(Finding finding) {
    Fix fix = Fix.of(finding.fix());
    return "| `%s` | %s | %s | %s | %s |\n"
        .formatted(
            finding.code(),
            Words.of(finding.severity()),
            MARKDOWN.escape(finding.message()),
            MARKDOWN.escape(fix.advice())
                + (fix.dnsRecord() == null ? "" : " `" + fix.dnsRecord() + "`"),
            MARKDOWN.escape(finding.reference()));
  }
}
