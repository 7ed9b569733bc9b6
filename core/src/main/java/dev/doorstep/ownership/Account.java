package dev.doorstep.ownership;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonValue;
import com.google.common.base.Ascii;
import com.google.common.hash.Hashing;

/**
 * Whose a proof is: the caller's own name for one of its customers. A name that may be an email
 * address is replaced by its hash, so that no address is ever kept.
 */
public record Account(@JsonValue String id) {
  private static final int MAX_LENGTH = 200;

  /**
   * Letter case matters, except in an email address.
   *
   * @throws IllegalArgumentException if it is empty or too long, or holds control characters
   */
  public Account {
    checkArgument(
        !id.isBlank() && id.length() <= MAX_LENGTH && id.chars().noneMatch(Character::isISOControl),
        "an account is 1 to %s characters, and none of them a control character",
        MAX_LENGTH);
    if (id.contains("@")) {
      id = "sha256:" + Hashing.sha256().hashString(Ascii.toLowerCase(id.strip()), UTF_8);
    }
  }

  @Override
  public String toString() {
    return id;
  }
}
