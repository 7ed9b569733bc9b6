package dev.doorstep.store.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LocationTest {
  @Test
  void readsAUrlAsLibpqSpellsIt() {
    Location location =
        Location.parse("postgres://me:p%2Fa+s@s@db1:5433,[::1]/store?sslmode=require");

    assertThat(location)
        .isEqualTo(
            new Location.Postgres(
                "db1:5433,[::1]/store",
                Map.of("user", "me", "password", "p/a+s@s", "sslmode", "require")))
        .hasToString("postgresql://db1:5433,[::1]/store");
    assertThat(Location.parse("postgres.db"))
        .isEqualTo(new Location.Sqlite(Path.of("postgres.db")));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "postgresql://me:secret@host",
        "postgresql://me:secret/x@host/db",
        "postgresql://me:secret?x=1@host/db",
        "postgresql://me:%secret@host/db",
        "postgresql://host/db?password=secret@x/y",
        "postgresql:/me:secret@host/db",
        "jdbc:postgresql://host/db?password=secret",
        "mysql://me:secret@host/db"
      })
  void refusesOtherFormsWithoutQuotingThem(String text) {
    assertThatThrownBy(() -> Location.parse(text))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageNotContaining("secret")
        .hasNoCause();
  }
}
