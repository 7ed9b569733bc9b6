package dev.doorstep.zone;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Joiner;
import com.google.common.base.Strings;
import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** BIND's {@code $GENERATE start-stop[/step] owner type data}. */
final class Generate {
  private static final Pattern RANGE =
      Pattern.compile("([0-9]{1,9})-([0-9]{1,9})(?:/([1-9][0-9]{0,8}))?");

  /** An escape, a doubled dollar, or the counter with any {@code {offset,width,base}}. */
  private static final Pattern COUNTER =
      Pattern.compile(
          "\\\\.|\\$\\$|\\$(?:\\{([+-]?[0-9]{1,9})(?:,([0-9]{1,2})(?:,([doxXnN]))?)?}|(\\{))?");

  private Generate() {}

  /** The lines that the directive stands for, made as they are read. */
  static Stream<String> lines(List<String> arguments) {
    Matcher range = RANGE.matcher(arguments.isEmpty() ? "" : arguments.getFirst());
    checkArgument(
        arguments.size() >= 4 && range.matches(),
        "$GENERATE takes a range such as 1-20, a name, a type and data");
    long first = Long.parseLong(range.group(1));
    long last = Long.parseLong(range.group(2));
    long step = Long.parseLong(requireNonNullElse(range.group(3), "1"));
    checkArgument(first <= last, "the range of $GENERATE runs backwards");
    List<String> words = new ArrayList<>(arguments.subList(1, arguments.size()));
    // Data of several fields stands in one pair of quotes.
    ZoneLine record = ZoneLine.of(String.join(" ", words));
    if (!record.type().isEmpty() && !record.type().equals("TXT") && record.data().size() == 1) {
      words.add(CharMatcher.is('"').trimFrom(words.removeLast()));
    }
    String template = String.join(" ", words);
    return LongStream.iterate(first, i -> i <= last, i -> i + step)
        .mapToObj(
            i ->
                COUNTER
                    .matcher(template)
                    .replaceAll(each -> Matcher.quoteReplacement(fill(each, i))));
  }

  private static String fill(MatchResult counter, long i) {
    if (counter.group().startsWith("\\")) {
      return counter.group();
    }
    if (counter.group().equals("$$")) {
      return "\\$";
    }
    checkArgument(counter.group(4) == null, "a modifier of $GENERATE is ${offset,width,base}");
    long value = i + Long.parseLong(requireNonNullElse(counter.group(1), "0"));
    checkArgument(value >= 0, "the offset of $GENERATE makes a negative number");
    int width = Integer.parseInt(requireNonNullElse(counter.group(2), "0"));
    String base = requireNonNullElse(counter.group(3), "d");
    String text =
        switch (base) {
          case "d" -> Strings.padStart(Long.toString(value), width, '0');
          case "o" -> Strings.padStart(Long.toOctalString(value), width, '0');
          case "x", "X" -> Strings.padStart(Long.toHexString(value), width, '0');
          default -> nibbles(value, width);
        };
    return Ascii.isUpperCase(base.charAt(0)) ? Ascii.toUpperCase(text) : text;
  }

  /** A label for each hexadecimal digit, lowest first. The width counts the dots. */
  private static String nibbles(long value, int width) {
    String digits = Strings.padStart(Long.toHexString(value), (width + 1) / 2, '0');
    String labels = Joiner.on('.').join(Lists.charactersOf(digits).reversed());
    return Strings.padEnd(labels, width, '.');
  }
}
