package dev.doorstep.survey.alert;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import java.security.SecureRandom;
import java.time.Instant;
import java.util.Base64;
import java.util.Map;

/** The symmetric signatures of the Standard Webhooks specification. */
final class Signature {
  private static final String PREFIX = "whsec_";
  private static final int SECRET_BYTES = 32;

  private Signature() {}

  static String newSecret() {
    byte[] key = new byte[SECRET_BYTES];
    new SecureRandom().nextBytes(key);
    return PREFIX + Base64.getEncoder().encodeToString(key);
  }

  /** {@code now} is the time of this attempt, so that a receiver can refuse a replay. */
  static Map<String, String> headers(String secret, String id, Instant now, byte[] body) {
    String timestamp = Long.toString(now.getEpochSecond());
    byte[] mac =
        Hashing.hmacSha256(Base64.getDecoder().decode(secret.substring(PREFIX.length())))
            .newHasher()
            .putString(id + "." + timestamp + ".", UTF_8)
            .putBytes(body)
            .hash()
            .asBytes();
    return Map.of(
        "webhook-id", id,
        "webhook-timestamp", timestamp,
        "webhook-signature", "v1," + Base64.getEncoder().encodeToString(mac));
  }
}
