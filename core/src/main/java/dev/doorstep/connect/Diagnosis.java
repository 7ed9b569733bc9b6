package dev.doorstep.connect;

import dev.doorstep.check.Finding;
import dev.doorstep.name.DomainName;
import dev.doorstep.report.Json;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Whether a domain's DNS is as a platform expects, and if not, why.
 *
 * @param connected null if that could not be found out, which never means "not connected"
 * @param dnsHost where the domain's records are edited; null if it does not exist or opted out
 * @param displacesSite whether following the advice takes a working site off a name; null if that
 *     is not known, as when a name leads elsewhere and no check of its site is stored
 * @param cachedUntil when the last of the resolver's missing or wrong answers runs out
 * @param findings worst first
 */
public record Diagnosis(
    DomainName domain,
    Instant checkedAt,
    @Nullable Boolean connected,
    @Nullable DnsHost dnsHost,
    List<Item> items,
    @Nullable Boolean displacesSite,
    @Nullable Instant cachedUntil,
    List<Finding> findings) {

  /** What records are for. Those of one purpose at one name make one item. */
  public enum Purpose {
    /** CNAME, A and AAAA. */
    ADDRESS,
    TEXT,
    MAIL,
    /** CAA. */
    CERTIFICATE
  }

  /** How an item stands. */
  public enum State {
    RIGHT,
    MISSING,
    WRONG,
    UNKNOWN
  }

  /** Who serves a zone. {@code provider} is null if its nameservers are no known ones. */
  public record DnsHost(DomainName zone, @Nullable String provider, List<String> nameservers) {
    /** The company, or else what it can be recognised by. */
    public String words() {
      if (provider != null) {
        return provider;
      }
      return "the DNS host of "
          + zone
          + (nameservers.isEmpty() ? "" : " (" + nameservers.getFirst() + ")");
    }
  }

  /**
   * One purpose at one name.
   *
   * @param found the records that bear on it, each as its type and value
   * @param add what the customer should enter
   */
  public record Item(
      DomainName name, Purpose purpose, State state, List<String> found, List<FormEntry> add) {}

  /**
   * A record as the form of the zone's DNS host wants it.
   *
   * @param host the name without the zone; {@code @} or empty for the zone's own name
   * @param priority of an MX record
   */
  public record FormEntry(
      DomainName zone, String type, String host, String value, @Nullable Integer priority) {
    String words() {
      return "type %s, host %s, %svalue %s"
          .formatted(
              type,
              host.isEmpty() ? "left empty" : host,
              priority == null ? "" : "priority " + priority + ", ",
              value);
    }
  }

  /** True only if it is proved. */
  public boolean isConnected() {
    return Boolean.TRUE.equals(connected);
  }

  /** The diagnosis as one line of JSON. */
  public String toJson() {
    return Json.PUBLIC.writeValueAsString(this);
  }
}
