package dev.doorstep.store;

import dev.doorstep.store.sql.Sql;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import org.jdbi.v3.core.Handle;

/** The table of cohorts, as one transaction uses it. */
final class Cohorts {
  private final Handle handle;
  private final Map<Filed, Long> ids = new HashMap<>();
  private final Map<Long, Filed> byId = new HashMap<>();

  // By id, so that two nodes that add the same rows cannot wait for each other.
  private final Map<Long, Object[]> newVerdicts = new TreeMap<>();
  private final Map<Long, Object[]> newCohorts = new TreeMap<>();

  /** A cohort of one family. */
  record Filed(String family, Cohort cohort) {}

  Cohorts(Handle handle) {
    this.handle = handle;
  }

  /** The cohort's id, which is in the table once {@link #write} has run. */
  long idOf(Filed filed) {
    return ids.computeIfAbsent(filed, this::enrol);
  }

  private long enrol(Filed filed) {
    Cohort c = filed.cohort;
    long verdict = Sql.hash(c.facets());
    String population = c.population().name();
    long id =
        Sql.hash(
            String.join(
                "\n", filed.family, population, c.tld(), c.mailHost(), c.dnsHost(), "" + verdict));
    if (byId.putIfAbsent(id, filed) == null) {
      newVerdicts.put(verdict, Sql.row(verdict, c.facets()));
      newCohorts.put(
          id, Sql.row(id, filed.family, population, c.tld(), c.mailHost(), c.dnsHost(), verdict));
    }
    return id;
  }

  Filed withId(long id) {
    return byId.computeIfAbsent(
        id,
        _ ->
            handle
                .select(
                    """
                    SELECT family, population, tld, mail_host, dns_host, facets
                    FROM cohort JOIN verdict ON verdict.id = verdict_id WHERE cohort.id = ?
                    """,
                    id)
                .map(
                    (row, _) ->
                        new Filed(
                            row.getString(1),
                            new Cohort(
                                Population.valueOf(row.getString(2)),
                                row.getString(3),
                                row.getString(4),
                                row.getString(5),
                                row.getString(6))))
                .one());
  }

  void write() {
    Sql.forEachRow(
        handle,
        "INSERT INTO verdict (id, facets) VALUES (?, ?) ON CONFLICT DO NOTHING",
        newVerdicts.values());
    Sql.forEachRow(
        handle,
        """
        INSERT INTO cohort (id, family, population, tld, mail_host, dns_host, verdict_id)
        VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING
        """,
        newCohorts.values());
  }
}
