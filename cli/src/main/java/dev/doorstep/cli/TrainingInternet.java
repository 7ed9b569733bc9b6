package dev.doorstep.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.net.HostAndPort;
import com.google.common.net.InetAddresses;
import dev.doorstep.testkit.Internet;
import dev.doorstep.testkit.Page;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/**
 * The loopback internet of {@link Training}, as a process of its own, so that none of its classes
 * enter the cache. It prints its resolver's address, and then answers each line that names a target
 * with the port to connect to, until its input ends.
 */
public final class TrainingInternet {
  static final String LIST = "list.txt";
  static final String ROOT = "root.pem";

  private static final int DOMAINS = 3000;
  private static final String LOGO =
      """
      <svg xmlns="http://www.w3.org/2000/svg" version="1.2" baseProfile="tiny-ps" viewBox="0 0 9 9">\
      <title>Logo</title><circle r="4" fill="#246"/></svg>\
      """;

  private TrainingInternet() {}

  public static void main(String[] args) throws IOException {
    Path folder = Path.of(args[0]);
    try (Internet internet = Internet.start()) {
      Files.write(folder.resolve(LIST), populate(internet));
      internet.authority().writeRoot(folder.resolve(ROOT));
      IO.println(internet.resolver());
      for (String line = IO.readln(); line != null; line = IO.readln()) {
        HostAndPort target = HostAndPort.fromString(line);
        IO.println(
            internet
                .route(
                    new InetSocketAddress(
                        InetAddresses.forString(target.getHost()), target.getPort()))
                .getPort());
      }
    }
  }

  private static List<String> populate(Internet internet) {
    internet
        .dns()
        .zone(
            "host.test",
            """
            mx A 192.0.2.25
            _spf TXT "v=spf1 include:_net.host.test ~all"
            _net TXT "v=spf1 ip4:192.0.2.0/24 ip6:2001:db8::/32 ~all"
            *._report._dmarc TXT "v=DMARC1"
            """);
    List<String> domains = new ArrayList<>();
    for (int i = 0; i < DOMAINS; i++) {
      String domain = "shop" + i + ".test";
      domains.add(domain);
      String zone = "@ NS ns1.host.test.\n@ NS ns2.host.test.\n";
      zone +=
          i % 4 == 3
              ? ""
              : "@ MX 10 mx.host.test.\n@ TXT \"v=spf1 mx include:_spf.host.test -all\"\n";
      zone += i % 2 == 1 ? "" : "_dmarc TXT \"v=DMARC1; p=reject; rua=mailto:in@host.test\"\n";
      internet.dns().zone(domain, zone + "@ A " + Internet.address(i, 10));
      if (i % 30 == 0) {
        publishEverything(internet, domain, Internet.address(i, 10));
      }
    }
    internet.site("shop0.test", Internet.address(0, 10), "Shop");
    internet.registry().register("shop0.test", "Names", Instant.EPOCH, Instant.EPOCH);
    return domains;
  }

  private static void publishEverything(Internet internet, String domain, String address) {
    internet.dns().sign(domain);
    internet.dns().add("mta-sts." + domain + ". A " + address);
    internet.dns().add(domain + ". CAA 0 issue \"ca.test\"");
    internet.dns().addText(domain, "filler ".repeat(200));
    internet.dns().addText("_mta-sts." + domain, "v=STSv1; id=1");
    internet.dns().addText("_smtp._tls." + domain, "v=TLSRPTv1; rua=mailto:tls@" + domain);
    internet.dns().addText("default._bimi." + domain, "v=BIMI1; l=https://" + domain + "/logo.svg");
    internet
        .web()
        .page(
            "https://" + domain + "/logo.svg", Page.of(200, "image/svg+xml", LOGO.getBytes(UTF_8)));
    internet
        .web()
        .page(
            "https://mta-sts." + domain + "/.well-known/mta-sts.txt",
            Page.text("version: STSv1\nmode: enforce\nmx: mx.host.test\nmax_age: 604800\n"));
  }
}
