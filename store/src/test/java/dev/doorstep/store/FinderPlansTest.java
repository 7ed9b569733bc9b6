package dev.doorstep.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorstep.policy.Time;
import dev.doorstep.store.DomainFinder.Search;
import dev.doorstep.store.FinderSql.Route;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** No search may make SQLite read a table that grows with the domains from end to end. */
class FinderPlansTest {
  @AutoClose private final Store store = Store.scratch(Time.SYSTEM);

  @Test
  void aScanReadsARangeInOrderAndSortsNothing() {
    for (Search search : searches()) {
      FinderSql sql = new FinderSql(search, store.database().dialect());
      List<String> plan = plan(sql, sql.scanStatement());
      assertThat(plan.getFirst()).matches("SEARCH d .*\\((rowid|domain)>\\? AND \\w+<\\?\\)");
      assertThat(plan).as("%s", search).noneMatch(step -> step.matches("SCAN.*|.*TEMP B-TREE.*"));
    }
  }

  @Test
  void aSeekReadsOnlyItsCandidates() {
    for (Search search : searches()) {
      for (Route route : Route.values()) {
        FinderSql sql = new FinderSql(search, store.database().dialect());
        List<String> plan = plan(sql, sql.seekStatement(route));
        assertThat(plan.getFirst()).isEqualTo("SEARCH d USING INTEGER PRIMARY KEY (rowid=?)");
        assertThat(plan)
            .as("%s by %s", search, route)
            .filteredOn(step -> step.startsWith("SCAN"))
            .allMatch(step -> step.equals("SCAN v") || step.endsWith("list_member_public"));
      }
    }
  }

  private static List<Search> searches() {
    List<Search> searches = new ArrayList<>();
    for (long list : List.of(Slice.EVERYTHING, Slice.PUBLIC_LISTS, 7L)) {
      for (Dimension dimension : Dimension.values()) {
        for (String prefix : Arrays.asList(null, "sh")) {
          Slice slice = new Slice("survey", list, dimension, "x", EnumSet.allOf(Population.class));
          searches.add(new Search(slice, List.of(Facet.is("spf", "invalid")), prefix));
        }
      }
    }
    return searches;
  }

  private List<String> plan(FinderSql sql, String statement) {
    return store
        .database()
        .read(
            handle ->
                sql.bound(handle, "EXPLAIN QUERY PLAN " + statement, sql.start(), sql.end(), 50)
                    .map((row, _) -> row.getString("detail"))
                    .list());
  }
}
