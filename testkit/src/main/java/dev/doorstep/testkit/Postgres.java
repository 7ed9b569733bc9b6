package dev.doorstep.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Suppliers;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;

/** A private PostgreSQL cluster on loopback, from the programs of Debian's package. */
public final class Postgres implements AutoCloseable {
  private static final String USER = "doorstep";

  /** PostgreSQL refuses to run as root. */
  private static final String UNPRIVILEGED = "nobody";

  private static final Supplier<Postgres> SHARED =
      Suppliers.memoize(() -> new Postgres("fsync = off", "max_connections = 200"));

  private final Path programs =
      findPrograms().orElseThrow(() -> new IllegalStateException("install the package postgresql"));
  private final boolean isRoot = System.getProperty("user.name").equals("root");
  private final String password = UUID.randomUUID().toString();
  private final Map<Object, String> databases = new HashMap<>();
  private final Path folder;
  private final int port;

  /** Starts a cluster with these lines in its configuration. It is gone when the JVM ends. */
  public Postgres(String... settings) {
    try {
      folder = Files.createTempDirectory("doorstep-postgres");
      Files.writeString(folder.resolve("password"), password);
      if (isRoot) {
        var users = folder.getFileSystem().getUserPrincipalLookupService();
        Files.setOwner(folder, users.lookupPrincipalByName(UNPRIVILEGED));
        Files.setOwner(folder.resolve("password"), users.lookupPrincipalByName(UNPRIVILEGED));
      }
      try (ServerSocket probe = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
        port = probe.getLocalPort();
      }
      Runtime.getRuntime().addShutdownHook(new Thread(this::close));
      // A collation that is not bytewise, as most servers have.
      run(
          "initdb -D data --no-sync --pwfile=password --auth=scram-sha-256 --encoding=UTF8"
              + " --locale=C --locale-provider=icu --icu-locale=en-u-ka-shifted -U "
              + USER);
      List<String> lines = new ArrayList<>(List.of(settings));
      lines.addAll(
          List.of(
              "port = " + port, "listen_addresses = '127.0.0.1'", "unix_socket_directories = ''"));
      Files.write(folder.resolve("data/postgresql.conf"), lines, StandardOpenOption.APPEND);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    start();
  }

  /** The cluster that all tests of this JVM share. They must not stop it. */
  public static Postgres shared() {
    return SHARED.get();
  }

  /** Whether tests should use PostgreSQL: it is installed, or {@code CI} is set to require it. */
  public static boolean isExpected() {
    return System.getenv("CI") != null || findPrograms().isPresent();
  }

  private static Optional<Path> findPrograms() {
    File[] versions = new File("/usr/lib/postgresql").listFiles();
    return Arrays.stream(versions == null ? new File[0] : versions)
        .map(version -> version.toPath().resolve("bin"))
        .filter(bin -> Files.isExecutable(bin.resolve("initdb")))
        .max(Comparator.naturalOrder());
  }

  /** The URL of the database that belongs to a key, which is created empty on first use. */
  public synchronized String databaseOf(Object key) {
    String name = databases.get(key);
    if (name == null) {
      name = "store" + databases.size();
      run("createdb -h 127.0.0.1 -p " + port + " -U " + USER + " " + name);
      databases.put(key, name);
    }
    return "postgresql://" + USER + ":" + password + "@127.0.0.1:" + port + "/" + name;
  }

  public String password() {
    return password;
  }

  /** What the server has logged. */
  public String log() throws IOException {
    return Files.readString(folder.resolve("log"));
  }

  public void start() {
    run("pg_ctl start -D data -l log --wait");
  }

  /** Stops the server as a crash would, so that the next start has to recover. */
  public void crash() {
    run("pg_ctl stop -D data --mode=immediate --wait");
  }

  private void run(String line) {
    List<String> command = new ArrayList<>(List.of(line.split(" ", -1)));
    command.set(0, programs.resolve(command.getFirst()).toString());
    if (isRoot) {
      command.addAll(
          0, List.of("setpriv", "--reuid=" + UNPRIVILEGED, "--regid=nogroup", "--clear-groups"));
    }
    ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
    builder.environment().keySet().removeIf(name -> name.startsWith("PG"));
    builder.environment().put("PGPASSWORD", password);
    try {
      Process process = builder.redirectErrorStream(true).start();
      String output = new String(process.getInputStream().readAllBytes(), UTF_8);
      if (process.onExit().join().exitValue() != 0) {
        throw new IllegalStateException(line + " failed: " + output);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public synchronized void close() {
    if (Files.exists(folder.resolve("data/postmaster.pid"))) {
      crash();
    }
    try {
      if (Files.exists(folder)) {
        MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
