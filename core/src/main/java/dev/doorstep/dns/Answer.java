package dev.doorstep.dns;

import java.util.List;

/**
 * What a resolver said. Look at {@link #failed} first: a failure has no records, and proves
 * nothing.
 *
 * @param aliases the CNAME targets that were followed, in order
 * @param secure whether the resolver validated all of it with DNSSEC
 * @param ttlSeconds how long it may be cached, whether positive or negative
 */
public record Answer<R>(
    Question<R> question,
    Result result,
    List<R> records,
    List<String> aliases,
    boolean secure,
    long ttlSeconds) {

  /** How a question ended. */
  public enum Result {
    /** The name exists; it may still have no record of the type. */
    NOERROR,
    /** The name, or the last of its aliases, does not exist. */
    NXDOMAIN,
    SERVFAIL,
    REFUSED,
    TIMEOUT,
    MALFORMED,
    /** The check is offline, and the name lies outside its draft. */
    NOT_ASKED,
    /** The draft leaves the address to its DNS host, which has published none yet. */
    UNPUBLISHED
  }

  /** RFC 9520 §3.2: a failure is remembered for a moment, so that it is not asked for in a loop. */
  private static final long FAILURE_TTL_SECONDS = 2;

  public static <R> Answer<R> without(Question<R> question, Result result) {
    return new Answer<>(question, result, List.of(), List.of(), false, FAILURE_TTL_SECONDS);
  }

  public boolean failed() {
    return result != Result.NOERROR && result != Result.NXDOMAIN;
  }

  /** Whether it is proved that there is no such record. */
  public boolean provesNone() {
    return !failed() && records.isEmpty();
  }

  /** Whether it is proved that the asked name itself does not exist. A dangling alias does. */
  public boolean provesNoSuchName() {
    return result == Result.NXDOMAIN && aliases.isEmpty();
  }
}
