package dev.doorstep.caa;

import dev.doorstep.check.Details;
import dev.doorstep.check.Tracked;
import dev.doorstep.check.Words;
import dev.doorstep.name.DomainName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The {@code caa} section.
 *
 * @param foundAt the checked name, or the nearest above it that has CAA records
 * @param issue the issuers' domains; empty if none is named
 * @param issuewild the same for wildcard certificates, where it replaces {@code issue}
 * @param restricted whether any authority is kept from issuing ordinary certificates
 * @param forbidden whether an unknown critical tag keeps even the named ones from issuing
 */
public record Caa(
    @Nullable DomainName foundAt,
    @Tracked List<String> issue,
    @Tracked List<String> issuewild,
    List<String> iodef,
    boolean restricted,
    boolean forbidden,
    List<String> records)
    implements Details {

  /** Whether the authority with this issuer domain may issue a certificate that is no wildcard. */
  public boolean permits(DomainName issuer) {
    return !forbidden && (!restricted || issue.contains(issuer.toString()));
  }

  @Override
  public String summary() {
    if (foundAt == null) {
      return "no record: any authority may issue";
    }
    String named = issue.isEmpty() || forbidden ? "no authority" : Words.few(issue, 4);
    String who = restricted ? named : "any authority";
    return who + " may issue, says " + foundAt;
  }
}
