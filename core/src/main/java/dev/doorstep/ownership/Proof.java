package dev.doorstep.ownership;

import dev.doorstep.check.Words;
import dev.doorstep.name.DomainName;
import dev.doorstep.policy.Profile;
import java.time.Instant;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * One account's claim to one domain, and how it stands.
 *
 * @param id names the proof, and is no secret
 * @param token what the owner publishes
 * @param method how the token was last found; null until it has been
 * @param since when it entered its state
 * @param nextCheckAt when it is looked for again unasked; null while pending or revoked
 */
public record Proof(
    String id,
    Account account,
    DomainName domain,
    String token,
    State state,
    @Nullable Method method,
    Instant since,
    @Nullable Sighting lastCheck,
    @Nullable Instant nextCheckAt) {

  private static final double JITTER = 0.1;

  /** A proof's life: pending, verified, and if the token goes, lapsing and then revoked. */
  public enum State {
    PENDING,
    VERIFIED,
    /** The token has gone. The proof still holds until the grace period ends. */
    LAPSING,
    REVOKED
  }

  /** Whether the account counts as the domain's owner: it is verified, or in its grace period. */
  public boolean holds() {
    return state == State.VERIFIED || state == State.LAPSING;
  }

  /** The proof after a look. Only the method that it rests on can make it lapse. */
  Proof after(Sighting seen, Profile.Proof settings) {
    Instant now = seen.at();
    if (seen.outcome() == Sighting.Outcome.FOUND) {
      return in(State.VERIFIED, seen.method(), seen, nextRoutineCheck(now, settings));
    }
    if (!holds() || seen.method() != method || seen.outcome() == Sighting.Outcome.ERROR) {
      return in(state, method, seen, nextCheckAt);
    }
    if (state == State.VERIFIED) {
      return in(State.LAPSING, method, seen, now.plus(settings.grace()));
    }
    return now.isBefore(since.plus(settings.grace()))
        ? in(state, method, seen, nextCheckAt)
        : in(State.REVOKED, method, seen, null);
  }

  /** The proof with its next unasked look put off, as if the one that is due had failed. */
  Proof postponed(Instant now, Profile.Proof settings) {
    return dueAt(
        state == State.LAPSING ? now.plus(settings.grace()) : nextRoutineCheck(now, settings));
  }

  Proof dueAt(Instant time) {
    return new Proof(id, account, domain, token, state, method, since, lastCheck, time);
  }

  private Proof in(State next, @Nullable Method by, Sighting seen, @Nullable Instant checkAt) {
    return new Proof(
        id, account, domain, token, next, by, next == state ? since : seen.at(), seen, checkAt);
  }

  /** The same for all proofs that one page has served, so that one page serves them again. */
  private Instant nextRoutineCheck(Instant now, Profile.Proof settings) {
    double jitter =
        new SplittableRandom(domain.hashCode() * 31L + now.toEpochMilli()).nextDouble(JITTER);
    return now.plus(settings.recheckEvery())
        .plusMillis((long) (settings.recheckEvery().toMillis() * jitter));
  }

  /** Leaves the token out, so that it stays out of logs. */
  @Override
  public String toString() {
    return "proof " + id + " of " + domain + ": " + Words.of(state);
  }
}
