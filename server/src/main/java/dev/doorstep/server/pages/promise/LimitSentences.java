package dev.doorstep.server.pages.promise;

import static dev.doorstep.check.Words.count;
import static dev.doorstep.policy.Durations.inWords;
import static java.util.stream.Collectors.joining;

import dev.doorstep.gate.Limits;
import dev.doorstep.policy.Profile;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** A profile's limits, as the gate's {@code Limits} and the engine's {@code Schedule} hold them. */
final class LimitSentences {
  private final Reach reach;
  private final Profile profile;
  private final List<String> sentences = new ArrayList<>();

  private LimitSentences(Reach reach) {
    this.reach = reach;
    this.profile = reach.profile();
  }

  static List<String> of(Reach reach) {
    LimitSentences limits = new LimitSentences(reach);
    limits.revisits();
    limits.volume();
    if (reach.visitsInStages()) {
      limits.websitePacing();
      limits.websiteStages();
    }
    if (reach.connects()) {
      limits.connections();
    }
    if (reach.asksRegistry()) {
      limits.registries();
    }
    return limits.sentences;
  }

  /** As the gate's {@code Admission} holds them. */
  static List<String> onRequests(Profile profile) {
    List<String> sentences = new ArrayList<>();
    Profile.Requests requests = profile.requests();
    if (requests.perDomainPerHour() > 0) {
      sentences.add(
          "At most %s an hour can be asked for one domain."
              .formatted(count(requests.perDomainPerHour(), "check")));
    }
    if (requests.perAccountPerHour() > 0 && profile.kind() == Profile.Kind.PROOF) {
      sentences.add(
          "One account can ask for at most %s an hour."
              .formatted(count(requests.perAccountPerHour(), "check")));
    }
    if (profile.kind() != Profile.Kind.CONNECTION) {
      sentences.add(
          "Checks that are asked for through this server reach at most %s an hour under one domain."
              .formatted(count(profile.fetch().hostsPerRegistrableDomain(), "host")));
    }
    return sentences;
  }

  static List<String> onConnections(Profile profile) {
    Profile.Fetching fetch = profile.fetch();
    List<String> sentences = new ArrayList<>();
    sentences.add(
        "Connections go only to port %s, and this node has at most %s open to one /24 or /48."
            .formatted(
                fetch.ports().stream().sorted().map(String::valueOf).collect(joining(" or ")),
                count(fetch.connectionsPerNetwork(), "connection")));
    sentences.add(
        "A fetch follows at most %s, and is given up after %s."
            .formatted(count(fetch.maxRedirects(), "redirect"), inWords(fetch.timeout())));
    return sentences;
  }

  private void revisits() {
    Profile.Revisit revisit = profile.revisit();
    if (!revisit.every().isPositive()) {
      sentences.add("There is no least time between two checks of a domain.");
      return;
    }
    sentences.add(
        "After a check, a domain%s left alone for %s%s."
            .formatted(
                reach.visitsInStages() ? "'s DNS and mail files are" : " is",
                inWords(revisit.every()),
                revisit.jitterPercent() == 0
                    ? ""
                    : ", give or take " + revisit.jitterPercent() + "%"));
    sayIfSet(
        revisit.afterError(),
        "If a DNS question or a mail file fails, the check is repeated once, after %s.");
    sayIfSet(
        revisit.secondLook(),
        "If the operator gets alerts about a domain, and its records or an SPF record that it"
            + " includes have changed, its DNS may be asked again in between, at most "
            + Limits.SECOND_LOOKS
            + " times, to confirm the change after %s. Nothing is fetched then.");
    if (reach.visitsWebsite()) {
      sayIfSet(
          revisit.afterNoAnswer(),
          "A website that does not answer may be tried again after %s, then twice as long each"
              + " time, up to the usual interval.");
    }
  }

