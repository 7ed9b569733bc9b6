package dev.doorstep.zone;

import java.util.ArrayList;
import java.util.List;

/** A record as it is typed into a DNS host's form, where a TXT record's text needs no quotes. */
final class HostText {
  private HostText() {}

  /** Reads a line, taking all that follows TXT as one string unless it begins with a quote. */
  static ZoneLine read(String text) {
    ZoneLine line = ZoneLine.of(text);
    if (line.isDirective()
        || !line.type().equals("TXT")
        || line.opened() != 0
        || line.data().getFirst().startsWith("\"")
        || line.data().getFirst().equals("\\#")) {
      return line;
    }
    List<String> words = new ArrayList<>(line.words());
    words.subList(words.size() - line.data().size(), words.size()).clear();
    int end = 0;
    for (String word : words) {
      end = text.indexOf(word, end) + word.length();
    }
    words.add('"' + text.substring(end).strip() + '"');
    return new ZoneLine(words, line.hasOwner(), 0, line.endsInQuote(), "");
  }
}
