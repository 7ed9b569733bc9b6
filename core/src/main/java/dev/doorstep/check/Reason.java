package dev.doorstep.check;

/** Why a section is unknown. */
public enum Reason {
  DISABLED(Status.SKIPPED, "not part of this check"),
  NOT_DUE(Status.SKIPPED, "not due yet"),
  DEFERRED(Status.SKIPPED, "waiting for a politeness limit"),
  OPTED_OUT(Status.SKIPPED, "the owner opted out"),
  ROBOTS(Status.SKIPPED, "robots.txt forbids it or could not be read"),
  NON_PUBLIC_ADDRESS(Status.SKIPPED, "the host has no public address"),
  NOT_ALLOWED(Status.SKIPPED, "the profile does not allow the request"),

  NO_RDAP(Status.SKIPPED, "the registry has no RDAP service"),
  MAILBOX_PROVIDER(Status.SKIPPED, "an address at a mailbox provider names no company"),
  NO_SELECTOR(Status.SKIPPED, "no selector was given"),
  OFFLINE(Status.SKIPPED, "it lies outside the draft, and the check is offline"),
  DRAFT(Status.SKIPPED, "it can be known only once the draft is published"),
  DNS_TIMEOUT(Status.ERROR, "DNS did not answer in time"),
  DNS_SERVFAIL(Status.ERROR, "DNS answered with a server failure"),
  DNS_REFUSED(Status.ERROR, "the resolver refused the question"),
  DNS_MALFORMED(Status.ERROR, "the DNS answer could not be read"),
  RESOLVER_NOT_VALIDATING(Status.ERROR, "the resolver does not validate DNSSEC"),
  TIMEOUT(Status.ERROR, "the host did not answer in time"),
  CONNECTION_FAILED(Status.ERROR, "the connection failed"),
  NO_ROUTE(Status.ERROR, "this machine has no route to the host"),
  TLS_NOT_NEGOTIATED(Status.ERROR, "we could not negotiate TLS"),
  BAD_CERTIFICATE(Status.ERROR, "the server's certificate is not valid"),
  RATE_LIMITED(Status.ERROR, "the server asked us to slow down"),
  BAD_RESPONSE(Status.ERROR, "the server's answer was not usable"),
  INTERNAL(Status.ERROR, "Doorstep failed; please report this");

  private final Status status;
  private final String words;

  Reason(Status status, String words) {
    this.status = status;
    this.words = words;
  }

  public Status status() {
    return status;
  }

  public String words() {
    return words;
  }
}
