package dev.doorstep.connect;

import static dev.doorstep.connect.Customer.CNAME;
import static dev.doorstep.connect.Customer.NOW;
import static dev.doorstep.connect.Customer.OLD;
import static dev.doorstep.connect.Customer.PLATFORM;
import static dev.doorstep.connect.Customer.TARGET;
import static dev.doorstep.connect.Customer.assertSays;
import static dev.doorstep.connect.Customer.message;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.doorstep.Doorstep;
import dev.doorstep.Profiles;
import dev.doorstep.fault.LimitException;
import dev.doorstep.fault.OutageException;
import dev.doorstep.gate.OptOut;
import dev.doorstep.gate.Target;
import dev.doorstep.name.DomainName;
import dev.doorstep.provider.ProviderTable;
import dev.doorstep.provider.Providers;
import dev.doorstep.testkit.DnsFault;
import dev.doorstep.testkit.Internet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What holds for every diagnosis: freshness, limits, opt-outs, and the input that is refused. */
class DiagnoserTest {
  @AutoClose final Customer customer = new Customer();

  @Test
  void anEditShowsAtOnceAtTheCustomerAndAtThePlatform() {
    customer.publishes();
    assertThat(customer.connect("c.test", CNAME).isConnected()).isFalse();
    customer.publishes("@ A " + OLD);
    assertThat(customer.connect("c.test", CNAME).isConnected()).isFalse();
    customer.dns.zone("platform.test", "edge A " + OLD);
    assertThat(customer.connect("c.test", CNAME).isConnected()).isTrue();
  }

  @Test
  void aStoredCheckTellsWhetherASiteWouldBeDisplaced() {
    customer.publishes("old A 240.0.8.8");
    customer.internet.site("c.test", Internet.address(9, 9), "The bakery");
    customer.internet.web().close(Internet.address(8, 8), 443);
    customer.internet.web().close(Internet.address(8, 8), 80);
    Expected platform = Expected.a(PLATFORM);
    assertThat(customer.connect("c.test", platform).displacesSite()).isNull();
    assertThat(customer.internet.web().connections()).isEmpty();
    assertThat(customer.archive.load(Profiles.load("connect"), DomainName.of("c.test")).entries())
        .isEmpty();

    try (Doorstep onboarding = customer.doorstep("onboarding")) {
      onboarding.check("c.test");
      onboarding.check("old.c.test");
    }
    Diagnosis diagnosis = customer.connect("c.test", platform);
    assertSays(diagnosis, false, "wrong_target", "displaces_site");
    assertThat(diagnosis.displacesSite()).isTrue();
    assertThat(diagnosis.findings().get(1).message()).contains("On 2027-01-02", "The bakery");
    assertThat(customer.connect("old.c.test", platform).displacesSite()).isFalse();

    customer.publishes("@ A " + PLATFORM);
    assertThat(customer.connect("c.test", platform).displacesSite()).isFalse();
  }

  @ParameterizedTest
  @ValueSource(strings = {"c.test", "www.shop.c.test"})
  void anOptOutOfAnyOfTheNamesStopsEveryQuestion(String optedOut) {
    customer.optOuts.add(new OptOut(Target.parse(optedOut), OptOut.Scope.DNS));
    assertSays(
        customer.connect("shop.c.test", Expected.a(PLATFORM), Expected.a(PLATFORM).at("www")),
        null,
        "opted_out");
    customer.wasAsked();
  }

  @Test
  void theSixtyFirstInAnHourAsksNothing() {
    customer.publishes("@ A " + PLATFORM);
    for (int i = 0; i < 60; i++) {
      assertSays(customer.connect("c.test", Expected.a(PLATFORM)), true);
    }
    assertThatExceptionOfType(LimitException.class)
        .isThrownBy(() -> customer.connect("C.test.", CNAME));
    customer.wasAsked();
    customer.clock.advanceTo(NOW.plusSeconds(3601));
    assertSays(customer.connect("c.test", Expected.a(PLATFORM)), true);
  }

  @ParameterizedTest
  @CsvSource({
    "'', shop.c.test",
    "@, shop.c.test",
    "WWW, www.shop.c.test",
    "2024, 2024.shop.c.test",
    "bücher, xn--bcher-kva.shop.c.test",
    "s1._domainkey, s1._domainkey.shop.c.test",
    "www.shop.c.test, www.shop.c.test",
    "_verify.c.test., _verify.c.test",
    "other.test, other.test.shop.c.test"
  })
  void namesAreRelativeUnlessTheyEndInTheCustomersDomain(String name, String full) {
    assertThat(Need.of(DomainName.of("shop.c.test"), List.of(Expected.txt("x").at(name))))
        .map(need -> need.name().toString())
        .containsExactly(full);
  }

  @ParameterizedTest
  @CsvSource({
    "c.test, CNAME, @, https://edge.platform.test/, must be a host name",
    "c.test, CNAME, @, 192.0.2.1, an IP address",
    "c.test, A, @, 2001:db8::1, an IPv4 address",
    "c.test, AAAA, @, ::ffff:192.0.2.1, an IPv6 address",
    "c.test, AAAA, @, fe80::1%1, an IPv6 address",
    "c.test, TXT, @, ' ', from 1 to 2048",
    "c.test, MX, @, 10, must be a host name",
    "c.test, SRV, @, x, must be CNAME",
    "c.test, TXT, other.test., x, must lie in c.test",
    "c.test, TXT, *, x, cannot contain",
    "c.test, TXT, a.b.c.d.e.f.g.h.i.j.k, x, at most 12 labels",
    "co.uk, TXT, @, x, public suffix",
    "printer.local, TXT, @, x, special-use"
  })
  void badInputIsExplainedAndAsksNothing(
      String domain, String type, String name, String value, String message) {
    assertThatIllegalArgumentException()
        .isThrownBy(
            () -> customer.connect(domain, new Expected(Expected.Type.parse(type), name, value)))
        .withMessageContaining(message);
    customer.wasAsked();
  }

  @Test
  void aResolverThatRefusesEverythingIsAnOutage() {
    customer.dns.fault(".", DnsFault.REFUSED);
    assertThatExceptionOfType(OutageException.class)
        .isThrownBy(() -> customer.connect("c.test", CNAME));
  }

  @Test
  void twentyRecordsCanBeExpected() {
    List<Expected> many =
        IntStream.range(0, 21).mapToObj(i -> Expected.cname(TARGET).at("n" + i)).toList();
    customer.publishes("* CNAME edge.platform.test.");
    assertThat(customer.connect("c.test", Expectations.of(many.subList(0, 20))).items())
        .hasSize(20)
        .allMatch(item -> item.state() == Diagnosis.State.RIGHT);
    assertThatIllegalArgumentException().isThrownBy(() -> Expectations.of(many));
    assertThatIllegalArgumentException().isThrownBy(Expectations::of);
  }

  @Test
  void everyFormBelongsToAKnownDnsHost() {
    Set<String> known = new HashSet<>();
    ProviderTable.resource(Providers.class, "dns-hosts.txt")
        .forEachRow((name, _) -> known.add(name));
    ProviderTable.resource(HostForm.class, "host-forms.txt")
        .forEachRow((name, _) -> assertThat(known).contains(name));
  }
}
