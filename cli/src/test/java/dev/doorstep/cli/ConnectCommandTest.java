package dev.doorstep.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import dev.doorstep.testkit.DnsFault;
import dev.doorstep.testkit.Internet;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(60)
class ConnectCommandTest {
  @TempDir Path home;
  @AutoClose Shell shell;

  @BeforeEach
  void start() {
    shell = new Shell(home);
    shell.environment.put("DOORSTEP_CONTACT", "me@bot.example");
    shell.internet.dns().zone("platform.example", "edge A 192.0.2.1");
  }

  private Shell.Result connect(String... arguments) {
    return shell.run(Lists.asList("connect", arguments));
  }

  @Test
  void theGuidesExamplesPrintWhatItSays() throws Exception {
    String page = Files.readString(Path.of("../docs/connect.md"));
    int zone = page.indexOf("```zone\n") + "```zone\n".length();
    shell.internet.dns().zone("example.com", page.substring(zone, page.indexOf("```", zone)));
    try (Guide guide = new Guide("connect.md", shell)) {
      assertThat(guide.examples()).hasSize(3).allMatch(example -> example.output() != null);
      for (Guide.Example example : guide.examples()) {
        guide.run(example);
      }
    }
    assertThat(shell.internet.web().connections()).isEmpty();
  }

  @Test
  void theStatusSaysConnectedNotConnectedOrUnknown() {
    shell.internet.dns().zone("c.test", "@ A 192.0.2.1\nmx A 192.0.2.1\n@ TXT \"two words\"");
    Shell.Result connected =
        connect(
            "c.test",
            "--expect=a 192.0.2.1",
            "--expect=mx A 192.0.2.1",
            "--expect=TXT two words",
            "--json");
    assertThat(connected.status()).isZero();
    assertThat(connected.json().getFirst().findValuesAsString("name"))
        .containsExactly("c.test", "mx.c.test", "c.test");

    assertThat(connect("c.test", "--expect=A 192.0.2.2").status()).isEqualTo(1);

    shell.internet.dns().fault("c.test", DnsFault.SERVFAIL);
    Shell.Result unknown = connect("c.test", "--expect=A 192.0.2.1");
    assertThat(unknown.status()).isEqualTo(3);
    assertThat(unknown.out()).startsWith("c.test: could not find out\n");
  }

  @Test
  void theStoresOptOutsAndOnboardingResultsApply() {
    shell.internet.site("c.test", Internet.address(1, 1), "The bakery");
    assertThat(shell.run("check c.test --profile onboarding").status()).isZero();
    shell.environment.put("DOORSTEP_PROFILE", "no-such-profile");
    assertThat(connect("c.test", "--expect=A 192.0.2.1").out()).contains("connect.displaces_site");

    assertThat(shell.run("optout add c.test --scope dns").status()).isZero();
    shell.internet.dns().clearLog();
    assertThat(connect("c.test", "--expect=A 192.0.2.1").out()).contains("connect.opted_out");
    assertThat(shell.internet.dns().questions()).isEmpty();
  }

  @Test
  void aStrangersTextCannotCommandTheTerminal() {
    shell.internet.dns().zone("c.test", "@ CAA 0 issue \"\\027[2J\"");
    assertThat(connect("c.test", "--expect=A 192.0.2.1", "--ca=ca.example").out())
        .contains("[2J")
        .doesNotContain("\033");
  }

  @ParameterizedTest
  @CsvSource({
    "--json, --expect",
    "--expect=edge.platform.example, is not [NAME] TYPE VALUE",
    "--expect=A edge.platform.example, an IPv4 address"
  })
  void wrongUseIsExplained(String option, String message) {
    Shell.Result result = connect("c.test", option);
    assertThat(result.status()).isEqualTo(2);
    assertThat(result.err()).contains(message);
  }
}
