package dev.doorstep.cli.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.io.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.List;

/** The inputs in seeds.txt. Each follows a line "== parser", or "== parser base64". */
final class Seeds {
  private Seeds() {}

  static List<byte[]> of(String parser) {
    try {
      String file = Resources.toString(Resources.getResource(Seeds.class, "seeds.txt"), UTF_8);
      return Splitter.on("\n== ")
          .splitToStream(file)
          .filter(seed -> seed.startsWith(parser + "\n") || seed.startsWith(parser + " "))
          .map(Seeds::bytesOf)
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static byte[] bytesOf(String seed) {
    int end = seed.indexOf('\n');
    String body = seed.substring(end + 1);
    return seed.substring(0, end).endsWith(" base64")
        ? Base64.getMimeDecoder().decode(body)
        : body.getBytes(UTF_8);
  }
}
