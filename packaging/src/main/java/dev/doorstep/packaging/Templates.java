package dev.doorstep.packaging;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import java.io.IOException;

/** The fixed parts of generated files. */
final class Templates {
  private Templates() {}

  static String read(String name) throws IOException {
    return Resources.toString(Resources.getResource(Templates.class, name), UTF_8);
  }
}
