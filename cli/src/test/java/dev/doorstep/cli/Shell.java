package dev.doorstep.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import dev.doorstep.Doorstep;
import dev.doorstep.policy.Time;
import dev.doorstep.report.Json;
import dev.doorstep.testkit.Backend;
import dev.doorstep.testkit.Internet;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** Runs commands as a user would, with a home folder and an internet of their own. */
final class Shell implements AutoCloseable {
  final Internet internet = Internet.start();
  final Map<String, String> environment = new HashMap<>();
  final Path home;
  String input = "";
  boolean terminal;

  record Result(int status, String out, String err) {
    List<JsonNode> json() {
      return out.lines().map(Json.PUBLIC::readTree).toList();
    }
  }

  Shell(Path home) {
    this.home = home;
    environment.put("HOME", home.toString());
    environment.put("DOORSTEP_RESOLVER", internet.resolver());
    if (Backend.chosen() != Backend.SQLITE) {
      environment.put("DOORSTEP_DB", Backend.chosen().storeOf(home));
    }
  }

  /** Splits the command at spaces; a leading ~/ is the home folder. */
  Result run(String command) {
    return run(words(command));
  }

  Result run(List<String> arguments) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    StringWriter err = new StringWriter();
    Console console =
        new Console(
            environment,
            new ByteArrayInputStream(input.getBytes(UTF_8)),
            out,
            new PrintWriter(out, false, UTF_8),
            new PrintWriter(err),
            terminal,
            false,
            100,
            Time.SYSTEM,
            this::onTestBed);
    int status = Main.run(console, arguments.toArray(String[]::new));
    assertThat(err.toString()).doesNotContain("\tat ", "internal error");
    return new Result(status, out.toString(UTF_8), err.toString());
  }

  Doorstep.Builder onTestBed(Doorstep.Builder builder) {
    return builder
        .route(internet::route)
        .allowNetwork(Internet.NETWORK)
        .trust(internet.authority().root());
  }

  /** Starts the command as a process of its own, which can be killed. */
  Process start(String command, Path out) throws IOException {
    return start(Main.class, command, out, home.resolve("err.txt"));
  }

  Process start(Class<?> main, String command, Path out, Path err) throws IOException {
    List<String> line =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "--enable-native-access=ALL-UNNAMED",
                "-Djava.io.tmpdir=" + home,
                "-cp",
                System.getProperty("java.class.path"),
                main.getName()));
    line.addAll(words(command));
    ProcessBuilder process =
        new ProcessBuilder(line).redirectOutput(out.toFile()).redirectError(err.toFile());
    process.environment().clear();
    process.environment().putAll(environment);
    return process.start();
  }

  private List<String> words(String command) {
    return Splitter.on(' ')
        .splitToStream(command)
        .map(word -> word.startsWith("~/") ? home + word.substring(1) : word)
        .toList();
  }

  Path write(String name, String text) throws IOException {
    Files.createDirectories(home.resolve(name).getParent());
    return Files.writeString(home.resolve(name), text);
  }

  @Override
  public void close() {
    internet.close();
  }
}
