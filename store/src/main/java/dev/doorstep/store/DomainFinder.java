package dev.doorstep.store;

import static com.google.common.base.Preconditions.checkArgument;

import dev.doorstep.name.DomainName;
import dev.doorstep.store.FinderSql.Route;
import dev.doorstep.store.sql.Database;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Finds the domains behind a figure, a page at a time. A common filter fills a page from the next
 * few thousand rows. A rare one is reached through its cohorts, or through the members of its list.
 * The roll-ups say which kind a filter is.
 */
public final class DomainFinder {
  /** A filter that fewer than one domain in so many meets is rare. */
  private static final int ROWS_PER_MATCH = 80;

  /** So many entries of an index are passed in the time that one row is read and judged. */
  private static final double ENTRIES_PER_ROW = 6;

  private static final int SMALLEST_WINDOW = 2000;

  private final Database database;
  private final Rollups rollups;
  private final ListBook lists;

  /**
   * The domains of a slice that meet every facet, in the order of their first check.
   *
   * @param prefix if not null, only names that begin so, in the order of their names
   */
  public record Search(Slice slice, List<Facet> facets, @Nullable String prefix) {}

  /** A domain, and the cursor at which the search goes on after it. */
  public record Match(DomainName domain, String cursor) {}

  DomainFinder(Database database, Rollups rollups, ListBook lists) {
    this.database = database;
    this.rollups = rollups;
    this.lists = lists;
  }

  /**
   * Up to {@code limit} matches after a cursor, or from the start.
   *
   * @throws IllegalArgumentException if no such search gives that cursor
   */
  public List<Match> find(Search search, @Nullable String cursor, int limit) {
    FinderSql sql = new FinderSql(search, database.dialect());
    checkArgument(cursor == null || sql.isCursor(cursor), "that is no cursor of this search");
    long atMost = atMost(search.slice, search.facets);
    if (atMost == 0) {
      return List.of();
    }
    String after = cursor == null ? sql.start() : cursor;
    Tally all = rollups.now(Slice.wholeOf(search.slice.family()));
    List<Match> matches = new ArrayList<>();
    if (atMost * ROWS_PER_MATCH >= all.domains() && !isQuickerToSeek(all, search.facets, limit)) {
      int rows = Math.max(SMALLEST_WINDOW, limit * ROWS_PER_MATCH);
      Optional<String> end = database.read(handle -> sql.endOfWindow(handle, after, rows));
      matches.addAll(
          database.read(handle -> sql.scan(handle, after, end.orElse(sql.end()), limit)));
      if (matches.size() < limit && end.isPresent()) {
        matches.addAll(seek(sql, search, end.get(), limit - matches.size()));
      }
      return matches;
    }
    return seek(sql, search, after, limit);
  }

  /** A seek passes over every match in an index; a scan reads the rows between a page's matches. */
  private static boolean isQuickerToSeek(Tally all, List<Facet> facets, int limit) {
    double matches = atMost(all, facets);
    return matches < ENTRIES_PER_ROW * limit * all.domains() / matches;
  }

  private List<Match> seek(FinderSql sql, Search search, String after, int limit) {
    Route route = shortestRoute(search);
    return database.read(handle -> sql.seek(handle, route, after, limit));
  }

  private Route shortestRoute(Search search) {
    Slice slice = search.slice;
    Slice whole =
        new Slice(slice.family(), Slice.EVERYTHING, Dimension.ALL, "", slice.populations());
    long byPlace = atMost(whole.within(slice.dimension(), slice.value()), List.of());
    long byVerdict = search.facets.isEmpty() ? Long.MAX_VALUE : atMost(whole, search.facets);
    if (slice.list() != Slice.EVERYTHING && members(slice) < Math.min(byPlace, byVerdict)) {
      return Route.MEMBERS;
    }
    return byVerdict <= byPlace ? Route.VERDICTS : Route.PLACE;
  }

  private long members(Slice slice) {
    return lists.all().stream()
        .filter(
            list ->
                slice.list() == Slice.PUBLIC_LISTS ? list.isPublic() : list.id() == slice.list())
        .mapToLong(ListBook.Entry::domains)
        .sum();
  }

  private long atMost(Slice slice, List<Facet> facets) {
    return atMost(rollups.now(slice), facets);
  }

  private static long atMost(Tally tally, List<Facet> facets) {
    return facets.stream().mapToLong(facet -> facet.countIn(tally)).min().orElse(tally.domains());
  }
}
