package dev.doorstep.store;

import com.google.common.base.Splitter;
import com.google.common.base.Suppliers;
import dev.doorstep.dkim.Selectors;
import dev.doorstep.name.DomainName;
import dev.doorstep.store.sql.Database;
import dev.doorstep.store.sql.Sql;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** The DKIM selectors that imported lists give for their domains. They go when a member goes. */
final class ListedSelectors implements Selectors {
  /** Spares a scan a query for each domain. */
  private static final Duration TRUST_FOR = Duration.ofSeconds(1);

  private final Database database;
  private volatile Supplier<Boolean> anyListHasSome;

  ListedSelectors(Database database) {
    this.database = database;
    this.anyListHasSome = unasked();
  }

  /** Has the next question go by the lists as they then are. */
  void refresh() {
    anyListHasSome = unasked();
  }

  private Supplier<Boolean> unasked() {
    return Suppliers.memoizeWithExpiration(
        () ->
            database.read(
                handle ->
                    handle
                        .select(
                            "SELECT 1 FROM list_member WHERE dkim_selectors IS NOT NULL LIMIT"
                                + " 1")
                        .mapTo(Integer.class)
                        .findOne()
                        .isPresent()),
        TRUST_FOR);
  }

  /** Gives a list's members the selectors of those items that have some. */
  static void write(Handle handle, long list, List<Spool.Item> items) {
    Sql.forEachRow(
        handle,
        "UPDATE list_member SET dkim_selectors = ? WHERE list_id = ? AND watched_id = (SELECT id"
            + " FROM watched WHERE domain = ?)",
        items.stream()
            .filter(item -> !item.dkimSelectors().isEmpty())
            .map(item -> Sql.row(String.join(" ", item.dkimSelectors()), list, "" + item.domain()))
            .toList());
  }

  /** A column's selectors, which spaces part. */
  static List<String> split(@Nullable String column) {
    return column == null ? List.of() : Splitter.on(' ').splitToStream(column).distinct().toList();
  }

  @Override
  public List<String> of(DomainName domain) {
    if (!anyListHasSome.get()) {
      return List.of();
    }
    return database.read(
        handle ->
            handle
                .select(
                    "SELECT dkim_selectors FROM list_member WHERE watched_id = (SELECT id FROM"
                        + " watched WHERE domain = ?) ORDER BY list_id",
                    domain.toString())
                .mapTo(String.class)
                .list()
                .stream()
                .flatMap(column -> split(column).stream())
                .toList());
  }
}
