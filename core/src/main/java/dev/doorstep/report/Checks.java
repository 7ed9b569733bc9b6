package dev.doorstep.report;

import dev.doorstep.address.AddressCheck;
import dev.doorstep.bimi.BimiCheck;
import dev.doorstep.caa.CaaCheck;
import dev.doorstep.check.Check;
import dev.doorstep.dane.DaneCheck;
import dev.doorstep.dkim.DkimCheck;
import dev.doorstep.dkim.Selectors;
import dev.doorstep.dmarc.DmarcCheck;
import dev.doorstep.dnssec.DnssecCheck;
import dev.doorstep.mtasts.MtaStsCheck;
import dev.doorstep.mx.MxCheck;
import dev.doorstep.policy.Profile;
import dev.doorstep.policy.Step;
import dev.doorstep.rdap.RegistrationCheck;
import dev.doorstep.robots.RobotsCheck;
import dev.doorstep.securitytxt.SecurityTxtCheck;
import dev.doorstep.site.Parking;
import dev.doorstep.site.SiteCheck;
import dev.doorstep.spf.SpfCheck;
import dev.doorstep.tls.TlsCheck;
import dev.doorstep.tlsrpt.TlsRptCheck;
import java.nio.file.Path;
import java.security.cert.X509Certificate;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The checks, in the order of the report. A new check needs only a line here. */
public final class Checks {
  /** For whatever reads, judges or shows observations without making any. */
  public static final Checks STANDARD =
      new Checks(List.of(), Parking.builtIn(), null, Selectors.NONE);

  private final List<Check<?, ?>> all;
  private final Map<String, Check<?, ?>> byName = new LinkedHashMap<>();

  /**
   * @param extraRoots trusted for mark certificates
   * @param rdapBootstrapCache where IANA's list of RDAP servers is kept; null for memory only
   */
  public Checks(
      List<X509Certificate> extraRoots,
      Parking parking,
      @Nullable Path rdapBootstrapCache,
      Selectors dkimSelectors) {
    all =
        List.of(
            new AddressCheck(),
            new MxCheck(),
            new SpfCheck(),
            new DkimCheck(dkimSelectors),
            new DmarcCheck(),
            new MtaStsCheck(),
            new TlsRptCheck(),
            new BimiCheck(extraRoots),
            new DnssecCheck(),
            new DaneCheck(),
            new CaaCheck(),
            new SiteCheck(parking),
            new RobotsCheck(),
            new SecurityTxtCheck(),
            new TlsCheck(), // after the others, whose connection it can use
            new RegistrationCheck(rdapBootstrapCache));
    all.forEach(check -> byName.put(check.name(), check));
  }

  public List<Check<?, ?>> all() {
    return all;
  }

  public List<String> names() {
    return List.copyOf(byName.keySet());
  }

  /**
   * Finds a check by its section's key.
   *
   * @throws IllegalArgumentException if there is none
   */
  public Check<?, ?> named(String name) {
    Check<?, ?> check = byName.get(name);
    if (check == null) {
      throw new IllegalArgumentException(
          "there is no section '" + name + "'; there are " + String.join(", ", names()));
    }
    return check;
  }

  /** The checks of a step that a profile shows, and those that they need. */
  public List<Check<?, ?>> observedBy(Profile profile, Step step) {
    Set<String> wanted = new HashSet<>(profile.sections());
    profile.sections().forEach(name -> wanted.addAll(named(name).needs()));
    return all.stream()
        .filter(check -> check.step() == step && wanted.contains(check.name()))
        .toList();
  }
}
