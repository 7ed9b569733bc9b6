package dev.doorstep.policy;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Ascii;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Durations as people write them: {@code 500ms}, {@code 20s}, {@code 5m}, {@code 2h}, {@code 4d}.
 */
public final class Durations {
  private record Unit(String symbol, String word, Duration length) {}

  private static final List<Unit> UNITS =
      List.of(
          new Unit("d", "day", Duration.ofDays(1)),
          new Unit("h", "hour", Duration.ofHours(1)),
          new Unit("m", "minute", Duration.ofMinutes(1)),
          new Unit("s", "second", Duration.ofSeconds(1)),
          new Unit("ms", "millisecond", Duration.ofMillis(1)));

  private static final Pattern PART = Pattern.compile("\\G\\s*([0-9]{1,6})\\s*(ms|[dhms])");

  private Durations() {}

  /**
   * Reads one part, or several as in {@code 1h30m}.
   *
   * @throws IllegalArgumentException if the text is no duration
   */
  public static Duration parse(String text) {
    String parts = Ascii.toLowerCase(text.trim());
    Duration total = Duration.ZERO;
    int end = 0;
    for (Matcher part = PART.matcher(parts); part.find(); end = part.end()) {
      String symbol = part.group(2);
      Unit unit = UNITS.stream().filter(u -> u.symbol.equals(symbol)).findFirst().orElseThrow();
      total = total.plus(unit.length.multipliedBy(Long.parseLong(part.group(1))));
    }
    checkArgument(
        end > 0 && end == parts.length(), "'%s' is not a duration such as 20s, 5m, 2h or 4d", text);
    return total;
  }

  /**
   * Reads how far back to look: a duration before now, a date, or a time with its offset.
   *
   * @throws IllegalArgumentException if the text is none of them
   */
  public static Instant parseSince(String text, Instant now) {
    if (!text.contains("-")) {
      return now.minus(parse(text));
    }
    try {
      // Stores count in milliseconds, which overflow long before an Instant does.
      return Instant.ofEpochMilli(
          Instant.parse(text.contains("T") ? text : text + "T00:00:00Z").toEpochMilli());
    } catch (DateTimeParseException | ArithmeticException e) {
      throw new IllegalArgumentException(
          "'" + text + "' is not a date such as 2027-01-02 or 2027-01-02T03:04:05Z", e);
    }
  }

  /** Exactly, in the largest unit that fits: "4 days", "90 minutes". */
  public static String inWords(Duration duration) {
    for (Unit unit : UNITS) {
      if (duration.toMillis() % unit.length.toMillis() == 0) {
        return count(duration.dividedBy(unit.length), unit);
      }
    }
    throw new AssertionError("the smallest unit divides every duration");
  }

  /** Rounded, in the largest unit of which there are two: "3 hours". */
  public static String roughly(Duration duration) {
    Unit unit =
        UNITS.stream()
            .limit(UNITS.size() - 2)
            .filter(u -> duration.dividedBy(u.length) >= 2)
            .findFirst()
            .orElse(UNITS.get(UNITS.size() - 2));
    return count(Math.round((double) duration.toMillis() / unit.length.toMillis()), unit);
  }

  private static String count(long count, Unit unit) {
    return count + " " + unit.word + (count == 1 ? "" : "s");
  }
}
