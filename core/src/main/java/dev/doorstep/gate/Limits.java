package dev.doorstep.gate;

import dev.doorstep.gate.Claim.Reach;
import dev.doorstep.name.DomainName;
import dev.doorstep.policy.Profile;
import dev.doorstep.policy.Step;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A profile's limits, as claims on the ledger. A limit that is switched off gives no claim. */
public final class Limits {
  /** Long enough to store a result, and too short to hold up a scan that resumes after a kill. */
  private static final Duration WHILE_CHECKING = Duration.ofSeconds(3);

  /** How many second looks a domain gets, at most, in one interval between checks. */
  public static final int SECOND_LOOKS = 3;

  private final Profile profile;
  private final String node;

  Limits(Profile profile, String node) {
    this.profile = profile;
    this.node = node;
  }

  /** What starting a step for a domain takes: its share of the budgets, and the domain's turn. */
  public List<Claim> toStart(Step step, DomainName domain) {
    if (!profile.hasLastingLimits()) {
      return List.of();
    }
    List<Claim> claims = new ArrayList<>(active(domainTurn(step, domain)));
    claims.addAll(budgets(step));
    return claims;
  }

  /** The budgets that all domains share. */
  public List<Claim> budgets(Step step) {
    Profile.Budget budget = profile.budget();
    String prefix = profile.family() + "/" + step + "/";
    return active(
        new Claim(prefix + "hour", budget.perHour(), Duration.ofHours(1), Reach.ALL),
        new Claim(prefix + "day", budget.perDay(), Duration.ofDays(1), Reach.ALL),
        new Claim(prefix + "month", budget.per30Days(), Duration.ofDays(30), Reach.ALL));
  }

  /**
   * DNS is rationed by its schedule, and claimed only so that two processes do not do it at once. A
   * step that connects keeps the domain reserved for the whole interval, result or no result.
   */
  public Claim domainTurn(Step step, DomainName domain) {

    Duration window;
    if (step == Step.DNS) {
      window = WHILE_CHECKING;
    } else if (step == Step.WEB && profile.website().staged()) {
      window = profile.website().domainEvery();
    } else {
      window = profile.revisit().shortest();
    }
    return new Claim(profile.family() + "/" + step + "/domain/" + domain, 1, window, Reach.DOMAIN);
  }

  /** What a second look takes: all that a check does, and one of the domain's few looks. */
  public List<Claim> toLookAgain(DomainName domain) {
    String key = profile.family() + "/second-look/" + domain;
    Claim look = new Claim(key, SECOND_LOOKS, profile.revisit().every(), Reach.DOMAIN);
    return Stream.concat(toStart(Step.DNS, domain).stream(), active(look).stream()).toList();
  }

  Claim nodeTurn() {
    return new Claim("website/node/" + node, 1, profile.website().connectionEvery(), Reach.ALL);
  }

  Claim networkTurn(String network) {
    return new Claim("website/network/" + network, 1, profile.website().networkEvery(), Reach.LANE);
  }

  /** Stands while a request is under way, and is then cut to the pause between requests. */
  Claim registryTurn(String server) {
    Duration longest = profile.fetch().timeout().plus(profile.rdap().requestEvery());
    return new Claim("rdap/turn/" + server, 1, longest, Reach.LANE);
  }

  /** Is only ever held, by the server's Retry-After; reserving it takes no time. */
  Claim registryPause(String server) {
    return new Claim("rdap/pause/" + server, 1, Duration.ZERO, Reach.LANE);
  }

  static List<Claim> active(Claim... claims) {
    return Stream.of(claims).filter(c -> c.limit() > 0 && c.window().isPositive()).toList();
  }
}
