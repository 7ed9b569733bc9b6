package dev.doorstep.connect;

import static dev.doorstep.connect.Customer.CNAME;
import static dev.doorstep.connect.Customer.NOW;
import static dev.doorstep.connect.Customer.OLD;
import static dev.doorstep.connect.Customer.PLATFORM;
import static dev.doorstep.connect.Customer.TARGET;
import static dev.doorstep.connect.Customer.assertSays;
import static dev.doorstep.connect.Customer.message;
import static dev.doorstep.connect.Customer.toAdd;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorstep.check.Finding;
import dev.doorstep.dns.Dns;
import dev.doorstep.dns.RecordType;
import dev.doorstep.name.DomainName;
import dev.doorstep.testkit.Asked;
import dev.doorstep.testkit.DnsFault;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** CNAME, A and AAAA records: each cause, and the questions that it took. */
class PointingTest {
  private static final String SHOP = "shop.c.test NS CNAME A AAAA";
  private static final String ZONE = "c.test NS";
  private static final String APEX = "c.test NS CNAME A AAAA";
  private static final String SHOP_TWICE = "shop.c.test.c.test A";
  private static final String APEX_TWICE = "c.test.c.test A";
  private static final String THE_TARGET = TARGET + " CNAME A AAAA";
  private static final Expectations EITHER =
      Expectations.of(Expected.cname(TARGET), Expected.a("240.0.2.1"), Expected.a("240.0.2.2"));

  @AutoClose final Customer customer = new Customer();

  @Test
  void theRightTargetIsConnected() {
    customer.publishes("shop CNAME EDGE.platform.test.");
    Diagnosis diagnosis =
        customer.connect("https://Shop.C.test/cart", Expected.cname("Edge.Platform.test."));
    assertThat(diagnosis.toJson())
        .isEqualToIgnoringWhitespace(
            """
            {"domain": "shop.c.test", "checked_at": "2027-01-02T03:04:05Z", "connected": true,
             "dns_host": {"zone": "c.test", "provider": "Cloudflare", "nameservers": ["ada.ns.cloudflare.com"]},
             "items": [{"name": "shop.c.test", "purpose": "address", "state": "right",
                        "found": ["CNAME edge.platform.test"], "add": []}],
             "displaces_site": false, "cached_until": null, "findings": []}
            """);
    customer.wasAsked(SHOP, ZONE);
  }

  @Test
  void anyExpectedTargetAnywhereOnTheWayCounts() {
    customer.publishes("shop CNAME www", "www CNAME edge.platform.test.");
    assertSays(
        customer.connect(
            "shop.c.test", Expected.cname("new.platform.test"), Expected.cname(TARGET)),
        true);
    customer.wasAsked(SHOP, ZONE);
  }

  @Test
  void aMissingNameIsCachedForTheZonesNegativeTtl() {
    customer.publishes("@ SOA ns hostmaster 1 1 1 1 1800");
    Diagnosis diagnosis = customer.connect("shop.c.test", CNAME);
    assertSays(diagnosis, false, "missing");
    assertThat(diagnosis.findings().getFirst().fix())
        .isEqualTo("At Cloudflare, add: type CNAME, host shop, value edge.platform.test");
    assertThat(diagnosis.cachedUntil()).isEqualTo(NOW.plusSeconds(1800));
    assertThat(diagnosis.findings().getLast().message())
        .contains("30 minutes", "2027-01-02T03:34:05Z");
    assertThat(diagnosis.displacesSite()).isFalse();
    customer.wasAsked(SHOP, ZONE, SHOP_TWICE);
  }

  @Test
  void aDomainThatDoesNotExistHasNoHostToSignInTo() {
    Diagnosis diagnosis = customer.connect("shop.c.test", CNAME.issuedBy("letsencrypt.org"));
    assertSays(diagnosis, false, "no_such_domain");
    assertThat(message(diagnosis)).startsWith("The domain c.test does not exist");
    assertThat(diagnosis.dnsHost()).isNull();
    assertThat(toAdd(diagnosis)).isEmpty();
    assertThat(customer.dns.questions())
        .map(Asked::type)
        .isSubsetOf("NS", "CNAME", "A", "AAAA", "CAA")
        .contains("NS");
  }

