package dev.doorstep.connect;

import com.google.common.collect.ImmutableList;
import dev.doorstep.check.Finding;
import dev.doorstep.check.Severity;
import dev.doorstep.check.Words;
import dev.doorstep.connect.Diagnosis.DnsHost;
import dev.doorstep.connect.Diagnosis.Item;
import dev.doorstep.connect.Diagnosis.Purpose;
import dev.doorstep.connect.Diagnosis.State;
import dev.doorstep.name.DomainName;
import dev.doorstep.report.Report;
import dev.doorstep.site.Site;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Puts the verdicts on all needs together. It asks DNS nothing. */
final class Summary {
  private final DomainName domain;
  private final Instant now;
  private final Function<DomainName, Report> storedReport;

  /** A fault that several names share is reported once. */
  private final Set<Finding> findings = new LinkedHashSet<>();

  Summary(DomainName domain, Instant now, Function<DomainName, Report> storedReport) {
    this.domain = domain;
    this.now = now.truncatedTo(ChronoUnit.SECONDS);
    this.storedReport = storedReport;
  }

  Diagnosis of(List<Observation> seen) {
    seen.stream()
        .flatMap(each -> each.bogus().stream())
        .forEach(name -> findings.add(ConnectRules.DNSSEC_BOGUS.finding(domain, name)));
    List<Verdict> verdicts =
        seen.stream().flatMap(each -> each.sightings().stream()).map(Sighting::assess).toList();
    verdicts.forEach(verdict -> findings.addAll(verdict.findings()));
    List<Item> items = verdicts.stream().map(Verdict::item).toList();
    Boolean displacesSite = displacesSite(verdicts);
    Instant cachedUntil = cachedUntil(verdicts);
    return new Diagnosis(
        domain,
        now,
        connected(items),
        dnsHost(seen),
        items,
        displacesSite,
        cachedUntil,
        ImmutableList.sortedCopyOf(Comparator.comparing(Finding::severity), findings));
  }

  /** One proved fault is enough, whatever else is unknown. */
  private @Nullable Boolean connected(List<Item> items) {
    if (findings.stream().anyMatch(finding -> finding.severity() == Severity.ERROR)) {
      return false;
    }
    return items.stream().anyMatch(item -> item.state() == State.UNKNOWN) ? null : true;
  }

  /** The zone of the domain itself, unless every expected name lies in one below it. */
  private @Nullable DnsHost dnsHost(List<Observation> seen) {
    Zone zone =
        seen.stream()
            .map(Observation::zone)
            .filter(each -> each.apex().covers(domain.toString()))
            .max(Comparator.comparingInt(each -> each.apex().labelCount()))
            .orElse(seen.getFirst().zone());
    return zone.isMissing() ? null : zone.host();
  }

  private @Nullable Boolean displacesSite(List<Verdict> verdicts) {
    boolean displaces = false;
    boolean unknown = false;
    for (Verdict verdict : verdicts) {
      Item item = verdict.item();
      unknown |= item.purpose() == Purpose.ADDRESS && item.state() == State.UNKNOWN;
      if (verdict.leadsElsewhere()) {
        Report report = storedReport.apply(item.name());
        Site site = report.known(Site.class).orElse(null);
        unknown |= site == null;
        if (site != null
            && (site.state() == Site.State.LIVE || site.state() == Site.State.REDIRECTING)) {
          displaces = true;
          Report.Stale stale = report.stale().get("site");
          Instant asOf = stale == null ? report.checkedAt() : stale.asOf();
          findings.add(
              ConnectRules.DISPLACES_SITE.finding(item.name(), Words.date(asOf), site.summary()));
        }
      }
    }
    return (unknown && !displaces) ? null : displaces;
  }

  private @Nullable Instant cachedUntil(List<Verdict> verdicts) {
    long seconds = verdicts.stream().mapToLong(Verdict::cachedSeconds).max().orElse(0);
    if (seconds == 0) {
      return null;
    }
    Instant until = now.plusSeconds(seconds);
    findings.add(
        ConnectRules.CACHED.finding(
            domain, Words.count(Math.ceilDiv(seconds, 60), "minute"), until));
    return until;
  }
}
