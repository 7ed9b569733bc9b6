package dev.doorstep.policy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DurationsTest {
  @ParameterizedTest
  @CsvSource({
    "500ms, PT0.5S, 500 milliseconds, 1 second",
    "' 20S ', PT20S, 20 seconds, 20 seconds",
    "1h30m, PT90M, 90 minutes, 90 minutes",
    "1d, P1D, 1 day, 24 hours",
    "2d 13h, PT61H, 61 hours, 3 days"
  })
  void readsAndWords(String text, Duration duration, String exactly, String roughly) {
    assertThat(Durations.parse(text)).isEqualTo(duration);
    assertThat(Durations.inWords(duration)).isEqualTo(exactly);
    assertThat(Durations.roughly(duration)).isEqualTo(roughly);
  }

  @ParameterizedTest
  @ValueSource(strings = {"+999999999-01-01", "-999999999-01-01T00:00:00Z", "2027-13-01"})
  void refusesADateThatNoStoreCouldHold(String text) {
    assertThatThrownBy(() -> Durations.parseSince(text, Instant.EPOCH))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("is not a date");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "5", "s", "-5s", "1.5h", "5 minutes", "2w", "99999999999999999999d"})
  void refusesAnythingElse(String text) {
    assertThatThrownBy(() -> Durations.parse(text))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("is not a duration");
  }
}
