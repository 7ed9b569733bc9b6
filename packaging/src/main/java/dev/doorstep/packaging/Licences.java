package dev.doorstep.packaging;

import com.google.common.io.MoreFiles;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Copies the licences and notices out of a library, to where they can be read. */
final class Licences {
  private static final Pattern LEGAL_TEXT =
      Pattern.compile("(?i).*(licen[cs]e|notice|copying)[^/]*(?<!\\.class)");

  private Licences() {}

  /** Fills a folder of {@code licenses} that is named after the jar. */
  static void extract(Path jar, Path jdk, Path licenses) throws IOException {
    String library = MoreFiles.getNameWithoutExtension(jar);
    Path folder = licenses.resolve(library);
    try (FileSystem contents = FileSystems.newFileSystem(jar);
        Stream<Path> files = Files.walk(contents.getPath("/"))) {
      for (Path file : files.filter(Licences::isLegalText).toList()) {
        copy(file, folder.resolve(file.toString().replaceFirst("^/(META-INF/)?", "")));
      }
    }
    // Its licence must go with every copy, yet its jar has none. The JDK holds parts of ICU4J too.
    if (library.startsWith("icu4j-")) {
      copy(jdk.resolve("legal/java.base/icu.md"), folder.resolve("icu.md"));
    }
  }

  private static boolean isLegalText(Path file) {
    return LEGAL_TEXT.matcher(file.toString()).matches() && Files.isRegularFile(file);
  }

  private static void copy(Path from, Path to) throws IOException {
    MoreFiles.createParentDirectories(to);
    Files.write(to, Files.readAllBytes(from));
  }
}
