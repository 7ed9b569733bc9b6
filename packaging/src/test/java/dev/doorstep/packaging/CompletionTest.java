package dev.doorstep.packaging;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorstep.cli.Main;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CompletionTest {
  private static final Usage DOORSTEP = new Usage(Main.commandTree());

  @TempDir Path home;

  /** The words are those that bash would pass, and the last is being completed. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          ch                           | check
          token ''                     | create list revoke
          token create list --sc       | --scope
          check --fail-on ''           | error warning
          check --fail-on = w          | warning
          check --fail-on =            | error warning
          check --json --fail          | --fail-on
          check --profile surv         | survey survey-web
          check --only spf,dm          | spf,dmarc
          check --contact ''           | ""
          check my                     | ""
          scan my                      | my list.txt
          scan --restart my            | my list.txt
          website o                    | on off
          """)
  void bashOffers(String words, String offered) throws Exception {
    Files.writeString(home.resolve("script"), BashCompletion.of(DOORSTEP));
    Files.createFile(home.resolve("my list.txt"));
    String session =
        ". ./script; COMP_WORDS=(doorstep %s); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _doorstep;"
            + " echo \"${COMPREPLY[*]}\"";

    Run run = Run.of(home, Map.of(), "bash", "-c", session.replace("%s", words));

    assertThat(run.lines()).containsExactly(offered);
  }

  @Test
  void zshIsToldOfValuesWithItsOwnSignsEscaped() {
    assertThat(ZshCompletion.of(DOORSTEP))
        .startsWith("#compdef doorstep\n")
        .contains(
            "_doorstep_token_create() {",
            "]:error|warning:(error warning)'",
            "]:ADDRESS\\[\\:PORT\\]|URL: '",
            "site'\\''s owner");
  }
}
