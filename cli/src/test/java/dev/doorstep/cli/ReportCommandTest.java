package dev.doorstep.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReportCommandTest {
  @AutoClose private Shell shell;

  @BeforeEach
  void scan(@TempDir Path home) throws IOException {
    shell = new Shell(home);
    shell.internet.dns().zone("weak.test", "@ TXT \"v=spf1 -all\"");
    shell.internet.dns().zone("bad.test", "@ TXT \"v=spf1 <script>alert(1)</script>\"");
    shell.write("checked.txt", "weak.test\nbad.test\nanothers.test\n");
    shell.write("acme.txt", "new.test\nweak.test\nbad.test\n");
    shell.run("scan ~/checked.txt --rate unlimited");
    shell.run("import ~/checked.txt");
    shell.run("import ~/acme.txt");
  }

  @Test
  void theFileStandsAloneAndTellsOfNoOtherList() throws IOException {
    Shell.Result result = shell.run("report acme --out ~/acme.html");

    assertThat(result.err()).contains("wrote 3 domains", "no result yet for 1 domain");
    Document file = Jsoup.parse(shell.home.resolve("acme.html"));
    assertThat(file.select("#steps h3").eachText())
        .containsExactly("bad.test", "weak.test", "new.test");
    assertThat(file.select("#steps .badge").eachText())
        .containsExactly("Broken", "Weak", "Not checked");
    assertThat(file.expectFirst("#steps li").text()).contains("<script>alert(1)</script>");
    assertThat(file.select("script, button, a, #cut, [src], link:not([href^=data:])")).isEmpty();
    assertThat(file.outerHtml()).doesNotContain("anothers.test", "url(", "@import");
  }

  @Test
  void aCutReportSaysSoAndStillCountsAll() {
    Shell.Result result = shell.run("report acme --limit 1");

    Document file = Jsoup.parse(result.out());
    assertThat(file.select("#steps h3").eachText()).containsExactly("bad.test");
    assertThat(file.expectFirst("#cut").text()).contains("Only its 1 worst domain is shown");
    assertThat(file.expectFirst(".standings").text()).contains("1 Weak", "1 Not checked");
    assertThat(result.err()).contains("the worst 1 of 3 domains");
  }

  @ParameterizedTest
  @CsvSource({
    "report ~/acme.txt, then 'doorstep report NAME'",
    "report acne, 'The lists are ''acme'', ''checked'''",
    "report acme --limit 0, from 1 to 50000"
  })
  void wrongUseIsExplained(String command, String message) {
    Shell.Result result = shell.run(command);

    assertThat(result.status()).isEqualTo(Exit.WRONG_USE);
    assertThat(result.err()).contains(message);
    assertThat(result.out()).isEmpty();
  }
}
