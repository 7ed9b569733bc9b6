package dev.doorstep.store;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import dev.doorstep.name.DomainName;
import dev.doorstep.store.DomainFinder.Match;
import dev.doorstep.store.DomainFinder.Search;
import dev.doorstep.store.sql.Dialect;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.Query;

/**
 * The statements of one search. SQLite has no statistics of these tables, so hints fix each plan
 * there. Only our own words become SQL; all else is bound.
 */
final class FinderSql {
  /** Sorts after every character of a name. */
  private static final String LAST_CHARACTER = "~";

  /** What leads to the few rows that may match. */
  enum Route {
    VERDICTS,
    /** The cohorts of a TLD or a host, or else of the family. */
    PLACE,
    MEMBERS
  }

  private final Dialect dialect;
  private final Slice slice;
  private final boolean byName;
  private final String key;
  private final String prefix;
  private final String cohortMatches;
  private final Map<String, Object> parameters = new HashMap<>();

  FinderSql(Search search, Dialect dialect) {
    this.dialect = dialect;
    slice = search.slice();
    byName = search.prefix() != null;
    key = byName ? "d.domain" : "d.id";
    prefix = search.prefix() == null ? "" : search.prefix();
    StringJoiner conditions = new StringJoiner(" AND ").add("c.family = " + bind(slice.family()));
    conditions.add(
        slice.populations().stream()
            .map(population -> bind(population.name()))
            .collect(joining(", ", "<unindexed>c.population IN (", ")")));
    if (slice.dimension() != Dimension.ALL) {
      conditions.add("c." + placeColumn() + " = " + bind(slice.value()));
    }
    for (Facet facet : search.facets()) {
      conditions.add(
          facet.values().stream()
              .map(
                  value ->
                      "<position>(v.facets, " + bind(" " + facet.name() + "=" + value + " ") + ")")
              .collect(joining(" + ", "", facet.negated() ? " = 0" : " > 0")));
    }
    cohortMatches = conditions.toString();
  }

  private String bind(Object value) {
    String name = "p" + parameters.size();
    parameters.put(name, value);
    return ":" + name;
  }

  private String placeColumn() {
    Dimension dimension = slice.dimension() == Dimension.ALL ? Dimension.TLD : slice.dimension();
    return Ascii.toLowerCase(dimension.name());
  }

  /** A key before that of any match. */
  String start() {
    if (!byName) {
      return "0";
    }
    int last = prefix.length() - 1;
    return prefix.substring(0, last) + (char) (prefix.charAt(last) - 1) + LAST_CHARACTER;
  }

  /** A key after that of any match. */
  String end() {
    return byName ? prefix + LAST_CHARACTER : Long.toString(Long.MAX_VALUE);
  }

  boolean isCursor(String text) {
    return byName ? text.startsWith(prefix) : text.matches("[0-9]{1,18}");
  }

  /** The key that lies about so many rows on; empty if there are not so many. */
  Optional<String> endOfWindow(Handle handle, String after, int rows) {
    Query query =
        byName
            ? handle.select(
                "SELECT domain FROM dossier WHERE domain > ? AND domain <= ? ORDER BY domain"
                    + " LIMIT 1 OFFSET ?",
                after,
                end(),
                rows)
            : handle.select(
                "SELECT id FROM dossier WHERE id > ? ORDER BY id LIMIT 1",
                Long.parseLong(after) + rows);
    return query.mapTo(String.class).findOne();
  }

  /** Reads the rows between two keys until it has enough. */
  List<Match> scan(Handle handle, String after, String until, int limit) {
    return matches(handle, scanStatement(), after, until, limit);
  }

  /** Reads only the rows that the route leads to. */
  List<Match> seek(Handle handle, Route route, String after, int limit) {
    return matches(handle, seekStatement(route), after, end(), limit);
  }

  String scanStatement() {
    return statement("dossier d", "true");
  }

  String seekStatement(Route route) {
    return statement("dossier d <not_indexed>", "d.id IN (" + candidates(route) + ")");
  }

  private String candidates(Route route) {
    return switch (route) {
      case VERDICTS ->
          inCohorts(
              "verdict v <then_join> cohort c %s ON c.verdict_id = v.id"
                  .formatted(dialect.indexedBy("cohort_by_verdict")));
      case PLACE ->
          inCohorts(
              "cohort c %s <then_join> verdict v ON v.id = c.verdict_id"
                  .formatted(dialect.indexedBy("cohort_by_" + placeColumn())));
      case MEMBERS ->
          """
          SELECT x.id FROM list_member m %s <then_join> watched w ON w.id = m.watched_id
          <then_join> dossier x ON x.domain = w.domain WHERE %s\
          """
              .formatted(
                  dialect.indexedBy(
                      slice.list() == Slice.PUBLIC_LISTS
                          ? "list_member_public"
                          : "list_member_by_list"),
                  isMember());
    };
  }

  private String inCohorts(String cohorts) {
    String rows =
        "SELECT x.id FROM %s <then_join> dossier x %s ON x.cohort_id = c.id WHERE %s"
            .formatted(cohorts, dialect.indexedBy("dossier_by_cohort"), cohortMatches);
    if (byName) {
      return rows + " AND <unindexed>x.domain > :after AND <unindexed>x.domain <= :until";
    }
    // With no list to rule any out, SQLite leaves each cohort at its first row that is too late.
    boolean allMatch = slice.list() == Slice.EVERYTHING;
    return rows + " AND x.id > :after" + (allMatch ? " ORDER BY x.id LIMIT :limit" : "");
  }

  private String isMember() {
    return slice.list() == Slice.PUBLIC_LISTS ? "m.is_public" : "m.list_id = :list";
  }

  private String statement(String dossiers, String isCandidate) {
    String listed =
        slice.list() == Slice.EVERYTHING
            ? "true"
            // The mention of v puts off this costly test until the cheap ones have passed.
            : """
            EXISTS (SELECT 1 FROM watched w <then_join> list_member m ON m.watched_id = w.id
                    WHERE w.domain = d.domain AND v.id IS NOT NULL AND %s)\
            """
                .formatted(isMember());
    return """
    SELECT d.domain, %1$s FROM %2$s
    <then_join> cohort c ON c.id = d.cohort_id <then_join> verdict v ON v.id = c.verdict_id
    WHERE %3$s AND %1$s > :after AND %1$s <= :until AND %4$s AND %5$s
    ORDER BY %1$s LIMIT :limit\
    """
        .formatted(key, dossiers, isCandidate, cohortMatches, listed);
  }

  Query bound(Handle handle, String statement, String after, String until, int limit) {
    return handle
        .select(statement)
        .bindMap(parameters)
        .bind("list", slice.list())
        .bindMap(Map.of("after", keyOf(after), "until", keyOf(until), "limit", limit));
  }

  private Object keyOf(String text) {
    return byName ? text : Long.valueOf(text);
  }

  private List<Match> matches(
      Handle handle, String statement, String after, String until, int limit) {
    return bound(handle, statement, after, until, limit)
        .map((row, _) -> new Match(DomainName.of(row.getString(1)), row.getString(2)))
        .list();
  }
}
