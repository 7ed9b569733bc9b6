package dev.doorstep.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Verify;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import com.google.common.net.HostAndPort;
import dev.doorstep.policy.Time;
import dev.doorstep.testkit.Internet;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * Runs the common commands against a loopback internet. The launcher has the JVM record this in an
 * ahead-of-time cache, from which later runs start with their classes loaded and linked.
 */
public final class Training {
  private final BufferedReader answers;
  private final PrintWriter questions;

  private Training(Process internet) {
    answers = internet.inputReader(UTF_8);
    questions = new PrintWriter(internet.outputWriter(UTF_8), true);
  }

  public static void main(String[] args) throws IOException, InterruptedException {
    Path folder = Files.createTempDirectory("doorstep-training");
    Process internet =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-cp",
                System.getProperty("java.class.path"),
                Training.class.getPackageName() + ".TrainingInternet",
                folder.toString())
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    try {
      new Training(internet).runCommands(folder);
    } finally {
      internet.destroyForcibly().waitFor();
      MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
    }
  }

  private void runCommands(Path folder) throws IOException {
    PrintWriter nowhere = new PrintWriter(Writer.nullWriter());
    Map<String, String> environment =
        Map.of(
            "HOME", folder.toString(),
            "DOORSTEP_RESOLVER", answers.readLine(),
            "DOORSTEP_CA_FILE", folder.resolve(TrainingInternet.ROOT).toString(),
            "DOORSTEP_ALLOW_NETWORK", Internet.NETWORK,
            "DOORSTEP_CONTACT", "https://bot.example/");
    Console console =
        new Console(
            environment,
            InputStream.nullInputStream(),
            OutputStream.nullOutputStream(),
            nowhere,
            nowhere,
            false,
            false,
            100,
            Time.SYSTEM,
            builder -> builder.route(this::route));
    String list = folder.resolve(TrainingInternet.LIST).toString();
    for (List<String> command :
        List.of(
            List.of("check", "shop0.test"),
            List.of("spf", "shop0.test", "--ip", "192.0.2.1"),
            List.of("scan", list, "--rate", "unlimited"),
            List.of("check", "--json", "--profile", "onboarding", "shop0.test"))) {
      Verify.verify(
          Main.run(console, command.toArray(String[]::new)) == Exit.DONE, "%s failed", command);
    }
  }

  private synchronized InetSocketAddress route(InetSocketAddress target) {
    questions.println(
        HostAndPort.fromParts(target.getAddress().getHostAddress(), target.getPort()));
    try {
      return new InetSocketAddress(
          InetAddress.getLoopbackAddress(), Integer.parseInt(answers.readLine()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
