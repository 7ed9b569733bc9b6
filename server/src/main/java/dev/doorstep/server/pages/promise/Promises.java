package dev.doorstep.server.pages.promise;

import static dev.doorstep.policy.Durations.inWords;

import dev.doorstep.policy.Profile;
import java.util.ArrayList;
import java.util.List;

/**
 * What one profile requests, within which limits, and what it keeps. A setting that has no effect
 * under the profile gets no sentence. A path or a name stands between backticks.
 */
public record Promises(
    Profile profile, List<String> requests, List<String> limits, List<String> kept) {

  public static Promises of(Profile profile) {
    Reach reach = new Reach(profile);
    return switch (profile.kind()) {
      case REPORT ->
          new Promises(profile, RequestSentences.of(reach), LimitSentences.of(reach), kept(reach));
      case CONNECTION -> OnRequestSentences.ofConnections(profile);
      case PROOF -> OnRequestSentences.ofProofs(profile);
    };
  }

  /** Whether the profile makes the scheduled visits that the website switch governs. */
  public static boolean hasWebsiteCheck(Profile profile) {
    return new Reach(profile).visitsInStages();
  }

  /** Whether each check includes the website, which the switch does not govern. */
  public static boolean alwaysVisitsWebsite(Profile profile) {
    Reach reach = new Reach(profile);
    return reach.visitsWebsite() && !reach.visitsInStages();
  }

  private static List<String> kept(Reach reach) {
    Profile.Keep keep = reach.profile().keep();
    List<String> kept = new ArrayList<>();
    if (keep.results()) {
      kept.add("The latest result for each domain: the records that were read, and the verdicts.");
      if (reach.readsHomePage()) {
        kept.add(
            "Of the home page: its status, redirects, type, size"
                + (keep.pageDetails() ? ", title and language." : " and title."));
      }
      if (reach.readsCertificate()) {
        kept.add(
            keep.pageDetails()
                ? "Of the certificate: its issuer, names, dates and fingerprint, and the TLS"
                    + " version."
                : "Of the certificate: only whether it was valid, and if not, why.");
      }
      if (reach.readsSecurityTxt()) {
        kept.add("Of security.txt: its fields, such as its contacts and its date of expiry.");
      }
      if (reach.asksRegistry()) {
        kept.add("Of the registration: the registrar, dates and statuses, and no personal data.");
      }
      kept.add(
          keep.history().isPositive()
              ? "What has changed in a result, for " + inWords(keep.history()) + "."
              : "No history of changes.");
      if (reach.profile().requests().onView()) {
        kept.add(
            "A result that only a view of its page asked for is deleted "
                + inWords(keep.viewed())
                + " after its last check.");
      }
    } else {
      kept.add("No results.");
    }
    if (reach.connects()) {
      kept.add(contactsKept(reach.profile()));
    }
    return kept;
  }

  static String contactsKept(Profile profile) {
    return profile.keep().contacts().isPositive()
        ? "The time, address, host and path of each connection, for %s, to answer complaints."
            .formatted(inWords(profile.keep().contacts()))
        : "No log of connections.";
  }
}
