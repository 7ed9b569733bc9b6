package dev.doorstep.store;

import com.google.common.base.Suppliers;
import com.google.common.collect.Lists;
import dev.doorstep.check.Outcome;
import dev.doorstep.engine.Schedule;
import dev.doorstep.gate.OptOuts;
import dev.doorstep.name.DomainName;
import dev.doorstep.policy.Profile;
import dev.doorstep.policy.Time;
import dev.doorstep.report.Archive;
import dev.doorstep.report.Assessed;
import dev.doorstep.report.Dossier;
import dev.doorstep.report.DossierJson;
import dev.doorstep.report.Report;
import dev.doorstep.report.Update;
import dev.doorstep.store.sql.Database;
import dev.doorstep.store.sql.Database.Company;
import dev.doorstep.store.sql.Dialect;
import dev.doorstep.store.sql.Sql;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jdbi.v3.core.Handle;

/**
 * Each domain's latest observations. Saving also writes its history and keeps the roll-ups true.
 */
public final class Results implements Archive {
  /** After so many failed rounds, statistics no longer go by a section's last good value. */
  private static final int ROUNDS_UNTIL_UNKNOWN = 3;

  private static final Duration JUST_NOW = Duration.ofMinutes(5);

  private final Database database;
  private final Time time;
  private final OptOutBook optOuts;

  /** {@code id} is 0 until the row is stored. */
  private record Row(long id, Dossier dossier, long cohortId) {}

  Results(Database database, Time time, OptOutBook optOuts) {
    this.database = database;
    this.time = time;
    this.optOuts = optOuts;
  }

  @Override
  public Dossier load(Profile profile, DomainName domain) {
    return load(profile, List.of(domain)).getFirst();
  }

  /** The dossiers of these domains, in the same order; an empty one for each that has none. */
  public List<Dossier> load(Profile profile, List<DomainName> domains) {
    Map<DomainName, Row> rows = database.read(handle -> rows(handle, profile, domains, ""));
    return domains.stream()
        .map(domain -> rows.containsKey(domain) ? rows.get(domain).dossier : Dossier.empty(domain))
        .toList();
  }

  /** When the domain was first checked. */
  public Optional<Instant> firstSeen(Profile profile, DomainName domain) {
    return database.read(
        handle ->
            handle
                .select(
                    "SELECT first_seen FROM dossier WHERE domain = ? AND family = ?",
                    domain.toString(),
                    profile.family())
                .map((row, _) -> Instant.ofEpochMilli(row.getLong(1)))
                .findOne());
  }

  private static Map<DomainName, Row> rows(
      Handle handle, Profile profile, List<DomainName> domains, String locking) {
    return handle
        .select(
            "SELECT domain, cohort_id, observations, id FROM dossier WHERE family = ? AND domain IN"
                + " "
                + Sql.ANY_OF
                + locking,
            profile.family(),
            Sql.array(domains))
        .reduceResultSet(
            new HashMap<>(),
            (rows, row, _) -> {
              DomainName domain = DomainName.of(row.getString(1));
              rows.put(
                  domain,
                  new Row(
                      row.getLong(4), DossierJson.read(domain, row.getBytes(3)), row.getLong(2)));
              return rows;
            });
  }

  @Override
  public Dossier save(Profile profile, Update update) {
    return save(profile, List.of(update)).getFirst().dossier();
  }

  /**
   * Applies the updates in one transaction, and returns the dossier as each one left it. An update
   * that is older than the stored run of its step changes nothing.
   */
  public List<Assessed> save(Profile profile, List<Update> updates) {
    return updates.isEmpty()
        ? List.of()
        : database.write(Company.SHARED, handle -> save(handle, profile, updates));
  }

