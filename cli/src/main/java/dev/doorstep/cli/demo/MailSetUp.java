package dev.doorstep.cli.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.doorstep.testkit.Internet;
import dev.doorstep.testkit.Page;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PublicKey;
import java.security.spec.RSAKeyGenParameterSpec;
import java.security.spec.RSAPublicKeySpec;
import java.util.Base64;
import java.util.random.RandomGenerator;

/** What a domain that takes mail publishes, day by day. Each int is the day a trait begins. */
final class MailSetUp {
  static final String DKIM_SELECTOR = "mail";

  private final String domain;
  private final String address;
  private final MailHost firstHost;
  private final MailHost nextHost;
  private final int moved;
  private final int spf;
  private final int spfStrict;
  private final int spfOverLimit;
  private final int spfRepaired;
  private final boolean spfTwice;
  private final int dmarc;
  private final int quarantine;
  private final int reject;
  private final boolean dmarcTwice;
  private final boolean asksForReports;
  private final int mtaSts;
  private final int enforce;
  private final int policyLost;
  private final int tlsRpt;
  private final int bimi;
  private final boolean logoIsUnfit;

  /** {@code care} is about 1; the more, the likelier the owner is to adopt a standard. */
  MailSetUp(String domain, String address, double care, Chance chance, RandomGenerator random) {
    this.domain = domain;
    this.address = address;
    firstHost = MailHost.draw(random);
    nextHost = MailHost.draw(random);
    moved = chance.from(0, 5);
    spf = chance.from(66 + 12 * care, 78 + 12 * care);
    spfStrict = chance.from(30, 38);
    spfOverLimit = chance.from(4, 7);
    spfRepaired = chance.from(0, 35);
    spfTwice = chance.percent(3);
    dmarc = chance.from(42 * care, 68 * care);
    quarantine = chance.from(35 * care, 50 * care);
    reject = Math.max(quarantine, chance.from(40, 62));
    dmarcTwice = chance.percent(3);
    asksForReports = chance.percent(75);
    mtaSts = chance.from(2 * care, 7 * care);
    enforce = chance.from(35, 70);
    policyLost = chance.from(6, 15);
    tlsRpt = Math.min(mtaSts, chance.from(2 * care, 6 * care));
    bimi = Math.max(Math.max(dmarc, quarantine), chance.from(3 * care, 8 * care));
    logoIsUnfit = chance.percent(20);
  }

  /** Adds the day's records to a zone that has none of them, and serves the files they name. */
  void publish(Internet internet, int day) {
    MailHost host = day >= moved ? nextHost : firstHost;
    internet.dns().add(domain + ". MX 10 " + host.exchange() + ".");
    if (day >= spf) {
      publishSpf(internet, host, day);
      internet
          .dns()
          .addText(
              DKIM_SELECTOR + "._domainkey." + domain, dkimKey(day >= spfStrict ? 2048 : 1024));
    }
    if (day >= dmarc) {
      String policy = day >= reject ? "reject" : day >= quarantine ? "quarantine" : "none";
      String reports = asksForReports ? "; rua=mailto:dmarc@" + domain : "";
      internet.dns().addText("_dmarc." + domain, "v=DMARC1; p=" + policy + reports);
      if (dmarcTwice) {
        internet.dns().addText("_dmarc." + domain, "v=DMARC1; p=none; pct=100");
      }
    }
    if (day >= mtaSts) {
      publishMtaSts(internet, host, day);
    }
    if (day >= tlsRpt) {
      internet.dns().addText("_smtp._tls." + domain, "v=TLSRPTv1; rua=mailto:tls@" + domain);
    }
    if (day >= bimi) {
      String url = "https://brand." + domain + "/logo.svg";
      internet.dns().addText("default._bimi." + domain, "v=BIMI1; l=" + url);
      internet.dns().add("brand." + domain + ". A " + address);
      internet.web().page(url, Page.of(200, "image/svg+xml", logo().getBytes(UTF_8)));
    }
  }

  /** Nothing is ever signed with it, so any number of that length will do. */
  private static String dkimKey(int bits) {
    BigInteger modulus = BigInteger.ONE.setBit(bits - 1);
    try {
      PublicKey key =
          KeyFactory.getInstance("RSA")
              .generatePublic(new RSAPublicKeySpec(modulus, RSAKeyGenParameterSpec.F4));
      return "v=DKIM1; p=" + Base64.getEncoder().encodeToString(key.getEncoded());
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("every JDK has RSA", e);
    }
  }

  private String logo() {
    return """
    <svg xmlns="http://www.w3.org/2000/svg" version="1.2" baseProfile="%s" viewBox="0 0 96 96">\
    <title>%s</title><circle cx="48" cy="48" r="40" fill="#246"/></svg>\
    """
        .formatted(logoIsUnfit ? "full" : "tiny-ps", domain);
  }

  private void publishSpf(Internet internet, MailHost host, int day) {
    boolean broken = day < spfRepaired;
    String senders =
        broken && day >= spfOverLimit ? " include:" + String.join(" include:", World.SENDERS) : "";
    String all = day >= spfStrict ? " -all" : " ~all";
    internet.dns().addText(domain, "v=spf1 include:" + host.spf() + senders + all);
    if (broken && spfTwice) {
      internet.dns().addText(domain, "v=spf1 include:" + World.SENDERS.getFirst() + " ~all");
    }
  }

  private void publishMtaSts(Internet internet, MailHost host, int day) {
    String policy =
        "version: STSv1\r\nmode: %s\r\nmx: %s\r\nmax_age: 604800\r\n"
            .formatted(day >= enforce ? "enforce" : "testing", host.exchange());
    internet.dns().addText("_mta-sts." + domain, "v=STSv1; id=" + (day + 1));
    internet.dns().add("mta-sts." + domain + ". A " + address);
    internet
        .web()
        .page(
            "https://mta-sts." + domain + "/.well-known/mta-sts.txt",
            day >= policyLost ? Page.status(404) : Page.text(policy));
  }
}
