package dev.doorstep.server.http;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import com.google.common.net.InetAddresses;
import dev.doorstep.name.Network;
import io.javalin.Javalin;
import io.javalin.http.Context;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClientTest {
  private static final List<Network> PROXIES =
      List.of(Network.parse("127.0.0.0/8"), Network.parse("10.0.0.0/8"));

  private static Javalin server;
  @AutoClose private static final HttpClient HTTP = HttpClient.newHttpClient();

  @BeforeAll
  static void start() {
    server =
        Javalin.create(
                config -> {
                  config.routes.get("/trusting", ctx -> tell(ctx, PROXIES));
                  config.routes.get("/wary", ctx -> tell(ctx, List.of()));
                })
            .start("127.0.0.1", 0);
  }

  private static void tell(Context ctx, List<Network> proxies) {
    Client client = Client.identify(ctx, proxies);
    ctx.result(InetAddresses.toAddrString(client.address()) + " " + client.overHttps());
  }

  @AfterAll
  static void stop() {
    server.stop();
  }

  /** A semicolon parts two header lines. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          wary     | 192.0.2.1                         | https | 127.0.0.1 false
          trusting | 192.0.2.1                         | https | 192.0.2.1 true
          trusting | 192.0.2.1                         | http  | 192.0.2.1 false
          trusting | 198.51.100.9, 192.0.2.1, 10.0.0.2 | http  | 192.0.2.1 false
          trusting | 198.51.100.9;192.0.2.1            | http  | 192.0.2.1 false
          trusting | 10.0.0.3, 192.0.2.1               | http  | 192.0.2.1 false
          trusting | 10.0.0.3, 10.0.0.2                | http  | 10.0.0.3 false
          trusting | 2001:db8::1                       | http  | 2001:db8::1 false
          trusting | 192.0.2.1, unknown                | http  | 127.0.0.1 false
          trusting | 192.0.2.1,                        | http  | 127.0.0.1 false
          trusting | fe80::1%nowhere                   | http  | 127.0.0.1 false
          """)
  void onlyWhatOurOwnProxiesSayIsBelieved(String path, String hops, String scheme, String expected)
      throws IOException, InterruptedException {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + server.port() + "/" + path))
            .header("X-Forwarded-Proto", scheme);
    Splitter.on(';').split(hops).forEach(line -> request.header("X-Forwarded-For", line));

    assertThat(HTTP.send(request.build(), HttpResponse.BodyHandlers.ofString()).body())
        .isEqualTo(expected);
  }
}
