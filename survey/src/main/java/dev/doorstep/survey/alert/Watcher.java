package dev.doorstep.survey.alert;

import com.google.common.collect.Comparators;
import dev.doorstep.engine.Due;
import dev.doorstep.engine.Engine;
import dev.doorstep.engine.SecondLook;
import dev.doorstep.policy.Profile;
import dev.doorstep.policy.Step;
import dev.doorstep.report.Checks;
import dev.doorstep.report.Dossier;
import dev.doorstep.store.Alert;
import dev.doorstep.store.AlertBook;
import dev.doorstep.store.AlertBook.News;
import dev.doorstep.store.Leads;
import dev.doorstep.store.Leads.Lead;
import dev.doorstep.store.Results;
import dev.doorstep.store.Store;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Follows each lead until it is an alert or has come to nothing. It keeps no state of its own, so
 * it may be killed at any point, and several nodes may run one each.
 */
final class Watcher {
  /** After so long, the lead of a node that failed or was killed is taken up again. */
  private static final Duration LEASE = Duration.ofMinutes(10);

  /** A regular check that comes within this time serves as the second look. */
  private static final Duration PATIENCE = Duration.ofDays(5);

  /** How often the store is asked whether that check has happened, once it is due. */
  private static final Duration ASK_AGAIN = Duration.ofMinutes(15);

  private final Engine engine;
  private final Profile profile;
  private final Results results;
  private final Leads leads;
  private final AlertBook alerts;
  private final SecondLook secondLook;
  private final Fallout fallout;

  Watcher(Engine engine, Store store) {
    this.engine = engine;
    this.profile = engine.profile();
    this.results = store.results();
    this.leads = new Leads(store, profile.family());
    this.alerts = new AlertBook(store);
    this.secondLook = engine.secondLook();
    this.fallout = new Fallout(engine, store, leads);
  }

  void wakeAll() {
    leads.wakeAll();
  }

  /**
   * Reviews the leads that are due, and returns the times of the second looks that it put off.
   *
   * @throws OutageException if no resolver answers, or the store fails
   */
  List<Instant> reviewDue() throws InterruptedException {
    List<Instant> looks = new ArrayList<>();
    while (!Thread.interrupted()) {
      Instant now = engine.time().now();
      Lead lead = leads.take(now, now.plus(LEASE)).orElse(null);
      if (lead == null) {
        return looks;
      }
      review(lead, true).ifPresent(looks::add);
    }
    throw new InterruptedException();
  }

  /** Returns the time of the second look, if the lead now waits for its first try at one. */
  private Optional<Instant> review(Lead lead, boolean mayLook) throws InterruptedException {
    String section = lead.section();
    Dossier latest = results.load(profile, lead.domain());
    Sighting before = Sighting.toCompare(lead.baseline(), latest, profile);
    Sighting now = Sighting.toCompare(latest, lead.baseline(), profile);
    Concern concern = new Comparison(section, before, now).concern().orElse(null);
    Instant confirmsFrom = lead.changedAt().plus(profile.revisit().secondLook()).plusMillis(1);

    if (concern == null) {
      leads.drop(lead);
    } else if (!alerts.isNews(concern.fact(), lead.domain(), before.seenAt(section))) {
      if (concern.kind() == Alert.Kind.DOMAIN_GONE) {
        awaitRegularCheck(lead, now);
      } else {
        leads.drop(lead);
      }
    } else if (isPartOfVanishing(concern, now)) {
      // It is judged when the domain is back, against what the domain was before it went.
      awaitRegularCheck(lead, now);
    } else if (!concern.needsSecondLook() || !now.seenAt(section).isBefore(confirmsFrom)) {
      raise(lead, concern, before, now, true);
    } else if (secondLook.covers(section) && engine.time().now().isBefore(confirmsFrom)) {
      leads.postpone(lead, confirmsFrom);
      return Optional.of(confirmsFrom);
    } else if (secondLook.covers(section)) {
      return mayLook ? lookAgain(lead, now) : giveLookAnotherTry(lead);
    } else if (nextCheck(section, now).isBefore(lead.changedAt().plus(PATIENCE))) {
      awaitRegularCheck(lead, now);
    } else {
      raise(lead, concern, before, now, false);
    }
    return Optional.empty();
  }

  /** A domain that leaves DNS takes its records and its site along, and that is one event. */
  private static boolean isPartOfVanishing(Concern concern, Sighting now) {
    return now.domainIsGone()
        && concern.needsSecondLook()
        && concern.kind() != Alert.Kind.DOMAIN_GONE;
  }

  private Optional<Instant> lookAgain(Lead lead, Sighting now) throws InterruptedException {
    secondLook.take(now.dossier()).ifPresent(update -> results.save(profile, update));
    Lead after = leads.find(lead.domain(), lead.section()).orElse(null);
    return after == null ? Optional.empty() : review(after, false);
  }

  /** The look failed or was refused. Each wait is as long as all before it. */
  private Optional<Instant> giveLookAnotherTry(Lead lead) {
    Instant now = engine.time().now();
    leads.postpone(lead, now.plus(Duration.between(lead.changedAt(), now)));
    return Optional.empty();
  }

  private void awaitRegularCheck(Lead lead, Sighting now) {
    Instant soonest = engine.time().now().plus(ASK_AGAIN);
    Instant check = Comparators.min(nextCheck(lead.section(), now), soonest.plus(PATIENCE));
    leads.postpone(lead, Comparators.max(check, soonest));
  }

  /** When the profile next observes a section. Unless visits are staged, all steps follow DNS. */
  private Instant nextCheck(String section, Sighting now) {
    Step step = Checks.STANDARD.named(section).step();
    if (step != Step.WEB || !profile.website().staged()) {
      return engine.next(Step.DNS, now.dossier()).orElseThrow().at();
    }
    return engine
        .next(step, now.dossier())
        .filter(due -> due.checks().stream().anyMatch(check -> check.name().equals(section)))
        .map(Due::at)
        .orElse(Instant.MAX);
  }

  /** A kill between the two writes repeats nothing: the lead is then no news, and is dropped. */
  private void raise(Lead lead, Concern concern, Sighting before, Sighting now, boolean confirmed)
      throws InterruptedException {
    List<News> news = new ArrayList<>();
    news.add(new News(concern.about(lead.domain(), confirmed), before.seenAt(lead.section())));
    if (concern.include() != null) {
      news.addAll(fallout.of(lead, concern, concern.include(), confirmed));
    }
    alerts.raise(concern.topic(profile), concern.fact(), news);
    if (concern.kind() == Alert.Kind.DOMAIN_GONE) {
      // The lead keeps the nameservers, since the name may come back in other hands.
      awaitRegularCheck(lead, now);
    } else {
      leads.close(lead, now.dossier());
    }
  }
}
