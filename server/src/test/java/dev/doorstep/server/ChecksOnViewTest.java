package dev.doorstep.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorstep.Doorstep;
import dev.doorstep.name.DomainName;
import dev.doorstep.name.Network;
import dev.doorstep.server.Site.Answer;
import dev.doorstep.store.Slice;
import dev.doorstep.store.ViewQueue;
import dev.doorstep.survey.ChecksOnView;
import dev.doorstep.survey.view.Audience;
import dev.doorstep.testkit.Internet;
import dev.doorstep.testkit.Page;
import dev.doorstep.testkit.Request;
import java.nio.file.Path;
import java.time.Duration;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ChecksOnViewTest {
  @TempDir Path folder;
  @AutoClose Site site;
  private ChecksOnView onView;

  @BeforeEach
  void start() {
    site = new Site(folder, true);
    onView = site.node.desk().onView().orElseThrow();
    var _ = site.internet.registry();
    site.internet.site("shop.test", Internet.address(1, 10), "The shop");
  }

  private static void await(BooleanSupplier condition) throws InterruptedException {
    for (int i = 0; !condition.getAsBoolean(); i++) {
      assertThat(i).as("polls").isLessThan(3000);
      Thread.sleep(20);
    }
  }

  private long stored() {
    return site.read("/stats?profile=facts").get("domains").asLong();
  }

  @Test
  void aViewQueuesOneCheckAndDoesNotWaitForIt() throws InterruptedException {
    site.internet
        .web()
        .page("https://shop.test/robots.txt", Page.text("User-agent: *\nDisallow: /"));

    Answer first = site.get("/domains/shop.test");
    assertThat(first.status()).isEqualTo(200);
    assertThat(first.text()).contains("A check of shop.test is pending");
    await(() -> onView.waiting() == 0);

    assertThat(site.get("/domains/shop.test").text())
        .contains("home page was not checked")
        .doesNotContain("is pending", "The shop");
    assertThat(onView.waiting()).isZero();
    assertThat(site.internet.web().requests())
        .map(Request::url)
        .filteredOn(url -> url.contains("//shop.test"))
        .containsExactly("https://shop.test/robots.txt");
  }

  @Test
  void aPrivateListChangesNothingThatAStrangerSees() throws InterruptedException {
    site.list("clients", false, "shop.test");
    var _ = site.check("shop.test", "v=spf1 -all");
    site.internet.site("shop.test", Internet.address(1, 10), "The shop");
    assertThat(site.asOperator("GET", "/domains/shop.test", "").text())
        .contains("clients")
        .doesNotContain("is pending");

    assertThat(site.get("/domains/shop.test").text()).contains("is pending");
    await(() -> onView.waiting() == 0);

    assertThat(site.get("/domains/shop.test").text())
        .contains("The shop")
        .doesNotContain("clients", "survey");
  }

  @Test
  void aPrivateListsRecentResultIsNotToldFromAnyOtherAndNeedsNoVisit() throws InterruptedException {
    site.list("clients", false, "shop.test");
    var _ = site.node.desk().doorstep(onView.profile()).check("shop.test");
    site.internet.web().clearLog();

    assertThat(site.get("/domains/shop.test").text()).contains("is pending");
    await(() -> onView.waiting() == 0);

    assertThat(site.get("/domains/shop.test").text())
        .contains("The shop")
        .doesNotContain("clients", "is pending");
    assertThat(site.internet.web().connections()).isEmpty();
  }

  @Test
  void anOperatorsLookAtACustomersDomainPublishesNothing() {
    var _ = site.post(Site.OPERATOR, "/checks", "{'input': 'shop.test'}");

    Answer page = site.asOperator("GET", "/domains/shop.test", "");

    assertThat(page.header("Location")).isEqualTo("/domains/shop.test?profile=onboarding");
    assertThat(onView.waiting()).isZero();
    assertThat(stored()).isZero();
  }

  @Test
  void aPageWithHalfAResultReloadsToo() {
    try (Doorstep dnsOnly = site.doorstep("facts")) {
      var _ = dnsOnly.check("shop.test");
    }

    Answer page = site.get("/domains/shop.test");

    assertThat(page.text()).contains("Verdicts", "is pending");
    assertThat(page.header("Refresh")).isEqualTo("3");
  }

  @Test
  void aCheckThatALimitHoldsBackSaysUntilWhenAndDoesNotReload() throws InterruptedException {
    IntStream.range(0, 20)
        .forEach(i -> site.post(Site.OPERATOR, "/checks", "{'input': 'h" + i + ".shop.test'}"));

    await(() -> site.get("/domains/shop.test").header("Refresh").isEmpty());

    assertThat(site.get("/domains/shop.test").text()).contains("hold it back until", "04:04");
  }

  @Test
  void aFloodOfMadeUpNamesIsBoundedDelaysNobodyElseAndIsForgotten() throws InterruptedException {
    try (Doorstep spender = site.doorstep("facts")) {
      IntStream.range(0, 100).forEach(i -> spender.check("own" + i + ".test"));
    }
    for (int i = 0; i < 3000; i++) {
      var _ =
          onView.viewed(
              DomainName.of("made-up-" + i + ".invented"),
              Audience.PUBLIC,
              Network.parse("192.0.2." + i / 1000));
    }
    assertThat(onView.waiting()).isEqualTo(3 * ViewQueue.MAX_WAITING_PER_CLIENT);
    assertThat(site.get("/domains/shop.test").text()).contains("limits hold it back until");
    for (int i = 0; i < 3000; i++) {
      var _ =
          onView.viewed(
              DomainName.of("more-" + i + ".invented"),
              Audience.PUBLIC,
              Network.parse("198.51.100." + i % 250));
    }
    assertThat(onView.waiting()).isEqualTo(ViewQueue.MAX_WAITING);
    assertThat(site.get("/domains/late.test").text()).contains("Too many checks are waiting");
    assertThat(site.store.viewQueue(onView.profile()).take(4, site.clock.instant().plusSeconds(1)))
        .noneMatch(domain -> domain.toString().matches("made-up-[1-9]\\d?\\..*"));

    site.clock.advance(Duration.ofHours(1));
    await(() -> stored() == 200 && onView.waiting() == 900);

    site.server.close(); // so that nothing more is checked
    site.clock.advance(Duration.ofDays(31));
    onView.forgetOld();
    assertThat(onView.waiting()).isZero();
    assertThat(site.store.rollups().now(Slice.wholeOf("facts")).domains()).isBetween(100L, 101L);
    assertThat(site.store.results().firstSeen(onView.profile(), DomainName.of("own7.test")))
        .isPresent();
  }
}
