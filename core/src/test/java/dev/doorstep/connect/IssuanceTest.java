package dev.doorstep.connect;

import static dev.doorstep.connect.Customer.CNAME;
import static dev.doorstep.connect.Customer.NOW;
import static dev.doorstep.connect.Customer.TARGET;
import static dev.doorstep.connect.Customer.assertSays;
import static dev.doorstep.connect.Customer.message;
import static dev.doorstep.connect.Customer.toAdd;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorstep.testkit.DnsFault;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IssuanceTest {
  private static final Expectations WITH_CA = CNAME.issuedBy("LetsEncrypt.org");
  private static final String RIGHT = "shop CNAME edge.platform.test.";
  private static final String SHOP = "shop.c.test NS CNAME A AAAA CAA";

  @AutoClose final Customer customer = new Customer();

  @Test
  void withNoRecordUpToTheTopAnyAuthorityMayIssue() {
    customer.publishes(RIGHT);
    assertSays(customer.connect("shop.c.test", WITH_CA), true);
    customer.wasAsked(SHOP, "c.test NS CAA", "test CAA");
  }

  @Test
  void anInheritedRecordForbidsAndIsMendedWhereItStands() {
    customer.publishes(RIGHT, "@ 600 CAA 0 issue \"digicert.com\"");
    Diagnosis diagnosis = customer.connect("shop.c.test", WITH_CA);
    assertSays(diagnosis, false, "caa_forbids");
    assertThat(toAdd(diagnosis)).containsExactly("CAA|@|0 issue \"letsencrypt.org\"");
    assertThat(diagnosis.cachedUntil()).isEqualTo(NOW.plusSeconds(600));
    customer.wasAsked(SHOP, "c.test NS CAA");

    assertSays(
        customer.connect("shop.c.test", CNAME.issuedBy("letsencrypt.org", "digicert.com")), true);
    assertSays(customer.connect("shop.c.test", CNAME), true);
    customer.wasAsked("shop.c.test NS CNAME A AAAA", "c.test NS");
  }

  @Test
  void aRecordBehindTheAliasForbidsWhateverTheParentSays() {
    customer.publishes(RIGHT, "@ CAA 0 issue \"letsencrypt.org\"");
    customer.dns.add("edge.platform.test. CAA 0 issue \"digicert.com\"");
    Diagnosis diagnosis = customer.connect("shop.c.test", WITH_CA);
    assertSays(diagnosis, false, "caa_forbids_elsewhere");
    assertThat(message(diagnosis)).contains("records of " + TARGET);
    customer.wasAsked(SHOP, "c.test NS");
  }

  @Test
  void beforeTheAliasIsPublishedTheRecordsThatWillThenApplyAreJudged() {
    customer.publishes("@ CAA 0 issue \"digicert.com\"");
    assertSays(customer.connect("shop.c.test", WITH_CA), false, "missing", "caa_forbids");

    customer.dns.add("edge.platform.test. CAA 0 issue \"letsencrypt.org\"");
    assertSays(customer.connect("shop.c.test", WITH_CA), false, "missing");
    customer.wasAsked(SHOP, "c.test NS", "shop.c.test.c.test A", TARGET + " CAA");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "0 issue \"letsencrypt.org; validationmethods=http-01\" | true |",
        "0 issuewild \"digicert.com\" | true |",
        "0 iodef \"mailto:a@c.test\" | true |",
        "0 issue \";\" | false | caa_forbids",
        "0 issue \"https://letsencrypt.org\" | false | caa_forbids",
        "128 future \"x\" | false | caa_critical_tag"
      })
  void recordsAreReadAsAnAuthorityReadsThem(
      String record, boolean connected, @Nullable String cause) {
    customer.publishes(RIGHT, "@ CAA " + record);
    assertSays(
        customer.connect("shop.c.test", WITH_CA),
        connected,
        Stream.ofNullable(cause).toArray(String[]::new));
  }

  @Test
  void aFailedQuestionLeavesItOpenUnlessAnotherFaultIsProved() {
    customer.publishes(RIGHT);
    customer.dns.fault("c.test", "CAA", DnsFault.SERVFAIL);
    assertSays(customer.connect("shop.c.test", WITH_CA), null, "unknown");
    assertSays(customer.connect("www.c.test", WITH_CA), false, "missing", "unknown");
  }
}
