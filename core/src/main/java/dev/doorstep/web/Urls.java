package dev.doorstep.web;

import com.google.common.base.CharMatcher;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/**
 * Reads URLs that strangers wrote. OkHttp copies the user's name again for each @ before the host,
 * so its time grows with the square of their number.
 */
public final class Urls {
  /** Twice what RFC 9110 §4.1 asks every recipient to take. */
  private static final int MAX_LENGTH = 16_000;

  private static final int MAX_AT_SIGNS = 100;

  private Urls() {}

  /** Null unless the text is an http: or https: URL. */
  public static @Nullable HttpUrl parse(String text) {
    return isModest(text) ? HttpUrl.parse(text) : null;
  }

  /** As {@link #parse}, for a reference that may be relative. */
  static @Nullable HttpUrl resolve(HttpUrl base, String reference) {
    return isModest(reference) ? base.resolve(reference) : null;
  }

  private static boolean isModest(String text) {
    return text.length() <= MAX_LENGTH && CharMatcher.is('@').countIn(text) <= MAX_AT_SIGNS;
  }
}
