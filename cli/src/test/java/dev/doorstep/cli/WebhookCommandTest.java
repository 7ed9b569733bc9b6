package dev.doorstep.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WebhookCommandTest {
  private final BlockingQueue<String> bodies = new LinkedBlockingQueue<>();
  private volatile int status = 200;
  @AutoClose Shell shell;
  private HttpServer receiver;

  @BeforeEach
  void start(@TempDir Path home) throws IOException {
    shell = new Shell(home);
    receiver = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    receiver.createContext(
        "/",
        exchange -> {
          try (exchange) {
            bodies.add(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
            exchange.sendResponseHeaders(status, -1);
          }
        });
    receiver.start();

    publish("p=reject");
    var _ = shell.write("clients.txt", "a.test\n");
    assertThat(shell.run("import ~/clients.txt --name clients").status()).isZero();
    shell.input = "http://127.0.0.1:" + receiver.getAddress().getPort() + "/s3cret\n";
    assertThat(shell.run("webhook add - --list clients").out()).matches("whsec_\\S{44}\n");
  }

  @AfterEach
  void stop() {
    receiver.stop(0);
  }

  private void publish(String policy) {
    shell.internet.dns().zone("a.test", "_dmarc TXT \"v=DMARC1; " + policy + "\"");
  }

  @Test
  void aScanFromCronTakesItsSecondLookAndSendsTheAlert() throws IOException {
    var _ = shell.write("quick.toml", "extends = \"mail\"\nrevisit.second_look = \"500ms\"\n");
    String scan = "scan ~/clients.txt --profile ~/quick.toml";
    assertThat(shell.run(scan).err()).doesNotContain("alert");
    publish("p=none");

    assertThat(shell.run(scan).err()).contains("to webhook 1: delivered (status 200)");
    assertThat(shell.run(scan).err()).doesNotContain("alert");
    assertThat(bodies).singleElement().asString().contains("DMARC became weaker for a.test");
    assertThat(shell.run("webhook deliveries").out()).contains("delivered", "DMARC became weaker");
  }

  @Test
  void serveSendsAlertsAndLogsNoSecret() throws Exception {
    var _ =
        shell.write(
            "quick.toml",
            "extends = \"survey\"\nrevisit.every = \"1s\"\nrevisit.second_look = \"500ms\"\n");
    String options = " --profile ~/quick.toml --contact https://bot.example/";
    assertThat(shell.run("scan ~/clients.txt" + options).status()).isZero();
    publish("p=none");

    Process serve = shell.start("serve --port 0" + options, shell.home.resolve("out.txt"));
    try {
      assertThat(bodies.poll(2, TimeUnit.MINUTES)).contains("DMARC became weaker for a.test");
    } finally {
      serve.destroy();
      serve.waitFor();
    }
    assertThat(Files.readString(shell.home.resolve("err.txt")))
        .contains("\"stopped\"")
        .doesNotContain("s3cret", "whsec_", "internal_error");
  }

  @Test
  void aWebhookIsListedTestedAndRemoved() {
    assertThat(shell.run("webhook list").out()).contains("clients", "/…").doesNotContain("s3cret");
    assertThat(shell.run("webhook add - --list clients").err()).contains("there already");
    assertThat(shell.run("webhook add -").err()).contains("either --list NAME or --proofs");

    status = 500;
    Shell.Result failed = shell.run("webhook test 1");
    assertThat(failed.status()).isEqualTo(Exit.COULD_NOT_WORK);
    assertThat(failed.err()).contains("not delivered: status 500");
    status = 200;
    assertThat(shell.run("webhook retry 1").out()).isEqualTo("Delivered: status 200.\n");
    assertThat(shell.run("webhook deliveries 1 --json").json().getFirst().get("attempts").asInt())
        .isEqualTo(2);

    assertThat(shell.run("webhook remove 1").status()).isZero();
    assertThat(shell.run("webhook test 1").status()).isEqualTo(Exit.WRONG_USE);
  }
}
