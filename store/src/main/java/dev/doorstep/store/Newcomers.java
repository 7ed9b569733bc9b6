package dev.doorstep.store;

import com.google.common.base.Splitter;
import dev.doorstep.name.DomainName;
import dev.doorstep.store.DomainFinder.Match;
import dev.doorstep.store.sql.Database;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the domains of a list that have no result. It begins with those imported last, because
 * rounds begin at the other end.
 */
public final class Newcomers {
  private final Database database;

  Newcomers(Database database) {
    this.database = database;
  }

  /**
   * Up to {@code limit} of them, after a cursor of an earlier match or from the start. Asking for
   * more than there are makes it read the rest of the list.
   */
  public List<Match> find(String family, long list, @Nullable String cursor, int limit) {
    List<Long> before =
        cursor == null
            ? List.of(Long.MAX_VALUE, Long.MAX_VALUE)
            : Splitter.on('.').splitToStream(cursor).map(Long::valueOf).toList();
    return database.read(
        handle ->
            handle
                .select(
                    """
                    SELECT w.domain, m.edition, m.watched_id
                    FROM list_member m JOIN watched w ON w.id = m.watched_id
                    WHERE m.list_id = ? AND (m.edition, m.watched_id) < (?, ?)
                      AND NOT EXISTS (SELECT 1 FROM dossier d WHERE d.domain = w.domain AND d.family = ?)
                    ORDER BY m.edition DESC, m.watched_id DESC LIMIT ?
                    """,
                    list,
                    before.getFirst(),
                    before.getLast(),
                    family,
                    limit)
                .map(
                    (row, _) ->
                        new Match(
                            DomainName.of(row.getString(1)), row.getLong(2) + "." + row.getLong(3)))
                .list());
  }
}
