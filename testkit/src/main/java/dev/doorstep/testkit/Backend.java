package dev.doorstep.testkit;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** The databases that a store can lie in, for tests that run on each. */
public enum Backend {
  SQLITE,
  POSTGRESQL;

  /** Both, unless PostgreSQL is neither installed nor required. */
  public static List<Backend> available() {
    return Postgres.isExpected() ? List.of(values()) : List.of(SQLITE);
  }

  /** For tests that run on one: SQLite, or what the variable {@code TEST_BACKEND} names. */
  public static Backend chosen() {
    return valueOf(System.getenv().getOrDefault("TEST_BACKEND", "sqlite").toUpperCase(Locale.ROOT));
  }

  /** The store that belongs to a test's folder, as {@code --db} takes it. It starts empty. */
  public String storeOf(Path folder) {
    return this == SQLITE
        ? folder.resolve("doorstep.db").toString()
        : Postgres.shared().databaseOf(folder);
  }
}
