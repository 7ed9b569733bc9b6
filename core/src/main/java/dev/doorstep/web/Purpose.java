package dev.doorstep.web;

/** Why a host is contacted, which decides the limits that apply and what a certificate must be. */
public enum Purpose {
  /** A bare handshake, the home page or robots.txt. An invalid certificate is only recorded. */
  WEBSITE("*/*", false),
  SECURITY_TXT("text/plain", true),
  /** The home page or the file that shows an owner's token. */
  PROOF("*/*", true),
  /** An MTA-STS policy, or a BIMI logo or certificate. */
  MAIL_FILE("*/*", true),
  RDAP_BOOTSTRAP("application/json", true),
  RDAP("application/rdap+json", true);

  private final String accept;
  private final boolean needsValidCertificate;

  Purpose(String accept, boolean needsValidCertificate) {
    this.accept = accept;
    this.needsValidCertificate = needsValidCertificate;
  }

  /** Whether the request goes to the checked domain's own website. */
  public boolean isOfWebsite() {
    return this == WEBSITE || this == SECURITY_TXT;
  }

  public String accept() {
    return accept;
  }

  public boolean needsValidCertificate() {
    return needsValidCertificate;
  }
}