  @Test
  void aWrongTargetIsWrongThoughItSharesTheAddressAndIsCachedForItsOwnTtl() {
    customer.dns.add("other.platform.test. 20 A " + PLATFORM);
    customer.publishes("shop 900 CNAME other.platform.test.");
    Diagnosis diagnosis = customer.connect("shop.c.test", CNAME);
    assertSays(diagnosis, false, "wrong_target");
    assertThat(message(diagnosis)).contains("CNAME other.platform.test");
    assertThat(diagnosis.cachedUntil()).isEqualTo(NOW.plusSeconds(900));
    customer.wasAsked(SHOP, ZONE, SHOP_TWICE);
  }

  @Test
  void anOldAddressInPlaceOfTheAlias() {
    customer.publishes("shop A " + OLD);
    assertSays(customer.connect("shop.c.test", CNAME), false, "wrong_target");
    customer.wasAsked(SHOP, ZONE, THE_TARGET, SHOP_TWICE);
  }

  @Test
  void aTargetWithoutItsFinalDotIsGivenWithOne() {
    customer.publishes("shop CNAME edge.platform.test");
    Diagnosis diagnosis = customer.connect("shop.c.test", CNAME);
    assertSays(diagnosis, false, "zone_appended");
    assertThat(toAdd(diagnosis)).containsExactly("CNAME|shop|edge.platform.test.");
    customer.wasAsked(SHOP, ZONE, SHOP_TWICE);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "https://edge.platform.test/.",
        "http://edge.platform.test",
        "edge.platform.test/shop."
      })
  void aUrlAsTheTarget(String url) {
    customer.publishes("shop CNAME " + url);
    assertSays(customer.connect("shop.c.test", CNAME), false, "url_as_target");
    customer.wasAsked(SHOP, ZONE, SHOP_TWICE);
  }

  @Test
  void theNameTypedTwice() {
    customer.publishes("shop.c.test CNAME edge.platform.test.");
    Diagnosis diagnosis = customer.connect("shop.c.test", CNAME);
    assertSays(diagnosis, false, "name_typed_twice");
    assertThat(message(diagnosis)).contains("is at shop.c.test.c.test");
    assertThat(toAdd(diagnosis)).containsExactly("CNAME|shop|edge.platform.test");
    customer.wasAsked(SHOP, ZONE, SHOP_TWICE, "*.c.test.c.test A");
  }

  @Test
  void aWildcardIsNotTakenForTheNameTypedTwiceAndDoesNotHideIt() {
    customer.publishes("* A " + OLD);
    assertSays(customer.connect("shop.c.test", CNAME), false, "wrong_target");
    customer.wasAsked(SHOP, ZONE, THE_TARGET, SHOP_TWICE, "*.c.test.c.test A");

    customer.dns.add("shop.c.test.c.test. CNAME edge.platform.test.");
    assertSays(customer.connect("shop.c.test", CNAME), false, "name_typed_twice", "wrong_target");
  }

  @Test
  void aCnameAtTheApexIsAFaultEvenWithTheRightTarget() {
    customer.dns.zone("c.test", "@ CNAME edge.platform.test.");
    Diagnosis diagnosis = customer.connect("c.test", EITHER);
    assertSays(diagnosis, false, "cname_at_apex");
    assertThat(toAdd(diagnosis)).containsExactly("A|@|240.0.2.1", "A|@|240.0.2.2");
    assertThat(diagnosis.displacesSite()).isFalse();
    customer.wasAsked(APEX);
  }

  @Test
  void aFlattenedCnameIsRight() {
    customer.publishes("@ A " + PLATFORM);
    assertSays(customer.connect("c.test", CNAME), true, "flattened");
    customer.wasAsked(APEX, THE_TARGET);
  }

  @ParameterizedTest
  @CsvSource({
    "ada.ns.cloudflare.com, apex_needs_alias, CNAME|@|edge.platform.test",
    "ns1.dnsimple.com, apex_needs_alias, ALIAS||edge.platform.test",
    "dns1.easydns.com, apex_needs_alias, ANAME|@|edge.platform.test.",
    "ns.unheard-of.test, apex_needs_alias, ALIAS|@|edge.platform.test",
    "ns01.domaincontrol.com, apex_without_alias, ''"
  })
  void theApexGetsWhatItsHostOffersInPlaceOfACname(String nameserver, String cause, String entry) {
    customer.publishesAt(nameserver);
    Diagnosis diagnosis = customer.connect("c.test", CNAME);
    assertSays(diagnosis, false, "missing", cause);
    assertThat(String.join("", toAdd(diagnosis))).isEqualTo(entry);
    customer.wasAsked(APEX, APEX_TWICE);
  }

  @Test
  void theAliasIsAdvisedBelowTheApexAndTheAddressesAtIt() {
    customer.publishes();
    assertThat(toAdd(customer.connect("shop.c.test", EITHER)))
        .containsExactly("CNAME|shop|edge.platform.test");
    assertThat(toAdd(customer.connect("c.test", EITHER)))
        .containsExactly("A|@|240.0.2.1", "A|@|240.0.2.2");

    customer.publishes(
        "@ A 240.0.2.1", "@ A 240.0.2.2", "shop CNAME edge.platform.test.", "www CNAME @");
    for (String name : List.of("shop.c.test", "www.c.test", "c.test")) {
      assertSays(customer.connect(name, EITHER), true);
    }
    customer.wasAsked(APEX);
  }

  @Test
  void aDelegatedSubdomainIsAnApexWithItsOwnHost() {
    customer.publishes();
    customer.dns.zone("shop.c.test", "@ NS ns-1.awsdns-01.org.");
    Diagnosis diagnosis = customer.connect("shop.c.test", EITHER);
    assertThat(diagnosis.dnsHost().provider()).isEqualTo("Amazon Route 53");
    assertThat(toAdd(diagnosis)).containsExactly("A||240.0.2.1", "A||240.0.2.2");
  }

  @Test
  void someOfTheAddressesAreEnoughButNotIpv6Alone() {
    Expectations both = Expectations.of(Expected.a("240.0.2.1"), Expected.aaaa("2001:DB8:0::1"));
    customer.publishes("@ A 240.0.2.1");
    Diagnosis diagnosis = customer.connect("c.test", both);
    assertSays(diagnosis, true, "fewer_addresses");
    assertThat(toAdd(diagnosis)).containsExactly("AAAA|@|2001:db8::1");

    customer.publishes("@ AAAA 2001:db8::1");
    assertSays(customer.connect("c.test", both), false, "missing");
    customer.wasAsked(APEX);
  }

  @ParameterizedTest
  @ValueSource(strings = {"A 240.0.9.9", "AAAA 2001:db8::9"})
  void aStaleAddressBesideTheRightOne(String stale) {
    customer.publishes("@ A " + PLATFORM, "@ " + stale);
    Diagnosis diagnosis = customer.connect("c.test", Expected.a(PLATFORM));
    assertSays(diagnosis, false, "stale_address");
    assertThat(diagnosis.findings().getFirst().fix())
        .isEqualTo("Delete " + stale + " from the records of c.test.");
    customer.wasAsked(APEX);

    assertSays(customer.connect("c.test", CNAME), false, "stale_address");
    customer.wasAsked(APEX, THE_TARGET);
  }

  @ParameterizedTest
  @CsvSource({
    "A 104.21.3.4, Cloudflare",
    "AAAA 2606:4700:3030::1, Cloudflare",
    "A 192.124.249.7, Sucuri"
  })
  void aProxyByItsAddress(String record, String proxy) {
    customer.publishes("shop " + record);
    Diagnosis diagnosis = customer.connect("shop.c.test", CNAME);
    assertSays(diagnosis, false, "proxied");
    assertThat(message(diagnosis)).contains(proxy);
    customer.wasAsked(SHOP, ZONE, THE_TARGET, SHOP_TWICE);
    assertThat(customer.internet.web().connections()).isEmpty();
  }

  @Test
  void anAddressThatIsStillServedBesideTheRightAlias() {
    customer.publishes("shop A " + OLD);
    Dns resolver = customer.doorstep.engine().gate().dns();
    resolver.lookup(
        RecordType.A.at("shop.c.test")); // which it remembers, as a resolver's cache would
    customer.publishes("shop CNAME edge.platform.test.");

    Need need = Need.of(DomainName.of("shop.c.test"), CNAME.records()).getFirst();
    Verdict verdict =
        Observation.of(need, List.of(), resolver, () -> true).sightings().getFirst().assess();
    assertThat(verdict.findings())
        .map(Finding::fix)
        .containsExactly("Delete A 240.0.9.9 from the records of shop.c.test.");
    assertThat(verdict.cachedSeconds()).isEqualTo(3600);
  }

  @Test
  void aProxyByItsAlias() {
    customer.publishes("shop CNAME shop.c.test.cdn.cloudflare.net.");
    assertSays(customer.connect("shop.c.test", CNAME), false, "proxied");
    customer.wasAsked(SHOP, ZONE, SHOP_TWICE);
  }

  @Test
  void aCdnThatAPlatformUsesIsNotTheCustomersProxy() {
    customer.dns.zone("platform.test", "edge A 104.18.0.1\nrival A 104.18.0.2");
    customer.publishes(
        "a CNAME edge.platform.test.",
        "b CNAME rival.platform.test.",
        "c A 104.21.3.4",
        "d CNAME d2.cloudfront.net.");
    assertSays(customer.connect("a.c.test", CNAME), true);
    assertSays(customer.connect("b.c.test", CNAME), false, "wrong_target");
    assertSays(customer.connect("c.c.test", CNAME), null, "shared_proxy");
    assertSays(
        customer.connect("d.c.test", Expected.cname("d1.cloudfront.net")), false, "wrong_target");
  }

  @Test
  void aTargetWithoutAnAddressIsThePlatformsConcernAndNoneForAChallenge() {
    customer.publishes(
        "shop CNAME gone.platform.test.", "_acme-challenge.shop CNAME gone.platform.test.");
    Expected gone = Expected.cname("gone.platform.test");
    assertSays(customer.connect("shop.c.test", gone), true, "target_without_address");
    assertSays(customer.connect("shop.c.test", gone.at("_acme-challenge")), true);
  }

  @Test
  void bogusDnssecIsNamedWithTheFaultsBehindIt() {
    customer.publishes("shop CNAME edge.platform.test.");
    customer.dns.bogus("c.test");
    Diagnosis diagnosis = customer.connect("shop.c.test", CNAME);
    assertSays(diagnosis, false, "dnssec_bogus");
    assertThat(message(diagnosis)).contains("signatures of c.test ");
    assertThat(diagnosis.dnsHost().provider()).isEqualTo("Cloudflare");
    customer.wasAsked(SHOP, ZONE);
    assertSays(
        customer.connect("c.test", Expected.a(PLATFORM), Expected.cname(TARGET).at("shop")),
        false,
        "dnssec_bogus",
        "missing");
  }

  @Test
  void aBogusTargetIsNotBlamedOnTheCustomer() {
    customer.publishes("shop CNAME edge.platform.test.");
    customer.dns.bogus("platform.test");
    assertThat(message(customer.connect("shop.c.test", CNAME))).contains("signatures of " + TARGET);
  }

  @ParameterizedTest
  @CsvSource({"c.test, SERVFAIL", "c.test, SILENT", "platform.test, SERVFAIL"})
  void aFailureIsNeverNotConnected(String name, DnsFault fault) {
    customer.publishes("shop A " + PLATFORM);
    customer.dns.fault(name, fault);
    Diagnosis diagnosis = customer.connect("shop.c.test", CNAME);
    assertSays(diagnosis, null, "unknown");
    assertThat(toAdd(diagnosis)).isEmpty();
    assertThat(diagnosis.cachedUntil()).isNull();
    assertThat(diagnosis.displacesSite()).isNull();
  }

  @Test
  void aFailedAaaaQuestionMightHideAStaleRecord() {
    customer.publishes("@ A " + PLATFORM);
    customer.dns.fault("c.test", "AAAA", DnsFault.SERVFAIL);
    assertSays(customer.connect("c.test", Expected.a(PLATFORM)), null, "unknown");
    customer.wasAsked(APEX);
  }
}
