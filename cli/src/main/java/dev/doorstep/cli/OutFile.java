package dev.doorstep.cli;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import java.io.Closeable;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.zip.GZIPOutputStream;

/** A file that is written beside its place, and takes that place only when it is complete. */
final class OutFile implements Closeable {
  private final Path target;
  private final Path partial;
  private final OutputStream stream;

  /** Packs with gzip if the name ends in .gz. */
  OutFile(Path target) {
    checkArgument(!Files.isDirectory(target), "%s is a folder", target);
    this.target = target;
    this.partial = target.resolveSibling("." + target.getFileName() + ".partial");
    try {
      FileOutputStream file = new FileOutputStream(partial.toFile(), true);
      if (file.getChannel().tryLock() == null) {
        file.close();
        throw new IllegalArgumentException("another command is writing " + target);
      }
      file.getChannel().truncate(0); // what a killed run left
      stream =
          Ascii.toLowerCase(target.toString()).endsWith(".gz")
              ? new GZIPOutputStream(file, 1 << 16)
              : file;
    } catch (IOException e) {
      throw new IllegalArgumentException(
          "cannot write " + target + ": its folder is missing or not writable", e);
    }
  }

  /** Writes a whole file of text. */
  static void write(Path target, String text) throws IOException {
    try (OutFile file = new OutFile(target)) {
      file.stream.write(text.getBytes(UTF_8));
      file.commit();
    }
  }

  OutputStream stream() {
    return stream;
  }

  void commit() throws IOException {
    stream.close();
    Files.move(partial, target, StandardCopyOption.ATOMIC_MOVE);
  }

  @Override
  public void close() throws IOException {
    try (stream) {
      Files.deleteIfExists(partial);
    }
  }
}
