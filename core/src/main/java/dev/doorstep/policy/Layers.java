package dev.doorstep.policy;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;

/** A profile's file over those that it extends, read as typed values. The nearest file wins. */
final class Layers {
  private final List<TomlFile> nearestFirst;

  Layers(List<TomlFile> nearestFirst) {
    this.nearestFirst = nearestFirst;
  }

  /** Converts a key's value, and blames its line if {@code convert} rejects it. */
  <T> T get(String key, Function<JsonNode, T> convert) {
    TomlFile file = fileOf(key);
    try {
      return convert.apply(requireNonNull(file.values().get(key)));
    } catch (IllegalArgumentException e) {
      throw file.mistake(key, "" + e.getMessage());
    }
  }

  TomlFile fileOf(String key) {
    return nearestFirst.stream().filter(f -> f.values().containsKey(key)).findFirst().orElseThrow();
  }

  String text(String key) {
    return get(key, Layers::asText);
  }

  String matching(String key, String pattern, String inWords) {
    return get(
        key,
        value -> {
          checkArgument(asText(value).matches(pattern), "may hold only %s", inWords);
          return value.asString();
        });
  }

  boolean flag(String key) {
    return get(
        key,
        value -> {
          checkArgument(value.isBoolean(), "must be true or false, without quotes");
          return value.booleanValue();
        });
  }

  int number(String key, int min, int max) {
    return get(key, value -> asNumber(value, min, max));
  }

  Duration duration(String key) {
    return duration(key, Duration.ZERO, Duration.ofDays(36_500));
  }

  Duration duration(String key, Duration min, Duration max) {
    return get(
        key,
        value -> {
          Duration duration = Durations.parse(value.isString() ? value.asString() : "" + value);
          checkArgument(
              duration.compareTo(min) >= 0 && duration.compareTo(max) <= 0,
              "must be from %s to %s",
              Durations.inWords(min),
              Durations.inWords(max));
          return duration;
        });
  }

  <T> List<T> list(String key, Function<JsonNode, T> convertEach) {
    return get(
        key,
        value -> {
          checkArgument(value.isArray(), "must be a list in square brackets");
          return value.valueStream().map(convertEach).toList();
        });
  }

  static String asText(JsonNode value) {
    checkArgument(value.isString(), "must be text in quotes");
    return value.asString();
  }

  static int asNumber(JsonNode value, int min, int max) {
    checkArgument(
        value.isInt() && value.intValue() >= min && value.intValue() <= max,
        "must be a whole number from %s to %s",
        min,
        max);
    return value.intValue();
  }
}
