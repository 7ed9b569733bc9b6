package dev.doorstep.packaging;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.base.Verify.verify;

import com.google.common.io.MoreFiles;
import dev.doorstep.gate.tls.Roots;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.spi.ToolProvider;

/** Cuts a Java runtime for Doorstep from the JDK that runs this. */
final class TrimmedRuntime {
  private static final List<String> MODULES =
      List.of(
          "java.logging",
          "java.management", // Jetty, HikariCP
          "java.naming", // HikariCP, dnsjava, PostgreSQL's host name check
          "java.security.jgss", // PostgreSQL's driver
          "java.sql",
          "java.xml",
          "jdk.charsets", // home pages in the encodings of East Asia
          "jdk.management", // Micrometer
          "jdk.unsupported", // Guava
          "jdk.zipfs"); // Jetty reads assets from jars

  private TrimmedRuntime() {}

  static void link(Path jdk, Path publicRoots, Path runtime)
      throws IOException, GeneralSecurityException {
    int status =
        ToolProvider.findFirst("jlink")
            .orElseThrow()
            .run(
                System.out,
                System.err,
                "--add-modules=" + String.join(",", MODULES),
                "--no-header-files",
                "--no-man-pages",
                "--output=" + runtime);
    verify(status == 0, "jlink failed");
    Files.writeString(
        runtime.resolve("release"),
        "IMPLEMENTOR=\"%s\"\nJAVA_RUNTIME_VERSION=\"%s\"\n"
            .formatted(System.getProperty("java.vendor"), Runtime.version()),
        StandardOpenOption.APPEND);

    // A packaged JDK links to the machine's roots, and jlink would copy those, private ones too.
    String cacerts = "lib/security/cacerts";
    if (Files.isSymbolicLink(jdk.resolve(cacerts))) {
      writeRoots(publicRoots, runtime.resolve(cacerts));
    }
  }

  /** Replaces a trust store by one with the certificates of a folder of PEM files. */
  static void writeRoots(Path folder, Path cacerts) throws IOException, GeneralSecurityException {
    checkArgument(
        Files.isDirectory(folder),
        "this JDK trusts the roots of this machine, which must not be shipped, and there is no %s;"
            + " name a folder of public roots in PEM files with -Droots=FOLDER",
        folder);
    KeyStore store = KeyStore.getInstance("JKS"); // unlike PKCS12, it is read without a password
    store.load(null, null);
    for (Path file : MoreFiles.listFiles(folder)) {
      for (X509Certificate root : Roots.read(file)) {
        store.setCertificateEntry(file.getFileName() + " " + store.size(), root);
      }
    }
    checkArgument(store.size() > 0, "%s holds no roots", folder);
    Files.deleteIfExists(cacerts);
    try (OutputStream out = Files.newOutputStream(cacerts)) {
      store.store(out, "changeit".toCharArray());
    }
  }
}
