package dev.doorstep.server.pages.promise;

import static com.google.common.collect.ImmutableSet.toImmutableSet;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Lists;
import dev.doorstep.Profiles;
import dev.doorstep.check.Check;
import dev.doorstep.policy.Profile;
import dev.doorstep.policy.Step;
import java.util.ArrayList;
import java.util.List;

/** Everything that a profile asks of a stranger, in the order in which it is asked. */
final class RequestSentences {
  /** Any other may be a private address, or a URL that holds the operator's account. */
  private static final ImmutableSet<String> WELL_KNOWN_RESOLVERS =
      Profiles.builtIn().stream()
          .flatMap(name -> Profiles.load(name).dns().resolvers().stream())
          .collect(toImmutableSet());

  private static final ImmutableSet<String> DESCRIBED_WEBSITE_CHECKS =
      ImmutableSet.of("site", "robots", "security_txt", "tls");

  private final Reach reach;
  private final Profile profile;
  private final List<String> sentences = new ArrayList<>();

  private RequestSentences(Reach reach) {
    this.reach = reach;
    this.profile = reach.profile();
  }

  static List<String> of(Reach reach) {
    RequestSentences requests = new RequestSentences(reach);
    requests.dns();
    requests.mailFiles();
    requests.website();
    if (reach.asksRegistry()) {
      requests.sentences.add(
          "The domain's registration, from its registry's RDAP service, and IANA's list of those"
              + " services.");
    }
    return requests.sentences;
  }

  private void dns() {
    List<String> titles = Lists.transform(reach.checks(Step.DNS), Check::title);
    if (profile.requests().onView()) {
      sentences.add(
          "A check is made in the background after someone has viewed the domain's page here.");
    }
    sentences.add(
        "DNS questions%s. %s"
            .formatted(
                titles.isEmpty() ? "" : " for these checks: " + String.join(", ", titles),
                whereQuestionsGo(profile)));
    if (reach.observes("spf") || reach.observes("dmarc")) {
      sentences.add(
          profile.dns().followReferences()
              ? "The DNS records that an SPF or DMARC record refers to, in other domains too."
              : "No DNS record that an SPF or DMARC record merely refers to.");
    }
    if (reach.observes("dkim")) {
      sentences.add(
          "The DKIM key at `<selector>._domainkey`, only for selectors that the operator has been"
              + " given for the domain. No selector is guessed.");
    }
    if (reach.readsHomePage() && profile.site().forSaleRecord()) {
      sentences.add("The `_for-sale` TXT record, which says whether a domain is for sale.");
    }
  }

  static String whereQuestionsGo(Profile profile) {
    List<String> resolvers = profile.dns().resolvers();
    return "They go to %s, never straight to your nameservers."
        .formatted(
            !resolvers.isEmpty() && WELL_KNOWN_RESOLVERS.containsAll(resolvers)
                ? "public resolvers (" + String.join(", ", resolvers) + ")"
                : "a recursive resolver");
  }

  private void mailFiles() {
    if (reach.readsMtaSts()) {
      sentences.add(
          "`/.well-known/mta-sts.txt` from the domain's `mta-sts` host, only if its DNS announces"
              + " a policy. At most 64 KiB are read, and no redirect is followed.");
    }
    if (reach.readsBimi()) {
      sentences.add("The logo and the certificate that a BIMI record points to, if there is one.");
    }
  }

  private void website() {
    if (!reach.visitsWebsite()) {
      sentences.add("Nothing is asked of the domain's website.");
      return;
    }
    boolean staged = reach.visitsInStages();
    if (staged) {
      sentences.add(
          "On the first visit to the website, one TLS handshake on port 443, to see the"
              + " certificate. No request is sent.");
    } else if (reach.readsCertificate() && profile.site().bareHandshake()) {
      sentences.add("One TLS handshake on port 443, unless a request has shown the certificate.");
    }
    if (reach.readsRobots()) {
      sentences.add(
          (staged ? "On a later visit, and only if the certificate was valid, " : "")
              + "`/robots.txt`."
              + (reach.obeysRobots()
                  ? " Every visit for a page or a file reads it again first, and requests nothing"
                      + " that it forbids. If it cannot be read (a 429, a server error, no"
                      + " answer), everything counts as forbidden."
                  : " It is only reported on."));
    }
    String disregard = profile.site().obeyRobots() ? "" : " robots.txt does not stop this request.";
    if (reach.readsHomePage()) {
      sentences.add("The home page, `/`, " + schemes() + "." + disregard);
    }
    if (reach.readsSecurityTxt()) {
      sentences.add(
          "`/.well-known/security.txt`"
              + (staged
                  ? ", likewise on a later visit."
                  : ", and `/security.txt` if that is missing.")
              + disregard);
    }
    reach.checks(Step.WEB).stream()
        .filter(check -> !DESCRIBED_WEBSITE_CHECKS.contains(check.name()))
        .forEach(check -> sentences.add("What the " + check.title() + " check needs."));
    sentences.add("No other path of the website, unless one of these redirects to it.");
  }

  private String schemes() {
    if (!reach.hasHttps()) {
      return "over HTTP";
    }
    return profile.fetch().ports().contains(80)
        ? "over HTTPS, and over HTTP only if that gives no answer"
        : "over HTTPS";
  }
}
