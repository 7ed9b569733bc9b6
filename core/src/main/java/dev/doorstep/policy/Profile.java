package dev.doorstep.policy;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Ascii;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * The settings of one bot. Each is described in {@code defaults.toml}, under the same name. A
 * duration or a budget of zero means that there is no such limit.
 */
public record Profile(
    String name,
    String family,
    Kind kind,
    String description,
    Set<String> sections,
    int domainsWithoutContact,
    Dns dns,
    Fetching fetch,
    Site site,
    Revisit revisit,
    Website website,
    Budget budget,
    Requests requests,
    Proof proof,
    Rdap rdap,
    Keep keep) {

  /** What a profile is for. */
  public enum Kind {
    REPORT("reports on domains"),
    CONNECTION("diagnoses connections"),
    PROOF("checks proofs of ownership");

    private final String job;

    Kind(String job) {
      this.job = job;
    }
  }

  /** The {@code [dns]} table. {@code rate} is infinite where the file says "unlimited". */
  public record Dns(List<String> resolvers, double rate, boolean followReferences) {}

  /** The {@code [fetch]} table. */
  public record Fetching(
      Set<Integer> ports,
      Duration timeout,
      int maxBytes,
      int maxRedirects,
      int connectionsPerNetwork,
      int hostsPerRegistrableDomain) {}

  /** The {@code [site]} table. */
  public record Site(
      boolean obeyRobots,
      boolean oneTimeLimit,
      boolean bareHandshake,
      boolean forSaleRecord,
      boolean skipMailboxProviders) {}

  /** The {@code [revisit]} table. */
  public record Revisit(
      Duration every,
      int jitterPercent,
      Duration afterError,
      Duration afterNoAnswer,
      Duration secondLook) {
    /** The interval with all the jitter taken off. */
    public Duration shortest() {
      return every.multipliedBy(100L - jitterPercent).dividedBy(100);
    }
  }

  /** The {@code [website]} table. */
  public record Website(
      boolean staged,
      Duration connectionEvery,
      Duration networkEvery,
      int connectionsPerVisit,
      Duration domainEvery,
      Duration filesAfter,
      Duration refreshEvery,
      Duration refreshGap,
      Duration withoutHttpsEvery) {}

  /** The {@code [budget]} table. */
  public record Budget(int perHour, int perDay, int per30Days) {}

  /** The {@code [requests]} table. */
  public record Requests(int perDomainPerHour, int perAccountPerHour, boolean onView) {}

  /** The {@code [proof]} table. */
  public record Proof(
      String metaName, String filePath, String txtLabel, Duration recheckEvery, Duration grace) {}

  /** The {@code [rdap]} table. */
  public record Rdap(Duration requestEvery, Duration pauseWithoutRetryAfter) {}

  /** The {@code [keep]} table. */
  public record Keep(
      boolean results, boolean pageDetails, Duration contacts, Duration history, Duration viewed) {}

  /** Whether keeping this profile's promises takes a memory of earlier checks. */
  public boolean hasLastingLimits() {
    return revisit.every().isPositive()
        || website.staged()
        || budget.perHour() + budget.perDay() + budget.per30Days() > 0
        || requests.perDomainPerHour() + requests.perAccountPerHour() > 0;
  }

  /**
   * Refuses to do another job than the profile's.
   *
   * @throws IllegalArgumentException naming both
   */
  public void requireKind(Kind wanted) {
    checkArgument(
        kind == wanted,
        "the %s profile %s, and this needs one that %s",
        name,
        kind.job,
        wanted.job);
  }

  /**
   * Refuses to check so many domains without saying who is checking.
   *
   * @throws IllegalArgumentException with what to do about it
   */
  public void requireContact(Identity identity, long domains) {
    checkArgument(
        identity.hasContact() || domainsWithoutContact < 0 || domains <= domainsWithoutContact,
        "the %s profile needs a contact%s, so that a site's owner can reach you: give a URL or an"
            + " email address with --contact",
        name,
        domainsWithoutContact == 0 ? "" : " for more than " + domainsWithoutContact + " domains");
  }

  /** This profile with only those of its sections that {@code kept} accepts. */
  public Profile narrowed(Predicate<String> kept) {
    return with(sections.stream().filter(kept).collect(Collectors.toUnmodifiableSet()), dns);
  }

  public Profile withResolvers(List<String> resolvers) {
    return with(sections, new Dns(List.copyOf(resolvers), dns.rate, dns.followReferences));
  }

  public Profile withRate(double domainsPerSecond) {
    return with(sections, new Dns(dns.resolvers, domainsPerSecond, dns.followReferences));
  }

  private Profile with(Set<String> newSections, Dns newDns) {
    return new Profile(
        name,
        family,
        kind,
        description,
        newSections,
        domainsWithoutContact,
        newDns,
        fetch,
        site,
        revisit,
        website,
        budget,
        requests,
        proof,
        rdap,
        keep);
  }

  /**
   * Reads a number of domains a second, or "unlimited".
   *
   * @throws IllegalArgumentException if it is neither
   */
  public static double parseRate(String text) {
    if (Ascii.equalsIgnoreCase(text, "unlimited")) {
      return Double.POSITIVE_INFINITY;
    }
    double rate = text.matches("[0-9]{1,9}(\\.[0-9]{1,6})?") ? Double.parseDouble(text) : 0;
    checkArgument(rate > 0, "'%s' is not a rate: give domains a second, or \"unlimited\"", text);
    return rate;
  }
}
