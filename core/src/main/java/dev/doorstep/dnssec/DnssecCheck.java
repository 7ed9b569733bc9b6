package dev.doorstep.dnssec;

import dev.doorstep.check.Assessment;
import dev.doorstep.check.Check;
import dev.doorstep.check.Gap;
import dev.doorstep.check.Outcome;
import dev.doorstep.check.Reason;
import dev.doorstep.check.Rule;
import dev.doorstep.check.Rules;
import dev.doorstep.check.Section;
import dev.doorstep.check.Status;
import dev.doorstep.check.Visit;
import dev.doorstep.dns.Answer;
import dev.doorstep.dns.Dns;
import dev.doorstep.dns.Question;
import dev.doorstep.dns.RecordType;
import dev.doorstep.dns.Signing;
import dev.doorstep.dnssec.Dnssec.State;
import dev.doorstep.mx.MailUse;
import dev.doorstep.name.DomainName;
import dev.doorstep.policy.Step;
import java.net.InetAddress;
import java.util.List;

/** Whether a name's answers, with every alias on the way, are signed and validate. */
public final class DnssecCheck extends Check<State, Dnssec> {
  /** The gap of every section that rests on the resolver's verdict, when it gives none. */
  public static final Gap NOT_VALIDATING =
      new Gap(Reason.RESOLVER_NOT_VALIDATING, "name one that does, such as --resolver 1.1.1.1");

  /** The same for a draft, when DNS has not told whether its zone is signed. */
  public static final Gap SIGNING_UNKNOWN = new Gap(Reason.DRAFT, "whether the zone is signed");

  private static final Gap SIGNED_LATER =
      new Gap(Reason.DRAFT, "the zone is signed, and a draft has no signatures to validate");

  private static final Section<Dnssec> ABSENT =
      Section.of(Status.ABSENT, new Dnssec(State.INSECURE));

  private static final Rules RULES = new Rules("dnssec");
  private static final Rule BOGUS =
      RULES.error(
          "bogus",
          "RFC 4035 §5.5",
          "The signatures of {domain} do not validate, so validating resolvers do not find it at"
              + " all.",
          "Sign the zone again, or have the registrar correct or remove its DS record.");
  private static final Rule UNSIGNED =
      RULES.info(
          "unsigned",
          "RFC 9364 §1",
          "The answers for {domain} are not signed, so they can be forged and DANE cannot be used.",
          "Switch DNSSEC on at the DNS host, and give its DS record to the registrar.");

  public DnssecCheck() {
    super(RULES, "DNSSEC", Step.DNS, State.class, Dnssec.class);
  }

  @Override
  public List<Question<?>> openingQuestions(DomainName domain) {
    return List.of(RecordType.A.at(domain));
  }

  @Override
  public Outcome<State> observe(Visit visit) {
    if (!visit.resolverValidates()) {
      return Outcome.unknown(NOT_VALIDATING);
    }
    Question<InetAddress> question = RecordType.A.at(visit.domain());
    Signing published = visit.signingBehindDraft(question).orElse(null);
    if (published != null) { // no draft is secure while the parent has no DS record for its zone
      return published == Signing.UNSIGNED
          ? Outcome.seen(State.INSECURE)
          : Outcome.unknown(published == Signing.SIGNED ? SIGNED_LATER : SIGNING_UNKNOWN);
    }
    Answer<InetAddress> answer = visit.lookup(question);
    if (!answer.failed()) {
      // A signed denial vouches for the parent's zone, not for a name that is not there.
      boolean secure =
          answer.secure()
              && (!answer.records().isEmpty()
                  || !visit.lookup(RecordType.NS.at(visit.domain())).provesNoSuchName());
      return Outcome.seen(secure ? State.SECURE : State.INSECURE);
    }
    return isBogus(answer, visit) ? Outcome.seen(State.BOGUS) : Outcome.unknown(Gap.of(answer));
  }

  /** Whether a validating resolver withheld this answer only for its signatures. */
  public static boolean isBogus(Answer<?> answer, Dns dns) {
    return answer.result() == Answer.Result.SERVFAIL
        && !dns.lookup(answer.question().withoutValidation()).failed();
  }

  @Override
  public Section<Dnssec> assess(State state, Assessment assessment) {
    if (state == State.BOGUS) {
      assessment.report(BOGUS);
    } else if (state == State.INSECURE && MailUse.of(assessment) != MailUse.NO_DOMAIN) {
      assessment.report(UNSIGNED);
    }
    return switch (state) {
      case SECURE -> Section.of(Status.VALID, new Dnssec(state));
      case INSECURE -> ABSENT;
      case BOGUS -> Section.of(Status.INVALID, new Dnssec(state));
    };
  }
}
