package dev.doorstep.dns;

import com.google.common.base.Ascii;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The TXT records of one kind at one name. All others are dropped, and so never stored.
 *
 * @param records those that a conforming client takes as its own, sorted
 * @param lookalike with no record, the start of one that was meant as such but which clients ignore
 */
public record TxtRecords(List<String> records, @Nullable String lookalike) {
  public static final TxtRecords NONE = new TxtRecords(List.of(), null);

  /** How far into a record its version tag is sought, past quotes and other slips. */
  private static final int HEAD = 24;

  private static final int MAX_LOOKALIKE = 300;

  /**
   * Picks the records that {@code conforms} accepts.
   *
   * @param version the kind's version tag in lower case, such as {@code v=spf1}
   */
  public static TxtRecords pick(List<String> all, String version, Predicate<String> conforms) {
    if (all.isEmpty()) {
      return NONE;
    }
    List<String> records = new ArrayList<>(1);
    for (String text : all) {
      if (conforms.test(text)) {
        records.add(text);
      }
    }
    if (!records.isEmpty()) {
      Collections.sort(records);
      return new TxtRecords(records, null);
    }
    String least = null; // resolvers shuffle records, which must not look like a change
    for (String text : all) {
      if (resembles(text, version) && (least == null || text.compareTo(least) < 0)) {
        least = text;
      }
    }
    return least == null
        ? NONE
        : new TxtRecords(List.of(), Ascii.truncate(least, MAX_LOOKALIKE, "…"));
  }

  private static boolean resembles(String text, String version) {
    String head = text.substring(0, Math.min(text.length(), HEAD));
    return Ascii.toLowerCase(head).replace(" ", "").contains(version);
  }

  /** Whether nothing is there that was even meant as a record of the kind. */
  public boolean showsNoTrace() {
    return records.isEmpty() && lookalike == null;
  }

  /** The record, or the first of several, for showing. */
  public @Nullable String first() {
    return records.isEmpty() ? null : records.getFirst();
  }
}
