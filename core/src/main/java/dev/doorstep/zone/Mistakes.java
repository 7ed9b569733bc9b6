package dev.doorstep.zone;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What is said about a draft's text: a mistake stops the reading, and a note does not. */
final class Mistakes {
  private static final int MAX_NOTES = 20;
  private static final int MAX_QUOTED = 80;

  private final Set<String> notes = new LinkedHashSet<>();
  private int unsaid;

  static IllegalArgumentException at(String place, @Nullable String problem) {
    return new IllegalArgumentException(place + ": " + problem);
  }

  /** A piece of the user's text, short and without control characters. */
  static String quote(String text) {
    String brief = Ascii.truncate(text, MAX_QUOTED, "…");
    return "'" + CharMatcher.javaIsoControl().replaceFrom(brief, ' ') + "'";
  }

  void note(String place, String remark) {
    if (notes.size() < MAX_NOTES) {
      notes.add(place + ": " + remark);
    } else {
      unsaid++;
    }
  }

  List<String> notes() {
    List<String> all = new ArrayList<>(notes);
    if (unsaid > 0) {
      all.add("and " + unsaid + " more such notes");
    }
    return all;
  }
}
