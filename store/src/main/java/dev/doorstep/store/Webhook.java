package dev.doorstep.store;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/**
 * Where a list's alerts go. Both {@code url} and {@code secret} are secrets.
 *
 * @param list null for a webhook that hears of all proofs of ownership instead
 * @param isGone whether the receiver has answered 410, so that nothing is sent unasked
 * @param pending how many deliveries wait
 */
public record Webhook(
    long id,
    @Nullable String list,
    HttpUrl url,
    Format format,
    String secret,
    Instant createdAt,
    boolean isGone,
    long pending) {

  /** The form of the messages. Both are signed. */
  public enum Format {
    STANDARD,
    SLACK
  }

  /** The URL without all that may be a credential. */
  public String maskedUrl() {
    return requireNonNull(url.resolve("/")).newBuilder().username("").password("").build() + "…";
  }

  @Override
  public String toString() {
    return "webhook " + id + " at " + maskedUrl();
  }
}
