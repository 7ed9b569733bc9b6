package dev.doorstep.ownership;

import dev.doorstep.ownership.Sighting.Outcome;
import java.time.Instant;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * What a domain shows by one method. It is read once, and then held against any number of tokens.
 *
 * @param shown the values that count as published
 * @param whole whether a token that is not among them is certainly missing
 * @param explanation says, for a token that is not among them, what was seen instead
 */
record Evidence(
    Method method,
    String place,
    List<String> shown,
    boolean whole,
    UnaryOperator<String> explanation) {
  static Evidence none(Method method, String why) {
    return new Evidence(method, "", List.of(), true, _ -> why);
  }

  static Evidence unknown(Method method, String why) {
    return new Evidence(method, "", List.of(), false, _ -> why);
  }

  Sighting judge(String token, Instant now) {
    if (shown.stream().anyMatch(value -> value.strip().equals(token))) {
      return new Sighting(method, Outcome.FOUND, "The token is in " + place + ".", now);
    }
    return new Sighting(
        method, whole ? Outcome.MISSING : Outcome.ERROR, explanation.apply(token), now);
  }
}
