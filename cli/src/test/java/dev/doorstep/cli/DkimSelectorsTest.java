package dev.doorstep.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorstep.testkit.Asked;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** A selector's way from an option or a list's column to the store and what reads it. */
class DkimSelectorsTest {
  private static final String KEY = "\"v=DKIM1; k=ed25519; p=" + "A".repeat(43) + "=\"";

  @AutoClose private Shell shell;

  @BeforeEach
  void start(@TempDir Path home) throws IOException {
    shell = new Shell(home);
    shell.internet.dns().zone("a.test", "s1._domainkey TXT " + KEY + "\ns2._domainkey TXT " + KEY);
    shell.internet.dns().zone("b.test", "s1._domainkey TXT " + KEY);
    shell.write("list.csv", "domain,dkim\na.test,s1\nb.test,\na.test,S2 s1\n");
  }

  private List<String> keyNamesAsked() {
    return shell.internet.dns().questions().stream()
        .map(Asked::name)
        .filter(name -> name.contains("_domainkey"))
        .distinct()
        .toList();
  }

  @Test
  void aScanAsksEachDomainForItsOwnAndForThoseOfTheOption() {
    shell.run("scan ~/list.csv --dkim-selector x --dkim-selector y");

    assertThat(keyNamesAsked())
        .map(name -> name.replace("._domainkey", ""))
        .containsExactlyInAnyOrder(
            "s1.a.test", "s2.a.test", "x.a.test", "y.a.test", "x.b.test", "y.b.test");
  }

  @Test
  void tablesStatisticsAndHistoryFollow() throws IOException {
    shell.run("scan ~/list.csv --only dkim --out ~/out.csv");
    assertThat(Files.readString(shell.home.resolve("out.csv")))
        .contains(
            "dkim_status",
            "s1 active ed25519 256 66687aadf862bd77; s2 active",
            "skipped,no_selector");
    JsonNode figures =
        shell.run("stats --json --profile mail").json().getFirst().at("/sections/dkim");
    assertThat(List.of(figures.get("valid").asInt(), figures.get("skipped").asInt()))
        .containsExactly(1, 1);

    shell.internet.dns().zone("a.test", "s1._domainkey TXT \"p=\"\ns2._domainkey TXT " + KEY);
    shell.run("scan ~/list.csv --only dkim");
    assertThat(shell.run("history a.test --profile mail").out())
        .contains("s1 active", "s1 revoked");
  }

  @Test
  void anImportedListsSelectorsHoldUntilItIsReplaced() throws IOException {
    shell.run("import ~/list.csv");
    shell.run("check --only dkim a.test b.test");
    assertThat(keyNamesAsked())
        .containsExactlyInAnyOrder("s1._domainkey.a.test", "s2._domainkey.a.test");

    shell.write("list.csv", "a.test\nb.test\n");
    shell.run("import ~/list.csv");
    assertThat(shell.run("check --only dkim a.test").out()).contains("no selector was given");
  }
}
