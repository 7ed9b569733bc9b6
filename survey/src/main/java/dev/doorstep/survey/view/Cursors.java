package dev.doorstep.survey.view;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Strings;
import com.google.common.base.Suppliers;
import com.google.common.io.BaseEncoding;
import com.google.common.primitives.Bytes;
import dev.doorstep.store.Settings;
import dev.doorstep.store.Store;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.Supplier;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/**
 * Seals the places at which searches go on. They hold row numbers, which would tell a stranger how
 * many domains the private lists have. The key is in the store, so that a cursor outlives a restart
 * and holds on every node.
 */
public final class Cursors {
  private static final String KEY_SETTING = "cursor_key";
  private static final int KEY_BYTES = 16;
  private static final int NONCE_BYTES = 12;
  private static final int TAG_BYTES = 16;

  /** Or a cursor's length would tell how many digits its numbers have. */
  private static final int PADDED_LENGTH = 48;

  private static final BaseEncoding TEXT = BaseEncoding.base64Url().omitPadding();

  private final Store store;
  private final Supplier<SecureRandom> random = Suppliers.memoize(SecureRandom::new);

  public Cursors(Store store) {
    this.store = store;
  }

  public String seal(String place) {
    byte[] nonce = randomBytes(NONCE_BYTES);
    byte[] padded = Strings.padEnd(place, PADDED_LENGTH, ' ').getBytes(UTF_8);
    try {
      return TEXT.encode(Bytes.concat(nonce, cipher(Cipher.ENCRYPT_MODE, nonce).doFinal(padded)));
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("every Java has AES-GCM", e);
    }
  }

  /** The place in a cursor. Throws an IllegalArgumentException if this store did not seal it. */
  String open(String cursor) {
    byte[] sealed = TEXT.canDecode(cursor) ? TEXT.decode(cursor) : new byte[0];
    if (sealed.length < NONCE_BYTES + TAG_BYTES) {
      throw refusal();
    }
    try {
      Cipher cipher = cipher(Cipher.DECRYPT_MODE, Arrays.copyOf(sealed, NONCE_BYTES));
      byte[] padded = cipher.doFinal(sealed, NONCE_BYTES, sealed.length - NONCE_BYTES);
      return new String(padded, UTF_8).stripTrailing();
    } catch (GeneralSecurityException forged) {
      throw refusal();
    }
  }

  static IllegalArgumentException refusal() {
    return new IllegalArgumentException("that is no cursor of this search");
  }

  private Cipher cipher(int mode, byte[] nonce) throws GeneralSecurityException {
    String key = storedKey().orElseGet(() -> store.database().write(_ -> keyOrNew()));
    Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
    cipher.init(
        mode,
        new SecretKeySpec(TEXT.decode(key), "AES"),
        new GCMParameterSpec(TAG_BYTES * Byte.SIZE, nonce));
    return cipher;
  }

  private Optional<String> storedKey() {
    return store.settings().get(KEY_SETTING).map(Settings.Value::text);
  }

  private String keyOrNew() {
    String key = storedKey().orElseGet(() -> TEXT.encode(randomBytes(KEY_BYTES)));
    store.settings().put(KEY_SETTING, key);
    return key;
  }

  private byte[] randomBytes(int count) {
    byte[] bytes = new byte[count];
    random.get().nextBytes(bytes);
    return bytes;
  }
}