  private void volume() {
    double rate = profile.dns().rate();
    sentences.add(
        Double.isInfinite(rate)
            ? "There is no limit on the number of domains that this node starts in a second."
            : "This node starts on at most %s %s a second."
                .formatted(
                    BigDecimal.valueOf(rate).stripTrailingZeros().toPlainString(),
                    rate == 1 ? "domain" : "domains"));
    budget(profile.budget().perHour(), "60 minutes");
    budget(profile.budget().perDay(), "24 hours");
    budget(profile.budget().per30Days(), "30 days");
    sentences.addAll(onRequests(profile));
    if (profile.domainsWithoutContact() > 0) {
      sentences.add(
          "It checks at most %s in one run unless its User-Agent names a contact."
              .formatted(count(profile.domainsWithoutContact(), "domain")));
    }
  }

  private void budget(int checks, String window) {
    if (checks > 0) {
      sentences.add(
          "Across all domains and nodes, any %s hold at most %s."
              .formatted(window, count(checks, "check")));
    }
  }

  private void websitePacing() {
    Profile.Website website = profile.website();
    sayIfSet(website.domainEvery(), "A website gets at most one visit in %s.");
    sayIfSet(website.connectionEvery(), "This node opens at most one website connection in %s.");
    sayIfSet(
        website.networkEvery(),
        "An IPv4 /24 or IPv6 /48 gets at most one website visit in %s, from all nodes together,"
            + " however many domains share it. A redirect into another network counts as a visit"
            + " there, and is not followed unless that network's turn has come.");
    sentences.add(
        "A visit opens at most %s.".formatted(count(website.connectionsPerVisit(), "connection")));
  }

  private void websiteStages() {
    Profile.Website website = profile.website();
    boolean readsFiles = reach.readsRobots() || reach.readsSecurityTxt() || reach.readsHomePage();
    if (readsFiles) {
      sayIfSet(
          website.filesAfter(), "The first request comes at least %s after the first handshake.");
      sentences.add(
          "Files are read again after %s%s."
              .formatted(
                  inWords(website.refreshEvery()),
                  reach.readsSecurityTxt()
                      ? "; a security.txt that has an Expires date, after that date instead"
                      : ""));
    }
    sentences.add("The handshake is repeated when the certificate expires.");
    sayIfSet(
        website.refreshGap(),
        readsFiles
            ? "Once the files have been read, visits are at least %s apart."
            : "Visits to a site with a valid certificate are at least %s apart.");
    sayIfSet(
        website.withoutHttpsEvery(),
        "A domain with no working HTTPS site, or an invalid certificate, is tried again after %s;"
            + " sooner only if the attempt failed on our side or in DNS.");
  }

  private void connections() {
    Profile.Fetching fetch = profile.fetch();
    sentences.addAll(onConnections(profile));
    if (reach.readsHomePage() && fetch.ports().size() > 1) {
      sentences.add(
          profile.site().oneTimeLimit()
              ? "The home page's attempts over HTTPS and HTTP share that time."
              : "The home page's attempts over HTTPS and HTTP have that time each.");
    }
    String bytes = count(fetch.maxBytes(), "byte");
    if (reach.readsHomePage() || reach.readsRobots() || reach.readsSecurityTxt()) {
      sentences.add("At most " + bytes + " are read of a website's page or file.");
    }
    if (reach.readsBimi()) {
      sentences.add("At most " + bytes + " are read of a BIMI logo or certificate.");
    }
  }

  private void registries() {
    sayIfSet(
        profile.rdap().requestEvery(),
        "A registry's server gets one request at a time, %s or more after its last answer.");
    sentences.add("A registry's Retry-After holds back every request to it.");
    sayIfSet(
        profile.rdap().pauseWithoutRetryAfter(),
        "One that answers 429 without a Retry-After is left alone for %s.");
  }

  /** A duration of zero switches its limit off, and then nothing is promised. */
  private void sayIfSet(Duration limit, String sentence) {
    if (limit.isPositive()) {
      sentences.add(sentence.formatted(inWords(limit)));
    }
  }
}
