package dev.doorstep.store;

import dev.doorstep.check.Outcome;
import dev.doorstep.name.DomainName;
import dev.doorstep.policy.Profile;
import dev.doorstep.policy.Step;
import dev.doorstep.report.Dossier;
import dev.doorstep.report.DossierJson;
import dev.doorstep.report.Update;
import dev.doorstep.store.sql.Sql;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;

/**
 * The {@link Leads} that one batch of results gives, written in the batch's own transaction. A
 * batch without any costs nothing, and any other one query if none of its domains has a webhook.
 */
final class NewLeads {
  private static final Duration KEPT = Duration.ofDays(90);

  /** Sections that can call for an alert without having changed, as a date draws near. */
  private static final List<String> DATED = List.of("tls", "registration");

  private final List<Leads.Lead> changed = new ArrayList<>(0);
  private final List<Leads.Lead> dated = new ArrayList<>(0);

  void note(Dossier before, Update update, Dossier after, List<Change> changes) {
    for (Change change : changes) {
      changed.add(new Leads.Lead(before, change.section(), update.at()));
    }
    if (update.step() != Step.DNS) {
      for (String section : DATED) {
        Outcome<?> seen = update.outcomes().get(section);
        if (seen != null && seen.gap() == null) {
          // A first observation is its own baseline: it is no change, but its date may be near.
          Dossier baseline = before.lastGood(section).isPresent() ? before : after;
          dated.add(new Leads.Lead(baseline, section, update.at()));
        }
      }
    }
  }

  /**
   * A lead that is open already keeps its baseline, so a change that is undone comes to nothing.
   * Only a change moves its time: seeing the same again is the second look that it waits for.
   */
  void write(Handle handle, Profile profile) {
    if (changed.isEmpty() && dated.isEmpty()) {
      return;
    }
    Set<DomainName> heard =
        WebhookBook.heardAmong(
            handle,
            Stream.concat(changed.stream(), dated.stream()).map(Leads.Lead::domain).toList());
    write(handle, profile, changed, heard, "excluded");
    write(handle, profile, dated, heard, "alert_lead");
  }

  /** {@code timeFrom} names the row whose time holds if the lead is open already. */
  private static void write(
      Handle handle,
      Profile profile,
      List<Leads.Lead> leads,
      Set<DomainName> heard,
      String timeFrom) {
    Sql.forEachRow(
        handle,
        """
        INSERT INTO alert_lead (domain, family, section, baseline, changed_at, due_at, expires_at)
        VALUES (?, ?, ?, ?, ?, 0, ?) ON CONFLICT (domain, family, section) DO UPDATE
        SET changed_at = %s.changed_at, due_at = 0, expires_at = excluded.expires_at
        """
            .formatted(timeFrom),
        leads.stream()
            .filter(lead -> heard.contains(lead.domain()))
            .map(
                lead ->
                    Sql.row(
                        lead.domain().toString(),
                        profile.family(),
                        lead.section(),
                        DossierJson.write(lead.baseline()),
                        lead.changedAt().toEpochMilli(),
                        lead.changedAt().plus(KEPT).toEpochMilli()))
            .toList());
  }
}
