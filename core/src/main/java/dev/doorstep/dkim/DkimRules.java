package dev.doorstep.dkim;

import dev.doorstep.check.Rule;
import dev.doorstep.check.Rules;

/** The findings of the {@code dkim} section. */
final class DkimRules {
  static final Rules RULES = new Rules("dkim");

  private static final String RECORD =
      "{selector}._domainkey.{domain}. TXT \"v=DKIM1; k=rsa; p=<the public key in base64>\"";
  private static final String ROTATE =
      "Sign with an RSA key of 2,048 bits under a new selector, then revoke this one.";

  static final Rule MISSING =
      RULES.warning(
          "missing",
          "RFC 6376 §6.1.2",
          "The selector {selector} has no key, so mail signed with it fails DKIM.",
          "Check its spelling, or publish what your mail service gives you: " + RECORD);
  static final Rule EMPTY_ALIAS =
      RULES.warning(
          "empty_alias",
          "RFC 6376 §6.1.2",
          "The selector {selector} is an alias of {target}, which has no key.",
          "Switch DKIM on at that service, or remove the CNAME record. A service that rotates two"
              + " selectors may leave the idle one empty.");
  static final Rule LOOKALIKE =
      RULES.error(
          "lookalike",
          "RFC 6376 §3.6.1",
          "Verifiers discard the record of {selector}, because its version is not exactly DKIM1:"
              + " {text}",
          "Publish: " + RECORD);
  static final Rule SEVERAL =
      RULES.error(
          "several_records",
          "RFC 6376 §3.6.2.2",
          "The selector {selector} has {count} key records, and a verifier may take any of them.",
          "Keep one. A long key is several strings in one record, and a new key needs a new"
              + " selector.");
  static final Rule BAD_RECORD =
      RULES.error(
          "bad_record",
          "RFC 6376 §3.6.1, RFC 8463 §4.2",
          "Verifiers reject the key of {selector}, because {problem}.",
          "Copy the whole record again from your mail service: " + RECORD);
  static final Rule PRIVATE_KEY =
      RULES.error(
          "private_key",
          "RFC 6376 §8.3",
          "The record of {selector} holds a private key, with which anyone can sign.",
          "Make a new pair of keys, publish only the public one, and never use this one again.");
  static final Rule SHORT_KEY =
      RULES.error(
          "short_key",
          "RFC 8301 §3.2",
          "The RSA key of {selector} has {bits} bits. Verifiers reject any under 1,024.",
          ROTATE);
  static final Rule WEAK_KEY =
      RULES.warning(
          "weak_key",
          "RFC 8301 §3.2",
          "The RSA key of {selector} has {bits} bits, and signers should use 2,048.",
          ROTATE);
  static final Rule LONG_KEY =
      RULES.warning(
          "long_key",
          "RFC 8301 §3.2",
          "The RSA key of {selector} has {bits} bits. Verifiers need not handle more than 4,096.",
          ROTATE);
  static final Rule BARE_KEY =
      RULES.warning(
          "bare_key",
          "RFC 6376 §3.6.1",
          "The key of {selector} is a bare RSAPublicKey, which not every verifier reads.",
          "Publish it in the usual form, which openssl rsa -pubout writes.");
  static final Rule TESTING =
      RULES.warning(
          "testing",
          "RFC 6376 §3.6.1",
          "The key of {selector} is in test mode (t=y), so its mail counts as unsigned.",
          "Once signatures verify, remove the y from the t tag.");
  static final Rule SHA1 =
      RULES.info(
          "allows_sha1",
          "RFC 8301 §3.1",
          "The key of {selector} allows SHA-1, which must no longer be used.",
          "Set h=sha256.");
  static final Rule REVOKED =
      RULES.info(
          "revoked",
          "RFC 6376 §3.6.1",
          "The key of {selector} is revoked.",
          "Nothing needs doing, unless mail is still signed with it.");
  static final Rule ONLY_REVOKED =
      RULES.warning(
          "only_revoked",
          "RFC 6376 §6.1.2",
          "The key of {selector} is revoked, and no other selector that was given has a usable"
              + " one.",
          "Give the selector that mail is signed with now, or publish a key under a new one.");
  static final Rule ONLY_ED25519 =
      RULES.info(
          "only_ed25519",
          "RFC 8463 §6",
          "Every usable key that was looked at is Ed25519, which older verifiers do not know.",
          "Sign with an RSA key as well, under another selector.");

  private DkimRules() {}
}
