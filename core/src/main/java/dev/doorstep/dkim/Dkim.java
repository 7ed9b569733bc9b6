package dev.doorstep.dkim;

import dev.doorstep.check.Details;
import dev.doorstep.check.Tracked;
import dev.doorstep.check.Words;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The {@code dkim} section.
 *
 * @param keys one for each selector that was given, sorted
 * @param records the text of each key record, as published
 */
public record Dkim(@Tracked List<Key> keys, List<Published> records) implements Details {
  /** What a verifier makes of a selector. */
  public enum State {
    ACTIVE,
    /** Usable, but with t=y. */
    TESTING,
    REVOKED,
    INVALID,
    ABSENT,
    /** It could not be looked up. */
    UNKNOWN;

    boolean isUsable() {
      return this == ACTIVE || this == TESTING;
    }
  }

  /** The values of the k tag. */
  public enum KeyType {
    RSA,
    ED25519
  }

  /** {@code fingerprint} is the start of the key's SHA-256, by which a rotation shows. */
  public record Key(
      String selector,
      State state,
      @Nullable KeyType type,
      @Nullable Integer bits,
      @Nullable String fingerprint) {
    static Key without(String selector, State state) {
      return new Key(selector, state, null, null, null);
    }

    @Override
    public String toString() {
      String kind = type == null ? "" : Words.of(type) + " " + bits + " ";
      return selector + ": " + kind + Words.of(state);
    }
  }

  /** One TXT record at a selector's name. */
  public record Published(String selector, String record) {}

  @Override
  public String summary() {
    return Words.few(keys, 4);
  }
}
