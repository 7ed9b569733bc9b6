package dev.doorstep.cli.demo;

import dev.doorstep.testkit.Internet;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/** Made-up domains and their providers on the testkit's internet. The same on every run. */
final class World {
  static final int DAYS = 90;

  static final int PROVIDERS_NETWORK = 1;
  static final int CROWDED_NETWORK = 2;
  static final int FIRST_OWN_NETWORK = 256;

  /** The last domains by rank share one network, whose visits have to take turns. */
  private static final int PERCENT_CROWDED = 4;

  /** Services that send on a domain's behalf. Together they are over SPF's limit of lookups. */
  static final List<String> SENDERS =
      List.of(
          "spf.newsletter.test",
          "spf.helpdesk.test",
          "spf.invoices.test",
          "spf.surveys.test",
          "spf.bookings.test");

  private static final long SEED = 2606;

  private final Internet internet;
  private final int uncrowded;
  private final List<MadeUpDomain> domains = new ArrayList<>();

  World(Internet internet, int size) {
    this.internet = internet;
    this.uncrowded = size - size * PERCENT_CROWDED / 100;
    // Nobody reads the logs, which would grow for as long as the demo runs.
    internet.dns().onQuestion(_ -> {});
    internet.web().onConnection(_ -> {});
    internet.web().onHandshake(_ -> {});
    internet.web().onRequest(_ -> {});
    internet.web().certificateLifetime(Duration.ofDays(200));
    internet.dns().sign(".");
    List.of("test", "example").forEach(internet.dns()::unsign);
    MailHost.publishAll(internet.dns());
    for (String sender : SENDERS) {
      internet.dns().addText(sender, "v=spf1 include:_net." + sender + " ~all");
      internet.dns().addText("_net." + sender, "v=spf1 ip4:192.0.2.0/24 ~all");
    }
    SplittableRandom random = new SplittableRandom(SEED);

    for (String name : MadeUpNames.draw(size, random)) {
      int number = domains.size();
      MadeUpDomain domain =
          new MadeUpDomain(
              name, number, (double) number / size, number >= uncrowded, random.split());
      domain.publishWebsite(internet);
      domains.add(domain);
    }
  }

  /** How many domains, from the first, have a network to themselves. */
  int uncrowded() {
    return uncrowded;
  }

  /** By rank. */
  List<String> names() {
    return domains.stream().map(MadeUpDomain::name).toList();
  }

  /** Makes the changes of a day. Days must come in order, from 0. */
  void liveThrough(int day) {
    domains.forEach(domain -> domain.liveThrough(day, internet));
  }
}
