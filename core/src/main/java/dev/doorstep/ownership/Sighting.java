package dev.doorstep.ownership;

import java.time.Instant;

/**
 * What one look for a token showed. Its message quotes nothing that the site published, which may
 * hold other accounts' tokens.
 */
public record Sighting(Method method, Outcome outcome, String message, Instant at) {
  /** Whether the token is there. */
  public enum Outcome {
    FOUND,
    /** It is certain that the token is not published in this way. */
    MISSING,
    /** It could not be found out. This changes no proof's state. */
    ERROR
  }
}
