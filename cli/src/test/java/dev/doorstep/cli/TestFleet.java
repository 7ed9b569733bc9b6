package dev.doorstep.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorstep.policy.Time;
import dev.doorstep.report.Json;
import dev.doorstep.testkit.Internet;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** Node processes on one store, which all reach the internet of one {@link Shell}. */
final class TestFleet implements AutoCloseable {
  private static final String ROUTER = "ROUTER_PORT";

  private final Shell shell;
  private final ServerSocket router = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
  private final Map<String, Process> nodes = new ConcurrentHashMap<>();

  /** Hears the name of a node that has reserved a connection, and is about to open it. */
  volatile Consumer<String> beforeConnecting = _ -> {};

  TestFleet(Shell shell, String store) throws IOException {
    this.shell = shell;
    shell.environment.put("DOORSTEP_DB", store);
    shell.environment.put(ROUTER, "" + router.getLocalPort());
    Thread.startVirtualThread(this::answerNodes);
  }

  /** A node: the command line, with its connections routed by the process that started it. */
  public static void main(String[] args) {
    String node = args[List.of(args).indexOf("--node") + 1];
    Console console =
        new Console(
            System.getenv(),
            System.in,
            System.out,
            new PrintWriter(System.out, true, UTF_8),
            new PrintWriter(System.err, true, UTF_8),
            false,
            false,
            100,
            Time.SYSTEM,
            builder -> builder.allowNetwork(Internet.NETWORK).route(target -> ask(node, target)));
    System.exit(Main.run(console, args));
  }

  private static InetSocketAddress ask(String node, InetSocketAddress target) {
    InetAddress loopback = InetAddress.getLoopbackAddress();
    try (Socket socket = new Socket(loopback, Integer.parseInt(System.getenv(ROUTER)))) {
      DataOutputStream out = new DataOutputStream(socket.getOutputStream());
      out.writeUTF(node);
      out.writeUTF(target.getAddress().getHostAddress());
      out.writeInt(target.getPort());
      return new InetSocketAddress(
          loopback, new DataInputStream(socket.getInputStream()).readInt());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void answerNodes() {
    while (!router.isClosed()) {
      try (Socket socket = router.accept()) {
        DataInputStream in = new DataInputStream(socket.getInputStream());
        String node = in.readUTF();
        var target = new InetSocketAddress(InetAddress.ofLiteral(in.readUTF()), in.readInt());
        beforeConnecting.accept(node);
        new DataOutputStream(socket.getOutputStream())
            .writeInt(shell.internet.route(target).getPort());
      } catch (IOException gone) {
        // The node was killed, or the fleet is closed.
      }
    }
  }

  /** Starts nodes, and waits until they serve. */
  void start(List<String> names, String options) throws IOException, InterruptedException {
    for (String name : names) {

      nodes.put(
          name,
          shell.start(
              TestFleet.class,
              "serve --port 0 --node %s --contact https://%s.example/bot %s"
                  .formatted(name, name, options),
              shell.home.resolve(name + ".out"),
              shell.home.resolve(name + ".log")));
    }
    for (String name : names) {
      while (!log(name).contains("\"url\"")) {
        assertThat(nodes.get(name).isAlive()).as("%s", log(name)).isTrue();
        Thread.sleep(50);
      }
    }
  }

  String log(String node) throws IOException {
    return Files.readString(shell.home.resolve(node + ".log"));
  }

  String url(String node) throws IOException {
    String started =
        log(node).lines().filter(line -> line.contains("\"url\"")).findFirst().orElseThrow();
    return Json.PUBLIC.readTree(started).get("url").asString();
  }

  /** The processor time that the nodes have used. */
  Duration cpu() {
    return nodes.values().stream()
        .map(node -> node.info().totalCpuDuration().orElseThrow())
        .reduce(Duration.ZERO, Duration::plus);
  }

  void signal(String node, String signal) {
    try {
      String command = "kill -" + signal + " " + nodes.get(node).pid();
      assertThat(new ProcessBuilder("sh", "-c", command).start().onExit().join().exitValue())
          .isZero();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() throws IOException {
    nodes.values().forEach(node -> node.destroyForcibly().onExit().join());
    router.close();
  }
}
