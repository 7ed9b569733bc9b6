package dev.doorstep.packaging;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** A program that has ended, with what it wrote to either stream. */
record Run(int status, String output) {
  static Run of(Path home, Map<String, String> variables, String... command)
      throws IOException, InterruptedException {
    Process process = start(home, variables, command);
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    return new Run(process.waitFor(), output);
  }

  /** Starts a program that inherits nothing but the PATH. */
  static Process start(Path home, Map<String, String> variables, String... command)
      throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder(command).directory(home.toFile()).redirectErrorStream(true);
    builder.environment().keySet().retainAll(List.of("PATH"));
    builder.environment().put("HOME", home.toString());
    builder.environment().putAll(variables);
    return builder.start();
  }

  List<String> lines() {
    return output.lines().toList();
  }
}
