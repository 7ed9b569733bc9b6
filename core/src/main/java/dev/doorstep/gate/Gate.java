package dev.doorstep.gate;

import com.google.common.base.Suppliers;
import com.google.common.collect.ConcurrentHashMultiset;
import com.google.common.collect.Multiset;
import dev.doorstep.dns.Dns;
import dev.doorstep.gate.dns.AnswerCache;
import dev.doorstep.gate.dns.Resolver;
import dev.doorstep.gate.http.Connector;
import dev.doorstep.gate.tls.ChainJudge;
import dev.doorstep.name.DomainName;
import dev.doorstep.name.Network;
import dev.doorstep.policy.Identity;
import dev.doorstep.policy.Profile;
import dev.doorstep.policy.Step;
import dev.doorstep.policy.Time;
import dev.doorstep.zone.Draft;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One profile's way to the internet. Thread-safe. Each step of a check gets a {@link Passage}. */
public final class Gate implements AutoCloseable {
  private final Profile profile;
  private final GateSettings settings;
  private final Limits limits;
  private final Resolver resolver;
  private final AnswerCache cache;
  private final Multiset<Network> mailFetches = ConcurrentHashMultiset.create();
  private final Supplier<Connector> connector;

  public Gate(Profile profile, GateSettings settings) {
    this.profile = profile;
    this.settings = settings;
    String userAgent = settings.identity().userAgent();
    InstantSource clock = settings.time().clock();
    limits = new Limits(profile, settings.identity().node());
    ChainJudge judge = new ChainJudge(settings.roots(), clock);
    resolver = new Resolver(profile.dns().resolvers(), judge, userAgent);
    cache = new AnswerCache(resolver, clock);
    connector = Suppliers.memoize(() -> new Connector(judge, userAgent));
  }

  public Passage open(Step step, DomainName domain) {
    return new Passage(this, step, domain);
  }

  /** DNS for work that concerns no one domain, such as evaluating a sender. */
  public Dns dns() {
    return new Questions(this, null);
  }

  /**
   * Whether a step could start now, as far as is known before any lookup. Reserves nothing.
   *
   * @param network where the domain's website last was
   */
  public Optional<Deferral> obstacle(Step step, DomainName domain, @Nullable String network) {
    List<Claim> claims = new ArrayList<>(limits.toStart(step, domain));
    if (step == Step.WEB && profile.website().staged() && network != null) {
      claims.add(limits.nodeTurn());
      claims.add(limits.networkTurn(network));
    }
    return obstacle(claims);
  }

  public Optional<Deferral> obstacle(List<Claim> claims) {
    return claims.isEmpty() ? Optional.empty() : ledger().obstacle(claims, time().now());
  }

  /** Until when no website visit can start on this node, whatever its domain. */
  public Optional<Instant> nodeIsBusyUntil() {
    return profile.website().staged()
        ? ledger().obstacle(List.of(limits.nodeTurn()), time().now()).map(Deferral::until)
        : Optional.empty();
  }

  /**
   * Counts one request that someone has made about a domain.
   *
   * @throws LimitException if the domain, the account or the registrable domain has had its share
   */
  public void admit(DomainName domain, @Nullable String account) {
    new Admission(profile, ledger()).admit(domain, account, time().now());
  }

  /** Reserves claims that belong to no one connection. */
  public Optional<Deferral> reserve(List<Claim> claims, Instant now) {
    return claims.isEmpty() ? Optional.empty() : ledger().reserve(claims, now);
  }

  /** Takes back what {@link #reserve} gave at that time. */
  public void release(List<Claim> claims, Instant reservedAt) {
    if (!claims.isEmpty()) {
      ledger().release(claims, reservedAt);
    }
  }

  public boolean websiteCheckIsOff() {
    return profile.website().staged()
        && !settings.controls().websiteCheckIsOn(settings.identity().node());
  }

  public OptOuts optOuts() {
    return settings.controls().optOuts();
  }

  public Profile profile() {
    return profile;
  }

  public Identity identity() {
    return settings.identity();
  }

  public Time time() {
    return settings.time();
  }

  public Limits limits() {
    return limits;
  }

  /** What is checked in place of published DNS. */
  public Optional<Draft> draft() {
    return Optional.ofNullable(settings.draft());
  }

  /** See {@link Resolver#validates}. Offline there is no resolver to fall short. */
  public CompletableFuture<Boolean> resolverValidates() {
    return settings.offline() ? CompletableFuture.completedFuture(true) : resolver.validates();
  }

  /** As a report names it. */
  public String resolverName() {
    return settings.offline() ? "none" : resolver.toString();
  }

  public Resolver resolver() {
    return resolver;
  }

  GateSettings settings() {
    return settings;
  }

  Ledger ledger() {
    return settings.ledger();
  }

  /** The fetches of mail files that are under way or waiting, by network. */
  Multiset<Network> mailFetches() {
    return mailFetches;
  }

  AnswerCache cache() {
    return cache;
  }

  Connector connector() {
    return connector.get();
  }

  @Override
  public void close() {
    resolver.close();
  }
}
