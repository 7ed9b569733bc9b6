package dev.doorstep.cli.bench;

import static com.google.common.base.Preconditions.checkState;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import dev.doorstep.report.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;

/** The wrk on the PATH, aimed at one server with the requests of load.lua. */
final class Wrk {
  private final String url;
  private final Path script;

  /** {@code statuses} counts the answers. A time-out is a socket error too. */
  record Outcome(double seconds, SortedMap<Integer, Long> statuses, long socketErrors) {
    long countOf(int status) {
      return statuses.getOrDefault(status, 0L);
    }

    double rateOf(int status) {
      return countOf(status) / seconds;
    }

    boolean hasOnly(Integer... allowed) {
      return socketErrors == 0 && List.of(allowed).containsAll(statuses.keySet());
    }
  }

  Wrk(String url, Path folder) throws IOException {
    this.url = url;
    this.script =
        Files.write(
            folder.resolve("load.lua"),
            Resources.toByteArray(Resources.getResource(Wrk.class, "load.lua")));
  }

  Process start(int connections, Duration duration, List<String> load) throws IOException {
    List<String> command = new ArrayList<>(List.of("wrk", "-t1", "--timeout", "30s"));
    command.addAll(List.of("-c" + connections, "-d" + duration.toSeconds()));
    command.addAll(List.of("-s", script.toString(), url, "--"));
    command.addAll(load);
    return new ProcessBuilder(command).redirectErrorStream(true).start();
  }

  static Outcome await(Process wrk) throws IOException, InterruptedException {
    String output = new String(wrk.getInputStream().readAllBytes(), UTF_8);
    checkState(wrk.waitFor() == 0, "wrk failed: %s", output);
    return Json.PUBLIC.readValue(output.lines().toList().getLast(), Outcome.class);
  }
}
