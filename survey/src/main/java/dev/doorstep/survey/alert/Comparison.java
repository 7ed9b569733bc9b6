package dev.doorstep.survey.alert;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.doorstep.address.Addresses;
import dev.doorstep.caa.Caa;
import dev.doorstep.check.Details;
import dev.doorstep.check.Finding;
import dev.doorstep.check.Section;
import dev.doorstep.check.Status;
import dev.doorstep.dane.Dane;
import dev.doorstep.dkim.Dkim;
import dev.doorstep.dmarc.Dmarc;
import dev.doorstep.dnssec.Dnssec;
import dev.doorstep.mtasts.MtaSts;
import dev.doorstep.mx.Mx;
import dev.doorstep.rdap.Registration;
import dev.doorstep.robots.Robots;
import dev.doorstep.securitytxt.SecurityTxt;
import dev.doorstep.site.Site;
import dev.doorstep.spf.Spf;
import dev.doorstep.store.Alert.Kind;
import dev.doorstep.store.AlertBook.Fact;
import dev.doorstep.tls.Tls;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides whether the way from one sighting of a section to another is worth an alert. Pure. */
record Comparison(String section, Sighting before, Sighting now) {
  /** Resolvers go on serving an include's old text for its TTL, which is seldom longer. */
  private static final Duration STALE_INCLUDES = Duration.ofHours(6);

  private static final Duration FOR_GOOD = Duration.ofDays(730);

  Optional<Concern> concern() {
    if (!before.knows(section) || !now.knows(section)) {
      return Optional.empty();
    }
    Section<?> old = before.section(section);
    Section<?> fresh = now.section(section);
    boolean broke = fresh.status() == Status.INVALID && old.status() != Status.INVALID;
    return Optional.ofNullable(
        switch (requireNonNull(fresh.details())) {
          case Tls tls -> broke ? change(Kind.CERTIFICATE_INVALID) : expiry(tls);
          case Registration registration -> expiry(registration);
          case Site site -> died(site) ? change(Kind.SITE_DIED) : null;
          case Robots _, SecurityTxt _ -> null;
          case Addresses addresses -> nameservers(addresses);
          case Details _ when broke -> change(Kind.RECORD_INVALID);
          case Mx mx -> mailHosts(mx);
          default -> isWeaker(old, fresh) ? change(Kind.POLICY_WEAKENED) : null;
        });
  }

  private boolean died(Site site) {
    return isUp(old(Site.class)) && site.state() != null && !isUp(site);
  }

  private static boolean isUp(Site site) {
    return site.state() == Site.State.LIVE || site.state() == Site.State.REDIRECTING;
  }

  private @Nullable Concern nameservers(Addresses addresses) {
    if (before.domainIsGone()) {
      return null;
    }
    return now.domainIsGone()
        ? change(Kind.DOMAIN_GONE)
        : hosts(Kind.NS_CHANGED, old(Addresses.class).ns(), addresses.ns());
  }

  private @Nullable Concern mailHosts(Mx mx) {
    return before.domainIsGone() ? null : hosts(Kind.MX_CHANGED, words(old(Mx.class)), words(mx));
  }

  private static List<String> words(Mx mx) {
    return Lists.transform(mx.hosts(), host -> host.preference() + " " + host.host());
  }

  private @Nullable Concern hosts(Kind kind, List<String> old, List<String> fresh) {
    if (Set.copyOf(old).equals(Set.copyOf(fresh))) {
      return null;
    }
    Fact fact = new Fact(kind + " " + fresh, Duration.ZERO);
    return new Concern(kind, section, fact, listed(old), listed(fresh), newFinding(), null);
  }

  private static String listed(List<String> hosts) {
    return hosts.isEmpty() ? "none" : String.join(", ", hosts);
  }

  private static boolean isWeaker(Section<?> old, Section<?> fresh) {
    return fresh.status() != Status.INVALID
        && (strength(fresh) < strength(old) || leavesGap(old, fresh));
  }

  /** DMARC can stop being enforced under the same policy, through pct or sp. */
  private static boolean leavesGap(Section<?> old, Section<?> fresh) {
    return old.details() instanceof Dmarc was
        && fresh.details() instanceof Dmarc is
        && Boolean.TRUE.equals(was.enforced())
        && Boolean.FALSE.equals(is.enforced());
  }

  /** How much a section protects, beside publishing nothing, which is zero. */
  private static int strength(Section<?> section) {
    if (section.status() != Status.VALID) {
      return 0;
    }
    return switch (requireNonNull(section.details())) {
      case Spf spf ->
          switch (spf.all()) {
            case FAIL -> 3;
            case SOFTFAIL -> 2;
            case PASS -> -1;
            case null, default -> 1;
          };
      case Dmarc dmarc ->
          switch (dmarc.policy()) {
            case REJECT -> 3;
            case QUARANTINE -> 2;
            case NONE -> 1;
            case null -> 0;
          };
      case MtaSts sts ->
          switch (sts.mode()) {
            case ENFORCE -> 2;
            case TESTING -> 1;
            case null, default -> 0;
          };
      case Caa caa -> caa.restricted() ? 1 : 0;
      case Dkim _, Dnssec _, Dane _ -> 1;
      default -> 0;
    };
  }

  private Concern change(Kind kind) {
    Include include = section.equals(Include.SECTION) ? Include.toBlame(before, now) : null;
    Fact fact =
        include == null
            ? new Fact(kind + " " + section + " " + published(), Duration.ZERO)
            : new Fact(kind + " include " + include.name(), STALE_INCLUDES);
    return new Concern(
        kind, section, fact, before.words(section), now.words(section), newFinding(), include);
  }

  /** The same under every profile, which SPF's summary is not: only some count its lookups. */
  private @Nullable String published() {
    Section<?> fresh = now.section(section);
    return fresh.details() instanceof Spf spf ? spf.record() : fresh.summary();
  }

  private @Nullable Concern expiry(Tls tls) {
    return expiry(Kind.CERTIFICATE_EXPIRING, tls.fingerprint());
  }

  private @Nullable Concern expiry(Registration registration) {
    return expiry(Kind.REGISTRATION_EXPIRING, registration.expires());
  }

  /**
   * Goes by the findings, and so by what was seen close to the date. A certificate that was read
   * months ago has most likely been renewed since.
   */
  private @Nullable Concern expiry(Kind kind, @Nullable Object what) {
    Set<String> codes = Set.of(section + ".expiring", section + ".expired");
    Fact fact = new Fact(kind + " " + what, FOR_GOOD);
    return findings(now)
        .filter(finding -> codes.contains(finding.code()))
        .findFirst()
        .map(
            finding ->
                new Concern(
                    kind, section, fact, before.words(section), now.words(section), finding, null))
        .orElse(null);
  }

  /** The worst finding that was not there before. */
  private @Nullable Finding newFinding() {
    List<Finding> old = findings(before).toList();
    return findings(now).filter(finding -> !old.contains(finding)).findFirst().orElse(null);
  }

  private Stream<Finding> findings(Sighting sighting) {
    return sighting.report().findings().stream()
        .filter(finding -> finding.code().startsWith(section + "."));
  }

  private <D extends Details> D old(Class<D> type) {
    return before.report().known(type).orElseThrow();
  }
}
