package dev.doorstep.zone;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import java.util.ArrayList;
import java.util.List;

/**
 * One line of a zone file (RFC 1035 §5.1), in words, which keep their quotes and escapes. dnsjava's
 * reader stops at the first record that it dislikes, and reads no DNS host's dialect.
 *
 * @param hasOwner whether the first word is the owner; an indented line has the one before
 * @param opened parentheses opened, less those closed
 * @param endsInQuote whether a quote is left open
 * @param comment from its semicolon on; empty if there is none
 */
public record ZoneLine(
    List<String> words, boolean hasOwner, int opened, boolean endsInQuote, String comment) {
  private static final CharMatcher DIGIT = CharMatcher.inRange('0', '9');

  public static ZoneLine of(String text) {
    List<String> words = new ArrayList<>();
    int opened = 0;
    int start = 0;
    boolean quoted = false;
    int end = 0;
    for (; end < text.length() && (quoted || text.charAt(end) != ';'); end++) {
      char c = text.charAt(end);
      if (c == '\\' && end + 1 < text.length()) {
        end++;
      } else if (c == '"') {
        quoted = !quoted;
      } else if (!quoted && (c <= ' ' || c == '(' || c == ')')) {
        opened += c == '(' ? 1 : c == ')' ? -1 : 0;
        if (end > start) {
          words.add(text.substring(start, end));
        }
        start = end + 1;
      }
    }
    if (end > start) {
      words.add(text.substring(start, end));
    }
    boolean hasOwner = !words.isEmpty() && text.charAt(0) > ' ';
    return new ZoneLine(words, hasOwner, opened, quoted, text.substring(end));
  }

  public boolean isDirective() {
    return hasOwner && words.getFirst().startsWith("$");
  }

  /** In upper case; empty if the line is no record. */
  public String type() {
    int index = typeIndex();
    return index < words.size() && (index + 1 < words.size() || opened > 0)
        ? Ascii.toUpperCase(words.get(index))
        : "";
  }

  public boolean isDelegation() {
    return type().equals("NS") && data().size() == 1;
  }

  public boolean hasClass() {
    return words.stream().limit(typeIndex()).skip(1).anyMatch(ZoneLine::isClass);
  }

  /** The words after the type, given that there is one. */
  List<String> data() {
    return words.subList(typeIndex() + 1, words.size());
  }

  /** The words between the owner and the type that are no class: the TTL, if all is well. */
  List<String> times() {
    return words.subList(hasOwner ? 1 : 0, typeIndex()).stream()
        .filter(word -> !isClass(word))
        .toList();
  }

  /** The TTL and the class are optional, and come in either order. */
  private int typeIndex() {
    int index = hasOwner ? 1 : 0;
    while (index < words.size()
        && (DIGIT.matches(words.get(index).charAt(0)) || isClass(words.get(index)))) {
      index++;
    }
    return index;
  }

  /** CLASS1 is IN (RFC 3597 §5), and cli53 writes Route 53's aliases in a class of their own. */
  private static boolean isClass(String word) {
    return Ascii.equalsIgnoreCase(word, "IN")
        || Ascii.equalsIgnoreCase(word, "CLASS1")
        || Ascii.equalsIgnoreCase(word, "AWS");
  }
}
