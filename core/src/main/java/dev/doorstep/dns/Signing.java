package dev.doorstep.dns;

/**
 * Whether the published zone that a draft would change is signed. A draft has no signatures to
 * validate, so this is all that can be known of its DNSSEC.
 */
public enum Signing {
  SIGNED,
  UNSIGNED,
  /** DNS was not asked, or failed. */
  UNKNOWN
}
