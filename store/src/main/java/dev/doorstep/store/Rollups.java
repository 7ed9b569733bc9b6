package dev.doorstep.store;

import static java.util.Objects.requireNonNull;

import dev.doorstep.store.sql.Database;
import java.time.LocalDate;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.SequencedMap;
import java.util.TreeMap;

/**
 * Reads the counts that are kept up as results arrive. No read depends on the number of domains.
 */
public final class Rollups {
  /** The day under which the current counts are filed. */
  static final long NOW = -1;

  private static final String ROWS =
      "SELECT day, domains, counts FROM rollup WHERE family = ? AND list_id = ? AND dimension = ?"
          + " AND value = ? AND population = ?";

  private final Database database;

  Rollups(Database database) {
    this.database = database;
  }

  public Tally now(Slice slice) {
    Tally sum = new Tally();
    for (Population population : slice.populations()) {
      rows(slice, population, " AND day = " + NOW).values().forEach(sum::add);
    }
    return sum;
  }

  /** The counts at the end of each day of a range, from the first day that has any. */
  public NavigableMap<LocalDate, Tally> byDay(Slice slice, LocalDate first, LocalDate last) {
    long from = Math.max(0, first.toEpochDay());
    NavigableMap<LocalDate, Tally> days = new TreeMap<>();
    for (Population population : slice.populations()) {
      NavigableMap<Long, Tally> changes =
          rows(slice, population, " AND day > " + from + " AND day <= " + last.toEpochDay());
      changes.putAll(
          rows(slice, population, " AND day BETWEEN 0 AND " + from + " ORDER BY day DESC LIMIT 1"));
      for (long day = changes.isEmpty() ? Long.MAX_VALUE : Math.max(from, changes.firstKey());
          day <= last.toEpochDay();
          day++) {
        days.computeIfAbsent(LocalDate.ofEpochDay(day), _ -> new Tally())
            .add(requireNonNull(changes.floorEntry(day)).getValue());
      }
    }
    return days;
  }

  /** The current counts for the {@code limit} commonest values of a dimension, largest first. */
  public SequencedMap<String, Tally> breakdown(Slice slice, Dimension dimension, int limit) {
    List<String> values =
        database.read(
            handle ->
                handle
                    .select(
                        """
                        SELECT value FROM rollup %s
                        WHERE day = -1 AND family = :family AND list_id = :list AND dimension = :dimension
                          AND population IN (<populations>)
                        GROUP BY value HAVING SUM(domains) > 0 ORDER BY SUM(domains) DESC, value LIMIT :limit
                        """
                            .formatted(database.dialect().indexedBy("rollup_now")))
                    .bind("family", slice.family())
                    .bind("list", slice.list())
                    .bind("dimension", dimension.name())
                    .bindList("populations", slice.populations().stream().map(Enum::name).toList())
                    .bind("limit", limit)
                    .mapTo(String.class)
                    .list());
    SequencedMap<String, Tally> tallies = new LinkedHashMap<>();
    values.forEach(value -> tallies.put(value, now(slice.within(dimension, value))));
    return tallies;
  }

  /** The families that have results, the largest first. */
  public List<String> families() {
    return database.read(
        handle ->
            handle
                .select(
                    """
                    SELECT family FROM rollup %s WHERE day = -1 AND list_id = 0 AND dimension = 'ALL'
                    GROUP BY family HAVING SUM(domains) > 0 ORDER BY SUM(domains) DESC
                    """
                        .formatted(database.dialect().indexedBy("rollup_now")))
                .mapTo(String.class)
                .list());
  }

  private NavigableMap<Long, Tally> rows(Slice slice, Population population, String days) {
    NavigableMap<Long, Tally> rows = new TreeMap<>();
    database
        .read(
            handle ->
                handle
                    .select(
                        ROWS + days,
                        slice.family(),
                        slice.list(),
                        slice.dimension().name(),
                        slice.value(),
                        population.name())
                    .map(
                        (row, _) ->
                            Map.entry(
                                row.getLong(1), Tally.decode(row.getLong(2), row.getString(3))))
                    .list())
        .forEach(row -> rows.put(row.getKey(), row.getValue()));
    return rows;
  }
}
