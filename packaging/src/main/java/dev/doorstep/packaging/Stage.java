package dev.doorstep.packaging;

import com.google.common.base.Splitter;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.doorstep.cli.Main;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.jar.Attributes;
import java.util.jar.JarFile;

/** Lays out what is generated for the archives: {@code app} for both, {@code runtime} for one. */
public final class Stage {
  private Stage() {}

  /** Takes the command's jar, a folder of TLS roots, and the folder to make. */
  public static void main(String[] args) throws IOException, GeneralSecurityException {
    Path jar = Path.of(args[0]);
    Path roots = Path.of(args[1]);
    Path stage = Path.of(args[2]);
    if (Files.exists(stage)) {
      MoreFiles.deleteRecursively(stage, RecursiveDeleteOption.ALLOW_INSECURE);
    }
    Path jdk = Path.of(System.getProperty("java.home"));
    Path app = stage.resolve("app");

    Files.createDirectories(app.resolve("lib"));
    Files.copy(jar, app.resolve("doorstep.jar"));
    for (String library : classPath(jar)) {
      Files.copy(jar.resolveSibling(library), app.resolve(library));
      Licences.extract(app.resolve(library), jdk, app.resolve("licenses"));
    }
    describe(new Usage(Main.commandTree()), app.resolve("share"));
    TrimmedRuntime.link(jdk, roots, stage.resolve("runtime"));
  }

  /** The folder beside the jar may also hold libraries of earlier builds. */
  private static List<String> classPath(Path jar) throws IOException {
    try (JarFile file = new JarFile(jar.toFile())) {
      return Splitter.on(' ')
          .splitToList(file.getManifest().getMainAttributes().getValue(Attributes.Name.CLASS_PATH));
    }
  }

  private static void describe(Usage doorstep, Path share) throws IOException {
    write(share.resolve("bash-completion/completions/doorstep"), BashCompletion.of(doorstep));
    write(share.resolve("zsh/site-functions/_doorstep"), ZshCompletion.of(doorstep));
    LocalDate today = LocalDate.now(ZoneOffset.UTC);
    for (Usage command : doorstep.andAllBelow()) {
      write(share.resolve("man/man1/" + command.name("-") + ".1"), ManPage.of(command, today));
    }
  }

  private static void write(Path file, String text) throws IOException {
    MoreFiles.createParentDirectories(file);
    Files.writeString(file, text);
  }
}
