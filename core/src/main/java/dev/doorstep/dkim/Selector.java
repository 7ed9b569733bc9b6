package dev.doorstep.dkim;

import com.google.common.base.Ascii;
import dev.doorstep.dns.Question;
import dev.doorstep.dns.RecordType;
import dev.doorstep.name.DomainName;
import java.util.Optional;
import java.util.regex.Pattern;

/** The form of a selector's name. */
public final class Selector {
  /** More than any domain has in use. Each costs a question. */
  public static final int MAX_PER_DOMAIN = 20;

  private static final String SUFFIX = "._domainkey";

  /** RFC 6376 §3.1, and the underscores that are in use. */
  private static final Pattern NAME = Pattern.compile("[\\w-]{1,63}(\\.[\\w-]{1,63}){0,9}");

  private Selector() {}

  /** Reads a selector, or its record's whole name, in any letter case; empty if it is neither. */
  public static Optional<String> read(String typed) {
    String name = Ascii.toLowerCase(typed.strip());
    int suffix = name.indexOf(SUFFIX);
    return Optional.of(suffix < 0 ? name : name.substring(0, suffix))
        .filter(NAME.asMatchPredicate());
  }

  /** RFC 6376 §3.6.2.1. */
  static Question<String> question(String selector, DomainName domain) {
    return RecordType.TXT.at(selector + SUFFIX + "." + domain);
  }
}
