package dev.doorstep.fault;

import dev.doorstep.policy.Durations;
import java.time.Duration;

/** A request is refused for now, and nobody was contacted. The message is fit to show to a user. */
public final class LimitException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final Duration retryAfter;

  public LimitException(String message, Duration retryAfter) {
    super(message, null, false, false);
    this.retryAfter = retryAfter;
  }

  /** How long it is until the limit has room, at the least. */
  public Duration retryAfter() {
    return retryAfter;
  }

  /** The message, and when to try again. */
  public String inWords() {
    return getMessage() + "; try again in " + Durations.roughly(retryAfter);
  }
}
