package dev.doorstep.spf;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A term that costs a DNS lookup, and what lay behind it. An included record's text is not kept: it
 * is another domain's, and would be stored a million times.
 *
 * @param detail the syntax error of an included record
 * @param all what the all term of an included record gives
 */
public record SpfLookup(
    String term,
    @Nullable Fault fault,
    @Nullable String detail,
    @Nullable SpfResult all,
    List<SpfLookup> below) {

  /** Room for any term that names a real domain. A stranger's can be 64 KiB long. */
  static final int MAX_TERM_LENGTH = 300;

  /** What stands out about a lookup. */
  public enum Fault {
    VOID("finds nothing", false),
    NO_NAME("has no SPF record", true),
    NO_RECORD("has no SPF record", true),
    SEVERAL_RECORDS("has more than one SPF record", true),
    SYNTAX("has a syntax error", true),
    LOOP("leads back to itself", true),
    TOO_MANY_HOSTS("has more than 10 MX hosts", true),
    PER_MESSAGE("depends on the message, and is not followed", false),
    REVERSE_NAME("finds nothing for a sender without a reverse name", false),
    NOT_FOLLOWED("is not followed", false),
    UNKNOWN("could not be looked up", false);

    private final String words;
    private final boolean fatal;

    Fault(String words, boolean fatal) {
      this.words = words;
      this.fatal = fatal;
    }
  }

  /** This lookup and all below it. */
  public int cost() {
    int cost = 1;
    for (SpfLookup lookup : below) {
      cost += lookup.cost();
    }
    return cost;
  }

  boolean foundNothing() {
    return fault == Fault.VOID || fault == Fault.NO_NAME;
  }

  /** In the worst case, a ptr term finds nothing too. */
  boolean countsTowardVoidLimit() {
    return foundNothing() || fault == Fault.REVERSE_NAME;
  }

  public boolean spoilsRecord() {
    return fault != null && fault.fatal;
  }

  boolean redirects() {
    return term.regionMatches(true, 0, "redirect=", 0, "redirect=".length());
  }

  /** Completes a sentence that begins with the term. */
  public @Nullable String problem() {
    return fault == null ? null : detail == null ? fault.words : fault.words + " (" + detail + ")";
  }
}
