package dev.doorstep.cli.demo;

import dev.doorstep.testkit.DnsFault;
import dev.doorstep.testkit.DnsServer;
import dev.doorstep.testkit.Flaw;
import dev.doorstep.testkit.Internet;
import java.util.List;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** One domain's life through the simulated days. Each int is the day on which a trait begins. */
final class MadeUpDomain {
  private static final List<Flaw> FLAWS = List.of(Flaw.EXPIRED, Flaw.WRONG_NAME, Flaw.SELF_SIGNED);

  private final String name;
  private final Chance chance;
  private final DnsHost dnsHost;
  private final @Nullable MailSetUp mail;
  private final @Nullable String website;
  private final boolean refusesMail;
  private final int signed;
  private final int bogus;
  private final int caa;
  private final int lame;
  private final int lapsed;
  private final Flaw flaw;
  private final boolean oldTls;

  /** {@code rank} runs from 0 to 1. Domains near the top are better looked after. */
  MadeUpDomain(String name, int number, double rank, boolean isCrowded, RandomGenerator random) {
    this.name = name;
    chance = new Chance(random);
    double care = 1.35 - 0.7 * rank;
    String own = Internet.address(World.FIRST_OWN_NETWORK + number, 10);
    String crowded = Internet.address(World.CROWDED_NETWORK, 1 + number % 250);
    dnsHost = DnsHost.draw(random);
    mail = chance.percent(84) ? new MailSetUp(name, own, care, chance, random) : null;
    website = chance.percent(40) ? null : isCrowded ? crowded : own;
    refusesMail = chance.percent(25);
    signed = chance.from(11 * dnsHost.signing(), 17 * dnsHost.signing());
    bogus = Math.max(signed, chance.from(1, 3));
    caa = chance.from(10 * care, 18 * care);
    lame = chance.from(0.4, 0.9);
    lapsed = chance.from(0.8, 1.6);
    flaw = chance.percent(7) ? FLAWS.get(random.nextInt(FLAWS.size())) : Flaw.NONE;
    oldTls = chance.percent(14);
  }

  String name() {
    return name;
  }

  /** Publishes the day's records, if they differ from those of the day before. */
  void liveThrough(int day, Internet internet) {
    if (!chance.changesOn(day)) {
      return;
    }
    DnsServer dns = internet.dns();
    if (day >= lapsed) {
      dns.removeZone(name);
      return;
    }
    dns.zone(name, "@ NS %s.\n@ NS %s.\n".formatted(dnsHost.first(), dnsHost.second()));
    if (website != null) {
      dns.add(name + ". A " + website);
    }
    if (mail != null) {
      mail.publish(internet, day);
    } else if (refusesMail) {
      dns.add(name + ". MX 0 .");
      dns.addText(name, "v=spf1 -all");
      dns.addText("_dmarc." + name, "v=DMARC1; p=reject");
    }
    if (day >= caa) {
      dns.add(name + ". CAA 0 issue \"authority.test\"");
    }
    if (day >= bogus) {
      dns.bogus(name);
    } else if (day >= signed) {
      dns.sign(name);
    }
    if (day >= lame) {
      dns.fault(name, DnsFault.SERVFAIL);
    }
  }

  void publishWebsite(Internet internet) {
    internet.web().certificate(name, flaw);
    if (oldTls) {
      internet.web().tlsVersion(name, "TLSv1.2");
    }
  }
}
