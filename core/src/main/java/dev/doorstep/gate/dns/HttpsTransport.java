package dev.doorstep.gate.dns;

import static java.util.Objects.requireNonNullElse;

import dev.doorstep.dns.DnsCodec;
import dev.doorstep.gate.tls.ChainJudge;
import dev.doorstep.gate.tls.TrustedHosts;
import dev.doorstep.web.RetryAfter;
import java.io.IOException;
import java.net.ProtocolException;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.net.ssl.SSLPeerUnverifiedException;
import okhttp3.Call;
import okhttp3.HttpUrl;
import okhttp3.MediaType;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;

/** DNS over HTTPS (RFC 8484), on HTTP/2 where the resolver offers it. */
final class HttpsTransport implements Transport {
  private static final String MEDIA_TYPE = "application/dns-message";
  private static final int MAX_MESSAGE = 65_535;
  private static final int MAX_STREAMS = 64;
  private static final int TOO_MANY_REQUESTS = 429;
  private static final Duration TIMEOUT = Duration.ofSeconds(8);

  private final HttpUrl url;
  private final String userAgent;
  private final OkHttpClient client;

  /** One stream until a connection stands, or a burst would open a connection per question. */
  private final Semaphore streams = new Semaphore(1);

  private final AtomicBoolean connected = new AtomicBoolean();
  private volatile Instant quietUntil = Instant.MIN;

  HttpsTransport(HttpUrl url, ChainJudge judge, String userAgent) {
    this.url = url;
    this.userAgent = userAgent;

    this.client = TrustedHosts.client(judge).callTimeout(TIMEOUT).build();
  }

  @Override
  public Runnable send(byte[] query, Listener listener) {
    AtomicBoolean wanted = new AtomicBoolean(true);
    Request request =
        new Request.Builder()
            .url(url)
            .header("Accept", MEDIA_TYPE)
            .header("User-Agent", userAgent)
            .post(RequestBody.create(query, MediaType.get(MEDIA_TYPE)))
            .build();
    Thread.startVirtualThread(
        () -> {
          streams.acquireUninterruptibly();
          try {
            if (wanted.get()) {
              exchange(client.newCall(request), query, listener);
            }
          } catch (SSLPeerUnverifiedException e) {
            listener.failed("its certificate is not valid");
          } catch (IOException | IllegalArgumentException e) {
            listener.failed("" + e.getMessage());
          } finally {
            streams.release();
          }
        });
    return () -> wanted.set(false);
  }

  private void exchange(Call call, byte[] query, Listener listener) throws IOException {
    if (Instant.now().isBefore(quietUntil)) {
      throw new ProtocolException("it asked us to wait until " + quietUntil);
    }
    try (Response response = call.execute()) {
      if (connected.compareAndSet(false, true)) {
        streams.release(MAX_STREAMS - 1);
      }
      if (response.code() == TOO_MANY_REQUESTS) {
        RetryAfter.parse(response.header("Retry-After"), Instant.now())
            .ifPresent(until -> quietUntil = until);
      }
      if (!response.isSuccessful()) {
        throw new ProtocolException("HTTP status " + response.code());
      }
      byte[] reply = response.body().byteStream().readNBytes(MAX_MESSAGE);
      if (!DnsCodec.answers(query, reply)) {
        throw new ProtocolException("the response is no DNS answer");
      }
      String age = requireNonNullElse(response.header("Age"), "");
      listener.replied(reply, age.matches("[0-9]{1,9}") ? Long.parseLong(age) : 0);
    }
  }

  @Override
  public void close() {
    client.connectionPool().evictAll();
  }
}
