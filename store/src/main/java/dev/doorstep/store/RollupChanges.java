package dev.doorstep.store;

import com.google.common.collect.ObjectArrays;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.doorstep.name.DomainName;
import dev.doorstep.store.Cohorts.Filed;
import dev.doorstep.store.sql.Dialect;
import dev.doorstep.store.sql.Sql;
import java.time.InstantSource;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import org.jdbi.v3.core.Handle;

/** What one transaction does to the roll-ups: summed in memory, and written once. */
final class RollupChanges {
  private static final List<Long> IN_NO_LIST = List.of(Slice.EVERYTHING);
  private static final long LOCK = 0;

  private final Handle handle;
  private final Cohorts cohorts;
  private final Map<Membership, long[]> moves = new HashMap<>();

  private record Membership(long cohortId, List<Long> lists) {}

  private record Key(
      String family, long list, Dimension dimension, String value, Population population) {
    Key at(String otherValue, Population otherPopulation) {
      return new Key(family, list, dimension, otherValue, otherPopulation);
    }

    Object[] with(Object... more) {
      Object[] key = Sql.row(family, list, dimension.name(), value, population.name());
      return ObjectArrays.concat(key, more, Object.class);
    }
  }

  RollupChanges(Handle handle) {
    this.handle = handle;
    this.cohorts = new Cohorts(handle);
  }

  Cohorts cohorts() {
    return cohorts;
  }

  /** For each of the domains, the ids of the slices that count it. */
  Function<DomainName, List<Long>> listsOf(Collection<DomainName> domains) {
    Map<String, Set<Long>> lists = new HashMap<>();
    if (handle.select("SELECT 1 FROM list LIMIT 1").mapTo(Integer.class).findOne().isPresent()) {
      handle
          .select(
              "SELECT domain, list_id, is_public FROM watched JOIN list_member ON watched_id ="
                  + " watched.id WHERE domain IN "
                  + Sql.ANY_OF,
              Sql.array(domains))
          .reduceResultSet(
              lists,
              (all, row, _) -> {
                Set<Long> ids =
                    all.computeIfAbsent(row.getString(1), _ -> new TreeSet<>(IN_NO_LIST));
                ids.add(row.getLong(2));
                ids.add(row.getBoolean(3) ? Slice.PUBLIC_LISTS : Slice.EVERYTHING);
                return all;
              });
    }
    return domain -> {
      Set<Long> ids = lists.get(domain.toString());
      return ids == null ? IN_NO_LIST : List.copyOf(ids);
    };
  }

  /** Counts one domain in, or with -1 out. */
  void count(long cohortId, List<Long> lists, int sign) {
    moves.computeIfAbsent(new Membership(cohortId, lists), _ -> new long[1])[0] += sign;
  }

  /**
   * Counts all stored results of these domains in, or with -1 out, in the lists they are in now.
   * Returns those that have any.
   */
  @CanIgnoreReturnValue
  List<DomainName> countStored(Collection<DomainName> domains, int sign) {
    List<Map.Entry<DomainName, Long>> stored =
        handle
            .select(
                "SELECT domain, cohort_id FROM <elements> <then_join> dossier ON domain = value",
                Sql.array(domains))
            .map((row, _) -> Map.entry(DomainName.of(row.getString(1)), row.getLong(2)))
            .list();
    List<DomainName> found = stored.stream().map(Map.Entry::getKey).distinct().toList();
    Function<DomainName, List<Long>> lists = listsOf(found);
    stored.forEach(each -> count(each.getValue(), lists.apply(each.getKey()), sign));
    return found;
  }

  /** Comes last in its transaction: from here to the commit, other nodes' changes wait. */
  void write(InstantSource clock) {
    cohorts.write();
    Map<Key, Tally> tallies = differences();
    tallies.values().removeIf(Tally::isEmpty);
    if (tallies.isEmpty()) {
      return;
    }
    Sql.lock(handle, LOCK);
    addStored(tallies);
    long today = LocalDate.ofInstant(clock.instant(), ZoneOffset.UTC).toEpochDay();
    List<Object[]> rows = new ArrayList<>();
    tallies.forEach(
        (key, tally) -> {
          String counts = tally.encode();
          rows.add(key.with(Rollups.NOW, tally.domains(), counts));
          rows.add(key.with(today, tally.domains(), counts));
        });
    Sql.forEachRow(
        handle,
        """
        INSERT INTO rollup (family, list_id, dimension, value, population, day, domains, counts)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?)
        ON CONFLICT (family, list_id, dimension, value, population, day)
        DO UPDATE SET domains = excluded.domains, counts = excluded.counts
        """,
        rows);
  }

  /** One query for all values of a dimension, since each costs a round trip under the lock. */
  private void addStored(Map<Key, Tally> tallies) {
    Map<Key, Set<String>> values = new HashMap<>();
    for (Key key : tallies.keySet()) {
      values.computeIfAbsent(key.at("", Population.MISSING), _ -> new HashSet<>()).add(key.value);
    }
    values.forEach(
        (group, some) ->
            handle
                .select(
                    "SELECT value, population, domains, counts FROM rollup "
                        + Dialect.of(handle).indexedBy("rollup_now")
                        + " WHERE day = -1 AND family = ? AND list_id = ? AND dimension = ? AND"
                        + " value IN "
                        + Sql.ANY_OF,
                    group.family,
                    group.list,
                    group.dimension.name(),
                    Sql.texts(some))
                .reduceResultSet(
                    tallies,
                    (all, row, _) -> {
                      Tally tally =
                          all.get(group.at(row.getString(1), Population.valueOf(row.getString(2))));
                      if (tally != null) {
                        tally.add(Tally.decode(row.getLong(3), row.getString(4)));
                      }
                      return all;
                    }));
  }

  /** Sums by place first, so that each verdict's facets are added once, not once per dimension. */
  private Map<Key, Tally> differences() {
    record Place(String family, Cohort cohort, List<Long> lists) {}
    Map<Place, Tally> byPlace = new HashMap<>();
    moves.forEach(
        (membership, times) -> {
          if (times[0] != 0) {
            Filed filed = cohorts.withId(membership.cohortId);
            Cohort c = filed.cohort();
            Cohort place = new Cohort(c.population(), c.tld(), c.mailHost(), c.dnsHost(), "");
            byPlace
                .computeIfAbsent(
                    new Place(filed.family(), place, membership.lists), _ -> new Tally())
                .add(c.facetSet(), times[0]);
          }
        });
    Map<Key, Tally> differences = new HashMap<>();
    byPlace.forEach(
        (place, tally) -> {
          for (long list : place.lists) {
            for (Dimension dimension : Dimension.values()) {
              Key key =
                  new Key(
                      place.family,
                      list,
                      dimension,
                      place.cohort.valueIn(dimension),
                      place.cohort.population());
              differences.computeIfAbsent(key, _ -> new Tally()).add(tally);
            }
          }
        });
    return differences;
  }
}
