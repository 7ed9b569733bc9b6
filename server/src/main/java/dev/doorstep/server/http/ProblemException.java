package dev.doorstep.server.http;

import static java.util.Objects.requireNonNull;

import dev.doorstep.fault.LimitException;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.time.Duration;

/** Ends a request with a problem. A handler may also throw IllegalArgumentException, for a 400. */
public final class ProblemException extends RuntimeException {
  private final int status;
  private final long retryAfterSeconds;

  public ProblemException(HttpStatus status, String detail) {
    this(status, detail, 0);
  }

  private ProblemException(HttpStatus status, String detail, long retryAfterSeconds) {
    super(detail, null, false, false);
    this.status = status.getCode();
    this.retryAfterSeconds = retryAfterSeconds;
  }

  public static ProblemException notFound(String detail) {
    return new ProblemException(HttpStatus.NOT_FOUND, detail);
  }

  public static ProblemException tooMany(String detail, Duration wait) {
    return new ProblemException(
        HttpStatus.TOO_MANY_REQUESTS, detail, Math.max(1, Math.ceilDiv(wait.toMillis(), 1000)));
  }

  public static ProblemException tooMany(LimitException limit) {
    return tooMany(limit.inWords(), limit.retryAfter());
  }

  /** Sets the headers that belong to the problem, and returns it. */
  public Problem describeIn(Context ctx) {
    if (retryAfterSeconds > 0) {
      ctx.header("Retry-After", Long.toString(retryAfterSeconds));
    }
    return new Problem(status, requireNonNull(getMessage()));
  }
}
