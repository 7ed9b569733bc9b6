package dev.doorstep.server.pages.promise;

import static dev.doorstep.check.Words.count;
import static dev.doorstep.policy.Durations.inWords;

import dev.doorstep.policy.Profile;
import java.util.ArrayList;
import java.util.List;

/** What a profile that diagnoses connections, or one that checks proofs, requests and keeps. */
final class OnRequestSentences {
  private OnRequestSentences() {}

  static Promises ofConnections(Profile profile) {
    return new Promises(
        profile,
        List.of(
            "When a customer asks why their domain does not connect: DNS questions for the names"
                + " that the platform expects, their addresses and aliases, NS and CAA. If a record"
                + " is not right, also the name with its zone typed twice, and a wildcard that"
                + " could explain an answer. "
                + RequestSentences.whereQuestionsGo(profile),
            "Nothing is asked of the domain's website."),
        LimitSentences.onRequests(profile),
        List.of("Nothing."));
  }

  static Promises ofProofs(Profile profile) {
    Profile.Proof proof = profile.proof();
    List<String> limits = new ArrayList<>(LimitSentences.onRequests(profile));
    limits.add(
        "A verified proof is checked again about every %s, with one page for each domain. One that has gone is looked for once more after %s."
            .formatted(inWords(proof.recheckEvery()), inWords(proof.grace())));
    limits.addAll(LimitSentences.onConnections(profile));
    limits.add("At most " + count(profile.fetch().maxBytes(), "byte") + " are read of a page.");
    return new Promises(
        profile,
        List.of(
            "When someone says that a domain is theirs and asks for a check: one page over HTTPS, `/` or `%s`, or the TXT records at `%s`. robots.txt does not stop this request."
                .formatted(proof.filePath(), proof.txtLabel()),
            "A redirect is followed only to the domain itself or its `www`.",
            "DNS questions for those names. " + RequestSentences.whereQuestionsGo(profile)),
        limits,
        List.of(
            "For each proof: the account, the domain, its state, and whether its token was found."
                + " Nothing of the page.",
            Promises.contactsKept(profile)));
  }
}
