package dev.doorstep.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class BeforePublishingTest {
  @AutoClose private Shell shell;

  @BeforeEach
  void start(@TempDir Path home) throws IOException {
    shell = new Shell(home);
    shell
        .internet
        .dns()
        .zone("shop.test", "@ TXT \"v=spf1 -all\"\n_dmarc TXT \"v=DMARC1; p=none\"");
    shell.internet.dns().zone("mailer.test", "@ TXT \"v=spf1 ip4:192.0.2.0/24 -all\"");
    shell.write(
        "shop.zone",
        """
        @ MX 10 mx.mailer.test.
        @ TXT "v=spf1 include:mailer.test -all"
        _dmarc TXT "v=DMARC1; p=reject; rua=mailto:in@shop.test"
        """);
  }

  private Shell.Result run(String command, String... records) {
    List<String> words =
        new ArrayList<>(Splitter.on(' ').splitToList(command.replace("~", shell.home.toString())));
    Stream.of(records).forEach(record -> words.addAll(List.of("--record", record)));
    return shell.run(words);
  }

  @Test
  void offlineNeedsNoResolverAndFailsOnlyOnTheFile() {
    String command = "check shop.test --zone-file ~/shop.zone --offline --fail-on warning";

    Shell.Result sound = run(command);
    Shell.Result broken = run(command, "@ TXT v=spf1 include:mailer.test +all");

    assertThat(sound.status()).isZero();
    assertThat(sound.out()).contains("A draft, not what is published", "the check is offline");
    assertThat(broken.status()).isEqualTo(1);
    assertThat(shell.internet.dns().questions()).isEmpty();
    assertThat(shell.internet.web().connections()).isEmpty();
  }

  @Test
  void triesRecordsOnEachNameAndLeavesTheStoreAlone() throws IOException {
    shell.write("list.txt", "shop.test");
    run("scan ~/list.txt");
    String stored = run("export --profile mail").out();

    List<JsonNode> reports =
        run(
                "check --json --profile mail shop.test mailer.test",
                "_dmarc TXT v=DMARC1; p=reject",
                "@ MX 0 .")
            .json();

    assertThat(reports)
        .hasSize(2)
        .allSatisfy(
            report -> {
              assertThat(report.at("/dmarc/policy").asString()).isEqualTo("reject");
              assertThat(report.at("/mx/null_mx").asBoolean()).isTrue();
              assertThat(report.at("/draft/records/1").asString()).isEqualTo("@ MX 0 .");
            });
    assertThat(run("export --profile mail").out()).isEqualTo(stored).contains("p=none");
  }

  @Test
  void evaluatesASenderAgainstADraft() {
    assertThat(run("spf ada@shop.test --ip 192.0.2.1").out()).startsWith("fail");
    assertThat(run("spf ada@shop.test --ip 192.0.2.1 --zone-file ~/shop.zone").out())
        .startsWith("pass");
  }

  @Test
  void theGuidesExamplesRun() throws Exception {
    shell.internet.dns().zone("example.com", "@ TXT \"v=spf1 -all\"");
    Path zone = shell.write("example.com.zone", "@ TXT \"v=spf1 ip4:192.0.2.25 -all\"");
    try (Guide guide = new Guide("before-publishing.md", shell)) {
      assertThat(guide.examples()).hasSize(5);
      for (Guide.Example example : guide.examples()) {
        String code = example.code().replace("example.com.zone", zone.toString());
        assertThat(
                guide.run(
                    new Guide.Example(
                        example.language(), code, example.outputKind(), example.output())))
            .containsAnyOf("A draft", "pass (", "REJECT");
      }
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          check shop.test --offline                | --offline needs --zone-file or --record
          check shop.test --zone-file ~/none.zone  | none.zone: cannot be read: there is no such file
          check shop.test --zone-file ~/bad.zone   | bad.zone:2: MX takes a preference and a host
          check a..test --zone-file ~/shop.zone    | cannot check 'a..test'
          check shop.test --dkim-selector a/b      | is not a DKIM selector
          check shop.test --zone-file ~/shop.zone --profile survey --contact a@b.test | never stored
          """)
  void explainsWrongUse(String command, String message) throws IOException {
    shell.write("bad.zone", "@ NS ns1\n@ MX mail");

    Shell.Result result = run(command);

    assertThat(result.status()).isEqualTo(2);
    assertThat(result.err()).contains(message);
    assertThat(result.out()).isEmpty();
  }
}
