package dev.doorstep.packaging;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorstep.policy.Identity;
import dev.doorstep.testkit.Internet;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Unpacks each archive and uses it, which shows whether the trimmed runtime lacks a module. */
@Timeout(value = 900, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ArchivesIT {
  private static final String NAME = "doorstep-" + Identity.VERSION;
  private static final Pattern URL = Pattern.compile("http://127\\.0\\.0\\.1:\\d+/");
  private static final Map<String, String> VARIABLES =
      Map.of("DOORSTEP_AOT", "off", "JAVA_HOME", System.getProperty("java.home"));

  @TempDir Path home;

  static List<String> platforms() {
    return List.of("any-java", System.getProperty("platform"));
  }

  @ParameterizedTest
  @MethodSource("platforms")
  void itChecksScansAndServes(String platform) throws Exception {
    Path archive = Path.of("target", NAME + "-" + platform + ".tar.gz").toAbsolutePath();
    assertThat(Run.of(home, Map.of(), "tar", "-xzf", archive.toString()).status()).isZero();
    assertThat(
            List.of(
                "NOTICE",
                "licenses/THIRD-PARTY.txt",
                "share/man/man1/doorstep-check.1",
                "share/zsh/site-functions/_doorstep"))
        .allSatisfy(file -> assertThat(home.resolve(NAME).resolve(file)).isNotEmptyFile());
    String doorstep = home.resolve(NAME).resolve("bin/doorstep").toString();

    try (Internet internet = Internet.start()) {
      internet.dns().zone("shop.test", "_dmarc TXT \"v=DMARC1; p=reject\"");
      Files.writeString(home.resolve("list.txt"), "shop.test\n");
      String resolver = "--resolver=" + internet.resolver();
      for (List<String> words :
          List.of(List.of("check", "shop.test"), List.of("scan", "list.txt"))) {
        Run run =
            Run.of(
                home,
                VARIABLES,
                doorstep,
                words.getFirst(),
                words.getLast(),
                "--profile=mail",
                resolver);
        assertThat(run.output()).contains("v=DMARC1; p=reject");
        assertThat(run.status()).isZero();
      }
    }

    Process demo = Run.start(home, VARIABLES, doorstep, "demo", "--port=0");
    try {
      String url =
          demo.inputReader()
              .lines()
              .flatMap(line -> URL.matcher(line).results())
              .map(MatchResult::group)
              .findFirst()
              .orElseThrow();
      assertThat(get(url)).contains("DMARC");
      assertThat(get(url + "api/v1/openapi.json")).contains("\"openapi\"");
    } finally {
      demo.destroy();
      demo.waitFor();
    }
  }

  private static String get(String url) throws Exception {
    try (InputStream in = URI.create(url).toURL().openStream()) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }
}