  private List<Assessed> save(Handle handle, Profile profile, List<Update> updates) {
    List<DomainName> domains = Lists.transform(updates, Update::domain);
    Map<DomainName, Row> stored = rows(handle, profile, domains, " ORDER BY domain <for_update>");
    RollupChanges rollups = new RollupChanges(handle);
    Function<DomainName, List<Long>> lists = rollups.listsOf(domains);
    OptOuts inForce = optOuts.current();

    int unknownAfter = Schedule.failuresIn(ROUNDS_UNTIL_UNKNOWN, profile);
    List<Assessed> saved = new ArrayList<>(updates.size());
    Map<DomainName, Row> changed = LinkedHashMap.newLinkedHashMap(updates.size());
    List<Change> changes = new ArrayList<>();
    NewLeads leads = new NewLeads();
    for (Update update : updates) {
      DomainName domain = update.domain();
      Row old = stored.get(domain);
      if (old != null && isOutdated(update, old.dossier)) {
        saved.add(new Assessed(old.dossier, profile));
        continue;
      }
      Dossier dossier = (old == null ? Dossier.empty(domain) : old.dossier).with(update);
      saved.add(new Assessed(dossier, profile));
      if (inForce.forbidKeeping(domain)) {
        continue;
      }
      Report view = saved.getLast().held();
      long cohortId =
          rollups
              .cohorts()
              .idOf(new Cohorts.Filed(profile.family(), Cohort.of(view, unknownAfter)));
      if (old == null || old.cohortId != cohortId) {
        rollups.count(cohortId, lists.apply(domain), 1);
        if (old != null) {
          rollups.count(old.cohortId, lists.apply(domain), -1);
        }
      }
      List<Change> own =
          old == null ? List.of() : changesOf(old.dossier, update, saved.getLast(), profile);
      changes.addAll(own);
      leads.note(old == null ? dossier : old.dossier, update, dossier, own);
      Row row = new Row(old == null ? 0 : old.id, dossier, cohortId);
      stored.put(domain, row);
      changed.put(domain, row);
    }
    write(handle, profile, changed.values());
    History.write(handle, profile, changes);
    leads.write(handle, profile);
    Instant last = updates.getLast().at();
    // What has just been seen is filed by the clock, so that around midnight no node writes under
    // yesterday after another has begun today.
    rollups.write(
        Duration.between(last, time.now()).abs().compareTo(JUST_NOW) < 0
            ? time.clock()
            : InstantSource.fixed(last));
    return saved;
  }

  /** A stored run that lies in the future was stamped by a wrong clock, and protects nothing. */
  private boolean isOutdated(Update update, Dossier dossier) {
    Dossier.LastRun run = dossier.steps().get(update.step());
    return run != null
        && run.at().isAfter(update.at())
        && run.at().isBefore(time.now().plus(JUST_NOW));
  }

  /** If another node adds one of the new domains first, the insert fails and all is run again. */
  private static void write(Handle handle, Profile profile, Collection<Row> rows) {
    List<Object[]> added = new ArrayList<>();
    List<Object[]> replaced = new ArrayList<>();
    for (Row row : rows) {
      byte[] json = DossierJson.write(row.dossier);
      if (row.id == 0) {
        long at = row.dossier.checkedAt().orElseThrow().toEpochMilli();
        added.add(
            Sql.row(row.dossier.domain().toString(), profile.family(), at, row.cohortId, json));
      } else {
        replaced.add(Sql.row(row.cohortId, json, row.id));
      }
    }
    if (Dialect.of(handle) == Dialect.POSTGRESQL) { // or two such nodes could wait for each other
      added.sort(Comparator.comparing(row -> (String) row[0]));
    }
    Sql.forEachRow(
        handle,
        "INSERT INTO dossier (domain, family, first_seen, cohort_id, observations) VALUES (?, ?, ?,"
            + " ?, ?)",
        added);
    Sql.forEachRow(
        handle, "UPDATE dossier SET cohort_id = ?, observations = ? WHERE id = ?", replaced);
  }

  /** Both sides are judged by today's rules, so a better rule never shows as a change. */
  private static List<Change> changesOf(
      Dossier before, Update update, Assessed after, Profile profile) {
    Supplier<Report> was =
        Suppliers.memoize(
            () -> new Assessed(before.comparableWith(after.dossier()), profile).held());
    Dossier comparable = after.dossier().comparableWith(before);
    Report became =
        (comparable.equals(after.dossier()) ? after : new Assessed(comparable, profile)).held();
    List<Change> changes = new ArrayList<>(0);
    for (String section : became.sections().keySet()) {
      Dossier.Entry old = before.entries().get(section);
      Outcome<?> seen = update.outcomes().get(section);
      if (old != null && seen != null && !seen.equals(old.outcome())) {
        Change.between(was.get(), became, section).ifPresent(changes::add);
      }
    }
    return changes;
  }
}
