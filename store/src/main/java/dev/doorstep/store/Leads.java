package dev.doorstep.store;

import static dev.doorstep.store.sql.Database.Company.SHARED;

import dev.doorstep.name.DomainName;
import dev.doorstep.report.Dossier;
import dev.doorstep.report.DossierJson;
import dev.doorstep.store.sql.Database;
import java.time.Instant;
import java.util.Optional;

/**
 * The changes that may call for an alert, in one family of profiles. Whoever settles a lead names
 * the change that they judged, so one that comes in meanwhile is never lost.
 */
public final class Leads {
  private static final String ONE = " WHERE domain = ? AND family = ? AND section = ?";

  private final Database database;
  private final String family;

  /**
   * A section that has changed.
   *
   * @param baseline the dossier before the first change that is still unsettled
   * @param changedAt when the section was first seen as it is now
   */
  public record Lead(Dossier baseline, String section, Instant changedAt) {
    public DomainName domain() {
      return baseline.domain();
    }
  }

  public Leads(Store store, String family) {
    this.database = store.database();
    this.family = family;
  }

  /** Takes a lead that is due. It falls due again at {@code leaseEnd}, unless it is settled. */
  public Optional<Lead> take(Instant now, Instant leaseEnd) {
    while (true) {
      Lead lead =
          first(" WHERE family = ? AND due_at <= ? ORDER BY due_at", family, now.toEpochMilli())
              .orElse(null);
      if (lead == null || move(lead, now.toEpochMilli(), leaseEnd)) {
        return Optional.ofNullable(lead);
      }
    }
  }

  public Optional<Lead> find(DomainName domain, String section) {
    return first(ONE, domain.toString(), family, section);
  }

  private Optional<Lead> first(String condition, Object... parameters) {
    return database.read(
        handle ->
            handle
                .select(
                    "SELECT domain, baseline, section, changed_at FROM alert_lead"
                        + condition
                        + " LIMIT 1",
                    parameters)
                .map(
                    (row, _) ->
                        new Lead(
                            DossierJson.read(DomainName.of(row.getString(1)), row.getBytes(2)),
                            row.getString(3),
                            Instant.ofEpochMilli(row.getLong(4))))
                .findOne());
  }

  public void postpone(Lead lead, Instant until) {
    var _ = move(lead, Long.MAX_VALUE, until);
  }

  private boolean move(Lead lead, long ifDueBy, Instant to) {
    return database.write(
        SHARED,
        handle ->
            handle.execute(
                    "UPDATE alert_lead SET due_at = ?"
                        + ONE
                        + " AND changed_at = ? AND due_at <= ?",
                    to.toEpochMilli(),
                    lead.domain().toString(),
                    family,
                    lead.section,
                    lead.changedAt.toEpochMilli(),
                    ifDueBy)
                > 0);
  }

  /** Ends a lead that has come to nothing, unless the section has changed again. */
  public void drop(Lead lead) {
    database.run(
        SHARED,
        handle ->
            handle.execute(
                "DELETE FROM alert_lead" + ONE + " AND changed_at = ?",
                lead.domain().toString(),
                family,
                lead.section,
                lead.changedAt.toEpochMilli()));
  }

  /**
   * Ends a lead whose alert is raised. If the section has changed again, the lead stays, and that
   * change is judged against what the alert has told.
   */
  public void close(Lead lead, Dossier told) {
    database.run(
        SHARED,
        handle -> {
          drop(lead);
          handle.execute(
              "UPDATE alert_lead SET baseline = ?" + ONE,
              DossierJson.write(told),
              lead.domain().toString(),
              family,
              lead.section);
        });
  }

  /** Makes all due, since a scan may have brought the observation that each was waiting for. */
  public void wakeAll() {
    database.run(
        SHARED,
        handle -> handle.execute("UPDATE alert_lead SET due_at = 0 WHERE family = ?", family));
  }
}
