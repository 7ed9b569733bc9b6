package dev.doorstep.connect;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import dev.doorstep.Doorstep;
import dev.doorstep.TestBed;
import dev.doorstep.gate.OptOut;
import dev.doorstep.gate.OptOuts;
import dev.doorstep.policy.Time;
import dev.doorstep.report.Archive;
import dev.doorstep.testkit.DnsServer;
import dev.doorstep.testkit.FakeClock;
import dev.doorstep.testkit.Internet;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** A customer's zone and a platform's, on the testkit's DNS server. The clock stands still. */
final class Customer implements AutoCloseable {
  static final String TARGET = "edge.platform.test";
  static final String PLATFORM = "240.0.1.1";
  static final String OLD = "240.0.9.9";
  static final Instant NOW = Instant.parse("2027-01-02T03:04:05Z");
  static final Expectations CNAME = Expectations.of(Expected.cname(TARGET));

  final Internet internet = Internet.start();
  final DnsServer dns = internet.dns();
  final FakeClock clock = new FakeClock(NOW);
  final Archive archive = Archive.inMemory();
  final List<OptOut> optOuts = new CopyOnWriteArrayList<>();
  final Doorstep doorstep = doorstep("connect");

  Customer() {
    dns.zone("platform.test", "edge A " + PLATFORM);
  }

  Doorstep doorstep(String profile) {
    return TestBed.builder(internet, profile)
        .archive(archive)
        .controls(() -> new OptOuts(optOuts))
        .time(new Time(clock, clock::advanceTo))
        .build();
  }

  /** Publishes the zone c.test at Cloudflare. */
  void publishes(String... records) {
    publishesAt("ada.ns.cloudflare.com", records);
  }

  void publishesAt(String nameserver, String... records) {
    dns.zone("c.test", "@ NS " + nameserver + ".\n" + String.join("\n", records));
  }

  Diagnosis connect(String domain, Expected... expected) {
    return connect(domain, Expectations.of(expected));
  }

  Diagnosis connect(String domain, Expectations expected) {
    dns.clearLog();
    return doorstep.connect(domain, expected);
  }

  /**
   * All that the last diagnosis asked, as lines of a name and its types, but for the resolver's
   * probes.
   */
  void wasAsked(String... lines) {
    List<String> expected = new ArrayList<>();
    for (String line : lines) {
      List<String> words = Splitter.on(' ').splitToList(line);
      words.stream().skip(1).forEach(type -> expected.add(words.getFirst() + " " + type));
    }
    // On a busy machine, a question may be sent again.
    assertThat(dns.questions())
        .filteredOn(asked -> !asked.name().equals("."))
        .map(asked -> asked.name() + " " + asked.type())
        .hasSameElementsAs(expected);
  }

  static void assertSays(Diagnosis diagnosis, @Nullable Boolean connected, String... causes) {
    assertThat(diagnosis.findings())
        .map(finding -> finding.code().substring("connect.".length()))
        .filteredOn(code -> !code.equals("cached"))
        .containsExactly(causes);
    assertThat(diagnosis.connected()).isEqualTo(connected);
  }

  static List<String> toAdd(Diagnosis diagnosis) {
    return diagnosis.items().stream()
        .flatMap(item -> item.add().stream())
        .map(entry -> entry.type() + "|" + entry.host() + "|" + entry.value())
        .toList();
  }

  static String message(Diagnosis diagnosis) {
    return diagnosis.findings().getFirst().message();
  }

  @Override
  public void close() {
    doorstep.close();
    internet.close();
  }
}
