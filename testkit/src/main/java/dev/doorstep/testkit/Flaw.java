package dev.doorstep.testkit;

/** What is wrong with a host's certificate. */
public enum Flaw {
  NONE,
  EXPIRED,
  NOT_YET_VALID,
  /** Issued for wrong-name.invalid. */
  WRONG_NAME,
  SELF_SIGNED,
  /** Sent without the certificate that links it to the root. */
  NO_INTERMEDIATE,
  /** Sent with an intermediate that may certify only email addresses. Java itself accepts it. */
  MAIL_ONLY_ISSUER,
  /** None is sent: the server answers with a handshake_failure alert. */
  REFUSE_HANDSHAKE
}
