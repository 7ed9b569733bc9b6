package org.example.audit;

import dev.doorstep.Doorstep;
import dev.doorstep.check.Finding;
import dev.doorstep.dmarc.Dmarc;
import dev.doorstep.name.InvalidNameException;
import dev.doorstep.report.Report;
import java.util.List;
import java.util.stream.Gatherers;

/** Says which domains DMARC protects, and what to do about the others. */
public final class MailAudit {
  private static final int AT_ONCE = 50;

  private final Doorstep doorstep;

  MailAudit(Doorstep doorstep) {
    this.doorstep = doorstep;
  }

  public static void main(String[] domains) {
    try (Doorstep doorstep = Doorstep.builder().profile("mail").build()) {
      new MailAudit(doorstep).audit(List.of(domains)).forEach(System.out::println);
    }
  }

  /** A line for each domain, in order. A check blocks, so each gets a virtual thread. */
  List<String> audit(List<String> domains) {
    return domains.stream().gather(Gatherers.mapConcurrent(AT_ONCE, this::audit)).toList();
  }

  private String audit(String domain) {
    try {
      return domain + ": " + verdict(doorstep.check(domain));
    } catch (InvalidNameException e) {
      return domain + ": not a domain";
    }
  }

  private static String verdict(Report report) {
    // A lookup that failed does not mean that there is no record.
    return report
        .known(Dmarc.class)
        .map(Dmarc::enforced)
        .map(enforced -> enforced ? "protected" : "open to spoofing. " + firstFix(report))
        .orElse("unknown; try again");
  }

  private static String firstFix(Report report) {
    return report.findings().stream()
        .filter(finding -> finding.code().startsWith("dmarc."))
        .map(Finding::fix)
        .findFirst()
        .orElse("");
  }
}
