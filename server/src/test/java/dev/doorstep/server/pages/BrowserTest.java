package dev.doorstep.server.pages;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorstep.name.DomainName;
import dev.doorstep.ownership.Account;
import dev.doorstep.testkit.Internet;
import dev.doorstep.testkit.Page;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.Dimension;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class BrowserTest {
  private Chromium browser;
  private Observed site;

  @BeforeAll
  void start(@TempDir Path folder) throws IOException {
    browser = new Chromium(folder.resolve("chromium"));
    site = new Observed(folder, true).withDomains();
  }

  @AfterEach
  void theConsoleIsClean() {
    browser.driver.manage().deleteAllCookies();
    browser.driver.manage().window().setSize(new Dimension(1280, 900));
    assertThat(browser.console()).isEmpty();
  }

  @AfterAll
  void stop() {
    if (browser != null) {
      browser.close();
    }
    if (site != null) {
      site.close();
    }
  }

  private void open(String path) {
    browser.driver.get(site.server.url() + path);
  }

  private void signIn() {
    open("/sign-in");
    browser.find("[name=token]").sendKeys(Observed.TOKEN, Keys.ENTER);
    browser.awaitHeading("Adoption");
  }

  @Test
  void aFigureLeadsToItsDomainsWhoseMarkupStaysText() {
    open("/");
    assertThat(browser.find("#spf canvas").isDisplayed()).isTrue();
    browser.find("#spf").findElement(By.linkText("1 invalid")).click();

    assertThat(browser.find("#domains").findElements(By.tagName("a")))
        .map(WebElement::getText)
        .containsExactly("broken.test");
    browser.press("broken.test");
    browser.awaitHeading("broken.test");

    for (String section : List.of("#spf", "#site", "#tls")) {
      assertThat(browser.find(section).getText()).contains(Observed.MARKUP);
    }
    assertThat(browser.holds("!document.querySelector('main img, marquee')")).isTrue();
    assertThat(browser.holds("[...document.links].every(a => a.origin == location.origin)"))
        .isTrue();
  }

  @Test
  void aFixCanBeCopied() {
    open("/domains/bare.test");
    browser.find("#findings .copyable button").click();
    assertThat(browser.driver.executeScript("return getSelection().toString().trim()"))
        .isEqualTo(browser.find("#findings .copyable pre").getText());
  }

  @Test
  void anOptOutDeletesNothingUntilTheOperatorApprovesIt() {
    site.internet.site("leaving.test", Internet.address(3, 10), "Goodbye");
    site.check("leaving.test");
    DomainName leaving = DomainName.of("leaving.test");

    open("/bot");
    browser.find("[name=target]").sendKeys("leaving.test");
    browser.find("[name=contact]").sendKeys("owner@leaving.test");
    browser.find("[name=note]").sendKeys(Observed.MARKUP);
    browser.press("Send the request");
    browser.awaitHeading("Your request is with the operator");
    assertThat(site.store.results().firstSeen(site.node.roundsProfile(), leaving)).isPresent();

    signIn();
    browser.press("Operator");
    browser.press("Review");
    assertThat(browser.find("#extent").getText())
        .contains("1 stored result, 0 recorded changes and 2 logged contacts, of 1 domain");
    assertThat(browser.find("main pre").getText()).isEqualTo(Observed.MARKUP);
    browser.press("Approve");

    assertThat(browser.find("#opt-outs tbody").getText()).contains("leaving.test");
    assertThat(browser.find("#requests").getText()).contains("None is waiting");
    assertThat(site.store.results().firstSeen(site.node.roundsProfile(), leaving)).isEmpty();

    browser.press("Sign out");
    browser.awaitHeading("Adoption");
    open("/operator");
    browser.awaitHeading("Sign in");
  }

  @Test
  void anOwnerGoesFromAddingADomainToVerified() {
    site.internet.site("mine.test", Internet.address(4, 10), "Mine");
    site.list("owned", true, "mine.test");
    site.check("mine.test");
    open("/sign-in");
    browser
        .find("[name=token]")
        .sendKeys(site.node.tokens().createFor(new Account("acme"), "acme"), Keys.ENTER);
    browser.awaitHeading("Your domains");

    browser.find("[name=domain]").sendKeys("https://MINE.test/shop");
    browser.press("Add");
    browser.awaitHeading("mine.test pending");
    browser.find("#meta .primary").click();
    assertThat(browser.find("#seen").getText()).contains("has no doorstep-verification tag");

    String tag = browser.find("#meta pre").getText();
    site.internet.web().page("https://mine.test/", Page.html("<head>" + tag + "</head>"));
    browser.find("#meta .primary").click();
    browser.awaitHeading("mine.test verified");
    browser.driver.manage().window().setSize(new Dimension(360, 740));
    assertThat(browser.holds("document.documentElement.scrollWidth <= 360")).isTrue();

    browser.press("Sign out");
    open("/domains/mine.test");
    assertThat(browser.find("#verified").getText()).contains("proved control");
    assertThat(browser.driver.getPageSource()).doesNotContain("acme");
  }

  @Test
  void noPageScrollsSidewaysOnANarrowScreen() {
    signIn();
    browser.driver.manage().window().setSize(new Dimension(360, 740));
    for (String path :
        List.of(
            "/",
            "/standards/dmarc",
            "/domains",
            "/domains/broken.test",
            "/operator?contacts=shop.test",
            "/bot",
            ApiPage.PATH)) {
      open(path);
      assertThat(browser.holds("document.documentElement.scrollWidth <= 360")).as(path).isTrue();
    }
  }
}
