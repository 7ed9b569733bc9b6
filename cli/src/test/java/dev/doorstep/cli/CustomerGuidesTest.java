package dev.doorstep.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorstep.report.Json;
import dev.doorstep.testkit.Internet;
import dev.doorstep.testkit.Request;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CustomerGuidesTest {
  @TempDir Path home;
  @AutoClose Shell shell;

  @BeforeEach
  void publishTheShop() {
    shell = new Shell(home);
    shell.internet.site("shop.example", Internet.address(1, 10), "The shop");
  }

  @Test
  void theOnboardingGuideWorks() throws Exception {
    try (Guide guide = new Guide("onboarding.md", shell)) {
      assertThat(guide.examples()).hasSize(3);
      String last = "";
      for (Guide.Example example : guide.examples()) {
        last = guide.run(example);
      }

      assertThat(last).contains("\"state\":\"live\"", "next_check_at");
      // The server and the command share a store, and the library has a memory of its own.
      assertThat(shell.internet.web().requests())
          .map(Request::url)
          .containsExactly("https://shop.example/", "https://shop.example/");
      assertThat(
              shell.run("check shop.example --profile onboarding --contact me@bot.example").err())
          .contains("ago, and may be looked at again in");
    }
  }

  @Test
  void theOwnershipGuideWorks() throws Exception {
    try (Guide guide = new Guide("ownership.md", shell)) {
      assertThat(guide.examples()).hasSize(5);
      var _ = guide.run(guide.examples().getFirst());
      String token = Json.PUBLIC.readTree(home.resolve("proof.json")).get("token").asString();
      assertThat(
              shell
                  .run(
                      "verify check shop.example --account acme --method dns --contact"
                          + " me@bot.example")
                  .status())
          .isEqualTo(1);
      shell.internet.dns().addText("_doorstep.shop.example", token);
      for (Guide.Example example : guide.examples().subList(1, 5)) {
        var _ = guide.run(example);
      }

      assertThat(shell.run("verify list --account acme --json").json())
          .singleElement()
          .satisfies(proof -> assertThat(proof.get("token").asString()).isEqualTo(token));
      assertThat(shell.run("verify remove shop.example --account acme").status()).isZero();
      assertThat(shell.run("verify check shop.example --account acme --method dns").err())
          .contains("has no proof of shop.example");
    }
  }
}
