package dev.doorstep.packaging;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Runs the launcher with stand-ins for Java, which prints its arguments, and for Maven. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class LauncherTest {
  private static final String JAVA =
      """
      #!/bin/sh
      for word; do
        case $word in -XX:AOTCacheOutput=*)
          echo trained >> "$HOME/log"
          [ -z "$BROKEN" ] || exit 1
          while [ -e "$HOME/slow" ]; do sleep 0.1; done
          echo cache > "${word#*=}"
        esac
        echo "$word"
      done
      """;
  private static final String MAVEN =
      """
      #!/bin/sh
      echo built >> "$HOME/log"
      mkdir -p "$HOME/a clone/cli/target"
      cp "$HOME/log" "$HOME/a clone/cli/target/doorstep.jar"
      """;
  private static final String WITH_CACHE = "-XX:AOTCache=";

  @TempDir Path home;

  @BeforeEach
  void resolveLinks() throws IOException {
    home = home.toRealPath();
  }

  @Test
  void anInstalledCopyRunsThroughALinkAndGainsACacheInTheUsersFolder() throws Exception {
    install();
    write("slow", "the training lasts while this is here");

    Run first = doorstep(Map.of(), "two words");
    Files.delete(home.resolve("slow"));

    assertThat(first.lines())
        .endsWith("-cp", home + "/an app/doorstep.jar", "dev.doorstep.cli.Main", "two words");
    assertThat(awaitCache()).startsWith(home + "/.cache/doorstep/");
    assertThat(log()).containsExactly("trained");
  }

  @Test
  void theCacheOfAnotherBuildIsNeverUsed() throws Exception {
    install();
    String old = awaitCache();

    write("an app/doorstep.jar", "newer");

    assertThat(awaitCache()).isNotEqualTo(old);
  }

  @Test
  void aServerMakesNoCacheAndNeitherDoesAUserWhoSaysOff() throws Exception {
    install();

    assertThat(doorstep(Map.of(), "serve").status()).isZero();
    assertThat(doorstep(Map.of("DOORSTEP_AOT", "off"), "check").status()).isZero();

    assertThat(home.resolve(".cache")).doesNotExist();
  }

  @Test
  void itRunsWhereNoCacheFolderCanBeMade() throws Exception {
    install();
    write(".cache", "a file in the way");

    assertThat(doorstep(Map.of(), "check").lines())
        .endsWith("check")
        .noneMatch(line -> line.contains(".cache"));
  }

  @Test
  void aCopyOfTheLauncherAloneSaysWhatToDo() throws Exception {
    install();
    Files.delete(home.resolve("an app/doorstep.jar"));

    Run run = doorstep(Map.of(), "check");

    assertThat(run.status()).isEqualTo(3);
    assertThat(run.output()).contains("link to it");
  }

  @Test
  void aCheckoutBuildsAndTrainsOnceForEachChange() throws Exception {
    checkOut();

    assertThat(doorstep(Map.of(), "check").output())
        .contains("building", WITH_CACHE + home + "/a clone/cli/target/");
    assertThat(doorstep(Map.of(), "check").output())
        .contains(WITH_CACHE)
        .doesNotContain("building");
    assertThat(log()).containsExactly("built", "trained");

    Files.setLastModifiedTime(
        home.resolve("a clone/cli/target/doorstep.jar"), FileTime.from(Instant.EPOCH));
    doorstep(Map.of(), "check");

    assertThat(log()).containsExactly("built", "trained", "built", "trained");
    assertThat(home.resolve("a clone/cli/target").toFile().list((_, name) -> name.endsWith(".aot")))
        .hasSize(1);
  }

  @Test
  void aTrainingThatFailsIsNotRepeatedAtEachStart() throws Exception {
    checkOut();

    doorstep(Map.of("BROKEN", "yes"), "check");

    assertThat(doorstep(Map.of(), "check").output()).endsWith("check\n").doesNotContain(WITH_CACHE);
    assertThat(log()).containsExactly("built", "trained");
  }

  @Test
  void aCheckoutTrainsAgainAtOnceIfItsTrainingWasKilled() throws Exception {
    checkOut();
    Path cache = Path.of(awaitCache());
    Files.delete(cache);
    Files.createFile(Path.of(cache + ".tried"));

    assertThat(doorstep(Map.of(), "check").output()).contains(WITH_CACHE);
  }

  private void install() throws IOException {
    write("an app/doorstep.jar", "jar");
    place("an app/bin/doorstep", "an app/runtime");
  }

  private void checkOut() throws IOException {
    for (String source : List.of("pom.xml", "cli/pom.xml", "cli/src/main/Main.java")) {
      write("a clone/" + source, "");
    }
    write("bin/mvn", MAVEN);
    place("a clone/doorstep", "jdk");
  }

  private void place(String launcher, String javaHome) throws IOException {
    write(javaHome + "/release", "JAVA_VERSION=\"25.0.1\"\n");
    write(javaHome + "/bin/java", JAVA);
    write(launcher, Files.readString(Path.of("../doorstep")));
    Files.createSymbolicLink(
        Files.createDirectories(home.resolve("bin")).resolve("doorstep"), Path.of("..", launcher));
  }

  private void write(String name, String text) throws IOException {
    Path file = home.resolve(name);
    Files.createDirectories(file.getParent());
    Files.setPosixFilePermissions(
        Files.writeString(file, text), PosixFilePermissions.fromString("rwxr-xr-x"));
  }

  private Run doorstep(Map<String, String> variables, String argument) throws Exception {
    return Run.of(
        home,
        variables,
        "bash",
        "-c",
        "PATH=~/bin:$PATH JAVA_HOME=~/jdk doorstep \"$0\"",
        argument);
  }

  /** The cache that starts are given, once it has been made in the background. */
  private String awaitCache() throws Exception {
    while (true) {
      for (String line : doorstep(Map.of(), "check").lines()) {
        if (line.startsWith(WITH_CACHE)) {
          return line.substring(WITH_CACHE.length());
        }
      }
      Thread.sleep(Duration.ofMillis(20));
    }
  }

  private List<String> log() throws IOException {
    return Files.readAllLines(home.resolve("log"));
  }
}
