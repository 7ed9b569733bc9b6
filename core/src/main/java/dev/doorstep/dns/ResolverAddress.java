package dev.doorstep.dns;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import com.google.common.net.HostAndPort;
import com.google.common.net.InetAddresses;
import dev.doorstep.web.Urls;
import java.net.InetSocketAddress;
import okhttp3.HttpUrl;

/** Where a recursive resolver is. */
public sealed interface ResolverAddress {
  int DNS_PORT = 53;

  /** For UDP and TCP. */
  record Plain(InetSocketAddress socket) implements ResolverAddress {
    @Override
    public String toString() {
      String host = InetAddresses.toAddrString(socket.getAddress());
      return socket.getPort() == DNS_PORT
          ? host
          : HostAndPort.fromParts(host, socket.getPort()).toString();
    }
  }

  /** For DNS over HTTPS. */
  record Https(HttpUrl url) implements ResolverAddress {
    /**
     * Only the origin: a personal address holds its secret in the path, and this goes into reports.
     */
    @Override
    public String toString() {
      return new HttpUrl.Builder()
          .scheme(url.scheme())
          .host(url.host())
          .port(url.port())
          .toString();
    }
  }

  /**
   * Reads {@code ADDRESS[:PORT]} or an {@code https://} URL.
   *
   * @throws IllegalArgumentException if it is neither
   */
  static ResolverAddress parse(String text) {
    try {
      if (text.contains("://")) {
        HttpUrl url = Urls.parse(text);
        checkArgument(url != null && url.isHttps());
        return new Https(requireNonNull(url));
      }
      HostAndPort address = HostAndPort.fromString(text).withDefaultPort(DNS_PORT);
      return new Plain(
          new InetSocketAddress(InetAddresses.forString(address.getHost()), address.getPort()));
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          "resolver '" + text + "' is not an IP address, ADDRESS:PORT or https:// URL", e);
    }
  }
}
