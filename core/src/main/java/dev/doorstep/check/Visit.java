package dev.doorstep.check;

import dev.doorstep.dns.Dns;
import dev.doorstep.dns.Question;
import dev.doorstep.dns.Signing;
import dev.doorstep.name.DomainName;
import dev.doorstep.policy.Identity;
import dev.doorstep.policy.Profile;
import dev.doorstep.web.Chain;
import dev.doorstep.web.Fetch;
import dev.doorstep.web.Reply;
import dev.doorstep.web.TimeLimit;
import dev.doorstep.web.Web;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Function;

/** What a check may use while it observes one domain. */
public interface Visit extends Dns {
  DomainName domain();

  Profile profile();

  Identity identity();

  Instant now();

  /** Whether the resolver validates DNSSEC, without which {@link Answer#secure} means nothing. */
  boolean resolverValidates();

  /** If a draft answers the question, whether the zone that it would change is signed now. */
  Optional<Signing> signingBehindDraft(Question<?> question);

  Web web();

  /** The one instance of a helper that the checks of this visit share. */
  <T> T shared(Class<T> type, Function<Visit, T> create);

  /** A fresh allowance for one fetch and its redirects. */
  default TimeLimit timeLimit() {
    return new TimeLimit(profile().fetch().timeout());
  }

  /** Sends a request, and follows its redirects as far as the profile allows. */
  default Chain follow(Fetch fetch) {
    TimeLimit limit = timeLimit();
    // A staged visit promises to ask for its two files and no other path.
    boolean pathIsFixed = profile().website().staged() && fetch.purpose().isOfWebsite();
    String path = fetch.url().encodedPath();
    return Chain.follow(
        fetch,
        profile().fetch().maxRedirects(),
        hop ->
            pathIsFixed && !(hop.url().encodedPath().equals(path) && hop.url().query() == null)
                ? new Reply.Failure(Reply.Cause.NOT_ALLOWED, hop.url().host())
                : web().get(hop, limit));
  }
}
