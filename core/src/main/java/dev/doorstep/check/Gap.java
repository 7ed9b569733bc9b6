package dev.doorstep.check;

import dev.doorstep.dns.Answer;
import dev.doorstep.web.Reply;
import org.jspecify.annotations.Nullable;

/**
 * Why something could not be, or was not, found out.
 *
 * @param detail what it concerned, such as the name that was asked for
 */
public record Gap(Reason reason, @Nullable String detail) {
  public static Gap of(Reason reason) {
    return new Gap(reason, null);
  }

  /** The gap that a failed DNS question leaves. */
  public static Gap of(Answer<?> failed) {
    Reason reason =
        switch (failed.result()) {
          case TIMEOUT -> Reason.DNS_TIMEOUT;
          case SERVFAIL -> Reason.DNS_SERVFAIL;
          case REFUSED -> Reason.DNS_REFUSED;
          case MALFORMED -> Reason.DNS_MALFORMED;
          case NOT_ASKED -> Reason.OFFLINE;
          case UNPUBLISHED -> Reason.DRAFT;
          case NOERROR, NXDOMAIN -> throw new IllegalArgumentException("that is an answer");
        };
    return new Gap(reason, failed.question().toString());
  }

  /** The gap that an unanswered request leaves. */
  public static Gap of(Reply.Failure failure) {
    Reason reason =
        switch (failure.cause()) {
          case NO_ADDRESS, NOT_ACCEPTED -> Reason.CONNECTION_FAILED;
          case TLS_FAILED -> Reason.TLS_NOT_NEGOTIATED;
          case BAD_CERTIFICATE -> Reason.BAD_CERTIFICATE;
          case NOT_HTTP, UNREADABLE_HEADERS -> Reason.BAD_RESPONSE;
          case CONNECT_TIMEOUT, TIMEOUT -> Reason.TIMEOUT;
          case DNS_TIMEOUT -> Reason.DNS_TIMEOUT;
          case DNS_FAILED -> Reason.DNS_SERVFAIL;
          case NO_ROUTE -> Reason.NO_ROUTE;
          case NON_PUBLIC -> Reason.NON_PUBLIC_ADDRESS;
          case OPTED_OUT -> Reason.OPTED_OUT;
          case NOT_ALLOWED -> Reason.NOT_ALLOWED;
          case ROBOTS -> Reason.ROBOTS;
          case DEFERRED -> Reason.DEFERRED;
          case OFFLINE -> Reason.OFFLINE;
          case UNPUBLISHED -> Reason.DRAFT;
        };
    return new Gap(reason, failure.host());
  }

  /** The gap that an answer leaves which is neither the thing asked for nor a "no such thing". */
  public static Gap of(Reply.Response unusable) {
    String host = unusable.url().host();
    if (unusable.isSuccess() && unusable.bodyEnd() == Reply.BodyEnd.TIME_LIMIT) {
      return new Gap(Reason.TIMEOUT, host);
    }
    Reason reason = unusable.status() == 429 ? Reason.RATE_LIMITED : Reason.BAD_RESPONSE;
    return new Gap(reason, "status " + unusable.status() + " from " + host);
  }

  /** Whether an attempt failed that might succeed next time. A resolver's limits are no failure. */
  public boolean isFailure() {
    return reason.status() == Status.ERROR && reason != Reason.RESOLVER_NOT_VALIDATING;
  }

  /** The reason and its detail, for a person. */
  public String words() {
    return detail == null ? reason.words() : reason.words() + " (" + detail + ")";
  }
}
