package dev.doorstep.gate;

import dev.doorstep.fault.LimitException;
import dev.doorstep.gate.Claim.Reach;
import dev.doorstep.name.DomainName;
import dev.doorstep.policy.Profile;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The limits on what others may ask for: so often for a domain, for an account, and under a domain.
 */
final class Admission {
  private static final Duration HOUR = Duration.ofHours(1);

  private final Profile profile;
  private final Ledger ledger;

  Admission(Profile profile, Ledger ledger) {
    this.profile = profile;
    this.ledger = ledger;
  }

  void admit(DomainName domain, @Nullable String account, Instant now) {
    Profile.Requests limits = profile.requests();
    String prefix = profile.family() + "/requests/";
    Claim ofDomain =
        new Claim(prefix + "domain/" + domain, limits.perDomainPerHour(), HOUR, Reach.DOMAIN);
    Claim ofAccount =
        new Claim(
            prefix + "account/" + account,
            account == null ? 0 : limits.perAccountPerHour(),
            HOUR,
            Reach.LANE);
    List<Claim> claims = Limits.active(ofDomain, ofAccount);
    Deferral refusal = claims.isEmpty() ? null : ledger.reserve(claims, now).orElse(null);
    if (refusal != null) {
      String whose = refusal.claim().equals(ofDomain) ? domain.toString() : "one account";
      throw refused("at most %d requests an hour are taken for " + whose, refusal, now);
    }
    if (profile.kind() != Profile.Kind.CONNECTION) { // which asks DNS alone, and reaches no host
      DomainName registrable = domain.registrable().orElse(domain);
      refusal = countHost(domain, registrable, now).orElse(null);
      if (refusal != null) {
        ledger.release(claims, now);
        throw refused("at most %d hosts an hour are checked under " + registrable, refusal, now);
      }
    }
  }

  /** A host takes one place under its registrable domain, until an hour after its last request. */
  private Optional<Deferral> countHost(DomainName host, DomainName registrable, Instant now) {
    Claim counted = new Claim("asked/host/" + host, 1, HOUR, Reach.DOMAIN);
    int hosts = profile.fetch().hostsPerRegistrableDomain();
    // Anyone can view a page, so views must not be able to take every place from the owner.
    int places = profile.requests().onView() ? Math.ceilDiv(hosts, 2) : hosts;
    Claim place = new Claim("asked/under/" + registrable, places, HOUR, Reach.LANE);
    Optional<Deferral> refusal = ledger.reserve(List.of(counted, place), now);
    Deferral earlier = refusal.flatMap(_ -> ledger.obstacle(List.of(counted), now)).orElse(null);
    if (earlier == null) {
      return refusal;
    }
    // The new place is taken before the old is given up, so that a race can only count too many.
    var _ =
        ledger.reserve(List.of(new Claim(place.key(), Integer.MAX_VALUE, HOUR, Reach.LANE)), now);
    ledger.hold(counted.key(), now.plus(HOUR));
    ledger.release(List.of(place), earlier.until().minus(HOUR));
    return Optional.empty();
  }

  private static LimitException refused(String limit, Deferral refusal, Instant now) {
    return new LimitException(
        limit.formatted(refusal.claim().limit()), Duration.between(now, refusal.until()));
  }
}
