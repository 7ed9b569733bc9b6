package dev.doorstep.store;

import dev.doorstep.check.Words;
import dev.doorstep.name.DomainName;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One event, for one list.
 *
 * @param id the same in every attempt to deliver it
 * @param list null if it went to the webhooks for all proofs
 * @param subjects by name; only the first ones if there are more than {@code domains} in all
 */
public record Alert(
    String id,
    Instant raisedAt,
    @Nullable String list,
    Topic topic,
    int domains,
    List<Subject> subjects) {

  /** What can happen. */
  public enum Kind {
    POLICY_WEAKENED,
    RECORD_INVALID,
    MX_CHANGED,
    NS_CHANGED,
    DOMAIN_GONE,
    SITE_DIED,
    CERTIFICATE_INVALID,
    CERTIFICATE_EXPIRING,
    REGISTRATION_EXPIRING,
    PROOF_CHANGED,
    WEBHOOK_TEST;

    /** As messages spell it, such as {@code policy.weakened}. */
    public String type() {
      return Words.of(this).replace('_', '.');
    }
  }

  /**
   * What happened, whomever it happened to.
   *
   * @param cause the name of an included SPF record, if the change lies in that
   */
  public record Topic(
      Kind kind, @Nullable String profile, @Nullable String section, @Nullable String cause) {}

  /** One domain that it happened to. */
  public record Subject(DomainName domain, Particulars particulars) {}

  /**
   * What changed for one domain. Every text may quote strangers.
   *
   * @param confirmed whether a second look has shown the same
   * @param proof the id of the proof of ownership, if it concerns one
   */
  public record Particulars(
      String was,
      String became,
      @Nullable String problem,
      @Nullable String fix,
      boolean confirmed,
      @Nullable String proof) {}
}
