package dev.doorstep.store;

import com.google.common.base.Suppliers;
import dev.doorstep.check.Outcome;
import dev.doorstep.policy.Profile;
import dev.doorstep.policy.Step;
import dev.doorstep.report.Dossier;
import dev.doorstep.report.DossierJson;
import dev.doorstep.report.Update;
import dev.doorstep.store.sql.Sql;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jdbi.v3.core.Handle;

/** The {@link Leads} that one batch of results gives, written in the batch's own transaction. */
final class NewLeads {
  private static final Duration KEPT = Duration.ofDays(90);

  /** Sections that can call for an alert without having changed, as a date draws near. */
  private static final List<String> DATED = List.of("tls", "registration");

  private final Handle handle;
  private final Profile profile;
  private final Supplier<Boolean> nobodyListens;
  private final List<Object[]> rows = new ArrayList<>(0);

  NewLeads(Handle handle, Profile profile) {
    this.handle = handle;
    this.profile = profile;
    this.nobodyListens = Suppliers.memoize(() -> WebhookBook.isEmpty(handle));
  }

  void note(Dossier before, Update update, List<Change> changes) {
    for (Change change : changes) {
      note(before, change.section(), update.at());
    }
    if (update.step() != Step.DNS) {
      for (String section : DATED) {
        Outcome<?> seen = update.outcomes().get(section);
        if (seen != null && seen.gap() == null && before.entries().containsKey(section)) {
          note(before, section, update.at());
        }
      }
    }
  }

  private void note(Dossier before, String section, Instant at) {
    if (!nobodyListens.get()) {
      rows.add(
          Sql.row(
              profile.family(),
              section,
              DossierJson.write(before),
              at.toEpochMilli(),
              at.plus(KEPT).toEpochMilli(),
              before.domain().toString()));
    }
  }

  /**
   * A lead that is open already keeps its baseline, so a change that is undone comes to nothing.
   */
  void write() {
    Sql.forEachRow(
        handle,
        """
        INSERT INTO alert_lead (domain, family, section, baseline, changed_at, due_at, expires_at)
        SELECT domain, ?, ?, ?, ?, 0, ? FROM watched WHERE domain = ? AND EXISTS (
          SELECT 1 FROM list_member JOIN webhook USING (list_id) WHERE watched_id = watched.id)
        ON CONFLICT (domain, family, section) DO UPDATE
        SET changed_at = excluded.changed_at, due_at = 0, expires_at = excluded.expires_at
        """,
        rows);
  }
}
