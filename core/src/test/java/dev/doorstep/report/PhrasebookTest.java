package dev.doorstep.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class PhrasebookTest {
  /** Stores hold such bytes, so this fails if a phrase is changed or moved. */
  @Test
  void theCodesStayAsTheyAre() {
    byte[] codes = new byte[90];
    for (int i = 0; i < codes.length; i++) {
      codes[i] = (byte) (128 + i);
    }

    assertThat(Arrays.hashCode(Phrasebook.expand(codes))).isEqualTo(969054811);
  }

  @Test
  void theLongestPhraseWins() {
    byte[] json = "\"records\":[\"v=spf1 include:é.com".getBytes(UTF_8);

    assertThat(Phrasebook.shorten(json)).hasSize(7);
  }

  @Property(tries = 300, seed = "1")
  void anyJsonComesBack(@ForAll String before, @ForAll String after) {
    byte[] json =
        Json.PUBLIC.writeValueAsBytes(Map.of("records", List.of(before + "mail.co" + after)));

    assertThat(Phrasebook.expand(Phrasebook.shorten(json))).isEqualTo(json);
  }
}
