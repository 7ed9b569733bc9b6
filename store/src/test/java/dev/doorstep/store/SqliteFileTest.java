package dev.doorstep.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.doorstep.store.sql.StoreException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SqliteFileTest {
  @TempDir private Path folder;

  private Path file() {
    return folder.resolve("a folder?#%/doorstep.db");
  }

  private void execute(Path database, String sql) throws SQLException {
    try (var connection = DriverManager.getConnection("jdbc:sqlite:" + database.toUri());
        var statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  @Test
  void aPathMayHoldWhatAUrlMayNot() {
    Store.open(file()).close();

    assertThat(file()).isNotEmptyFile();
  }

  @Test
  void leavesOtherFilesAsTheyAre() throws Exception {
    Path text =
        Files.writeString(
            folder.resolve("notes.txt"), "These are my notes, and no database at all.");
    Path foreign = folder.resolve("other.db");
    execute(foreign, "CREATE TABLE customer (name TEXT)");
    byte[] before = Files.readAllBytes(foreign);

    assertThatThrownBy(() -> Store.open(text))
        .isInstanceOf(StoreException.class)
        .hasMessageContaining("not a database");
    assertThatThrownBy(() -> Store.open(foreign))
        .isInstanceOf(StoreException.class)
        .hasMessageContaining("another program's");
    assertThat(text).hasContent("These are my notes, and no database at all.");
    assertThat(foreign).hasBinaryContent(before);
  }

  @Test
  void namesAFullDiskAndKeepsWhatWasCommitted() {
    try (Store store = Store.open(file())) {
      store.settings().put("kept", "yes");
      store
          .database()
          .run(handle -> handle.select("PRAGMA max_page_count = 1").mapTo(Long.class).one());

      assertThatThrownBy(() -> store.settings().put("large", "x".repeat(1 << 20)))
          .isInstanceOf(StoreException.class)
          .hasMessageContaining("disk is full");
      assertThat(store.settings().get("kept")).isPresent();
      store.settings().put("kept", "still");
      assertThat(store.settings().get("kept").orElseThrow().text()).isEqualTo("still");
    }
  }
}
