package dev.doorstep.survey.alert;

import dev.doorstep.check.Status;
import dev.doorstep.engine.Engine;
import dev.doorstep.engine.SecondLook;
import dev.doorstep.name.DomainName;
import dev.doorstep.policy.Profile;
import dev.doorstep.store.Alert;
import dev.doorstep.store.AlertBook.News;
import dev.doorstep.store.Leads;
import dev.doorstep.store.Leads.Lead;
import dev.doorstep.store.Results;
import dev.doorstep.store.Store;
import dev.doorstep.store.WebhookBook;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Finds all the domains that one changed SPF include affects. Rounds would come to them over days,
 * so they are found by their stored SPF trees, and looked at now.
 */
final class Fallout {
  /** Two minutes of a survey's pace. Any further domains are judged by what is stored. */
  private static final int MOST_LOOKS = 1000;

  private final Profile profile;
  private final Results results;
  private final WebhookBook webhooks;
  private final Leads leads;
  private final SecondLook secondLook;

  Fallout(Engine engine, Store store, Leads leads) {
    this.profile = engine.profile();
    this.results = store.results();
    this.webhooks = new WebhookBook(store);
    this.leads = leads;
    this.secondLook = engine.secondLook();
  }

  /** The other domains, on lists with a webhook, that share the concern of this lead. */
  List<News> of(Lead first, Concern concern, Include include, boolean confirmed)
      throws InterruptedException {
    List<News> affected = new ArrayList<>();
    int looks = 0;
    for (DomainName domain : usersOf(include)) {
      if (domain.equals(first.domain())) {
        continue;
      }
      Sighting now = load(domain);
      if (now.seenAt(Include.SECTION).isBefore(first.changedAt()) && looks++ < MOST_LOOKS) {
        secondLook.take(now.dossier()).ifPresent(update -> results.save(profile, update));
        now = load(domain);
      }
      judge(now, concern, include, confirmed).ifPresent(affected::add);
    }
    return affected;
  }

  private List<DomainName> usersOf(Include include) {
    List<DomainName> users = new ArrayList<>();
    webhooks.forEachBatchOfDomains(
        domains ->
            results.load(profile, domains).stream()
                .filter(dossier -> include.isIn(Sighting.spfTreeIn(dossier)))
                .forEach(dossier -> users.add(dossier.domain())));
    return users;
  }

  private Optional<News> judge(Sighting now, Concern shared, Include include, boolean confirmed) {
    DomainName domain = now.dossier().domain();
    Sighting before =
        leads
            .find(domain, Include.SECTION)
            .map(lead -> Sighting.of(lead.baseline(), profile))
            .orElse(now);
    Concern own = new Comparison(Include.SECTION, before, now).concern().orElse(null);
    Instant seenOtherwiseAt = before.seenAt(Include.SECTION);
    if (own != null && own.fact().equals(shared.fact())) {
      return Optional.of(new News(own.about(domain, confirmed), seenOtherwiseAt));
    }
    // It could not be looked at, or a resolver still has the include's old text.
    boolean mustBeBroken =
        include.breaksAll()
            && now.section(Include.SECTION).status() == Status.VALID
            && include.isIn(now.spfTree());
    if (!mustBeBroken) {
      return Optional.empty();
    }
    Alert.Particulars presumed =
        new Alert.Particulars(
            Concern.shortened(now.words(Include.SECTION)),
            "presumed invalid: its record led to the broken one when it was last read",
            null,
            null,
            false,
            null);
    return Optional.of(new News(new Alert.Subject(domain, presumed), seenOtherwiseAt));
  }

  private Sighting load(DomainName domain) {
    return Sighting.of(results.load(profile, domain), profile);
  }
}
