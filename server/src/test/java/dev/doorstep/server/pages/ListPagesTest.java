package dev.doorstep.server.pages;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ListPagesTest {
  @AutoClose private Observed site;
  @AutoClose private Reader reader;

  @BeforeEach
  void start(@TempDir Path folder) {
    site = new Observed(folder, true);
    reader = new Reader(site);
  }

  @Test
  void aListsDomainsComeWorstFirstWithTheirNextStep() {
    site.withDomains().list("open", true, "new.test", "bare.test", "flaky.test", "broken.test");

    Document page = follow(follow(reader.open("/").html(), "nav a:contains(Lists)"), "h2 a");

    assertThat(page.select("#steps h3, #steps .badge").eachText())
        .containsExactly(
            "broken.test", "Broken",
            "flaky.test", "Check failed",
            "bare.test", "Weak",
            "new.test", "Not checked");
    assertThat(page.select("#steps li").eachText())
        .satisfiesExactly(
            broken -> assertThat(broken).contains("<img"),
            flaky -> assertThat(flaky).contains("server failure", "Check again"),
            bare -> assertThat(bare).contains("bare.test. TXT \"v=spf1 -all\""),
            waiting -> assertThat(waiting).contains("Waiting for a first check"));
    assertThat(page.select("#steps img, marquee")).isEmpty();
    assertThat(follow(page, ".standing-weak a").select("#steps h3").eachText())
        .containsExactly("bare.test");
  }

  @Test
  void aListWithAnOddNameIsPagedAndDownloadedWhole() {
    String[] names = IntStream.range(0, 60).mapToObj(i -> "d" + i + ".test").toArray(String[]::new);
    site.list("Müller u. Söhne", false, names);
    reader.signIn();

    Document first = follow(reader.open("/lists").html(), "h2 a");
    Document second = follow(first, "[rel=next]");

    assertThat(first.select("#steps li")).hasSize(50);
    assertThat(second.select("#steps li")).hasSize(10);
    assertThat(second.select("[rel=next]")).isEmpty();
    assertThat(follow(first, "a:contains(Download)").select("#steps h3").eachText())
        .containsExactlyInAnyOrder(names);
  }

  @Test
  void toThePublicAPrivateListIsAnUnknownOne() {
    var _ = site.withDomains();

    for (String path : List.of("/lists/", "/api/v1/lists/")) {
      Reader.Shown hidden = reader.open(path + "clients");
      assertThat(hidden.status()).isEqualTo(404);
      assertThat(hidden.html().text().replace("clients", "unknown"))
          .isEqualTo(reader.open(path + "unknown").html().text());
      assertThat(reader.open(path + "open").status()).isEqualTo(200);
      assertThat(reader.open(path + "open?profile=onboarding").status()).isEqualTo(400);
    }
    assertThat(reader.open("/lists/open/report").html().select("#steps")).isEmpty();
    reader.signIn();
    assertThat(reader.open("/lists/clients").text("#steps h3")).isEqualTo("private.test");
  }

  private Document follow(Document page, String link) {
    return reader.open(page.expectFirst(link).attr("href")).html();
  }
}
