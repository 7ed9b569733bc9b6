package dev.doorstep.zone;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.primitives.Bytes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class ZoneFilePropertiesTest {
  @Provide
  Arbitrary<List<String>> words() {
    return Arbitraries.of(
            "\n",
            "\n",
            "\na ",
            "\n@ ",
            "\n* ",
            "\n$ORIGIN",
            "\n$GENERATE 1-2",
            "\n$INCLUDE",
            "\n$TTL",
            "A",
            "TXT",
            "MX",
            "SOA",
            "CAA",
            "TLSA",
            "CNAME",
            "DNAME",
            "ALIAS",
            "IN",
            "1",
            "00",
            "\\#",
            "\\",
            "(",
            ")",
            "\"",
            "\"x\"",
            ";",
            ".",
            "b.",
            "$",
            "${",
            "é",
            "192.0.2.1",
            "shop.test")
        .list()
        .ofMaxSize(8);
  }

  @Property(tries = 3000, seed = "1035")
  void anyTextIsReadOrRefusedWithItsPlace(@ForAll("words") List<String> words) throws IOException {
    Path file =
        Files.writeString(Files.createTempFile("draft", ".zone"), "a " + String.join(" ", words));
    try {
      assertThat(Draft.of("shop.test").zoneFile(file).build().source().zone())
          .isEqualTo("shop.test");
    } catch (IllegalArgumentException e) {
      assertThat(e).hasMessageStartingWith(file + ":").hasMessageNotContaining("null");
    } finally {
      Files.delete(file);
    }
  }

  @Property(tries = 200, seed = "1035")
  void escapedBytesComeBackAsTheyWere(@ForAll byte[] bytes) {
    String written =
        Bytes.asList(bytes).stream()
            .map(each -> "\\%03d".formatted(Byte.toUnsignedInt(each)))
            .collect(joining());

    assertThat(CharacterStrings.unquote('"' + written + '"').toByteArray()).isEqualTo(bytes);
  }
}
