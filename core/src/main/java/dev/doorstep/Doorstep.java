package dev.doorstep;

import static com.google.common.base.Preconditions.checkArgument;

import dev.doorstep.connect.Diagnoser;
import dev.doorstep.connect.Diagnosis;
import dev.doorstep.connect.Expectations;
import dev.doorstep.dkim.Selector;
import dev.doorstep.dkim.Selectors;
import dev.doorstep.engine.Engine;
import dev.doorstep.engine.OnDemand;
import dev.doorstep.engine.Result;
import dev.doorstep.fault.LimitException;
import dev.doorstep.fault.OutageException;
import dev.doorstep.gate.ContactLog;
import dev.doorstep.gate.Controls;
import dev.doorstep.gate.Gate;
import dev.doorstep.gate.GateSettings;
import dev.doorstep.gate.Ledger;
import dev.doorstep.gate.PublicAddresses;
import dev.doorstep.gate.tls.Roots;
import dev.doorstep.name.DomainName;
import dev.doorstep.name.InvalidNameException;
import dev.doorstep.name.Network;
import dev.doorstep.name.TypedInput;
import dev.doorstep.ownership.ProofStore;
import dev.doorstep.ownership.Proofs;
import dev.doorstep.policy.Identity;
import dev.doorstep.policy.Profile;
import dev.doorstep.policy.Time;
import dev.doorstep.report.Archive;
import dev.doorstep.report.Checks;
import dev.doorstep.report.Report;
import dev.doorstep.site.Parking;
import dev.doorstep.spf.SpfEvaluator;
import dev.doorstep.spf.SpfVerdict;
import dev.doorstep.zone.Draft;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Checks domains under one profile. Thread-safe; make one and share it.
 *
 * <pre>{@code
 * try (Doorstep doorstep = Doorstep.builder().profile("mail").build()) {
 *   doorstep.check("example.com").findings().forEach(System.out::println);
 * }
 * }</pre>
 */
public final class Doorstep implements AutoCloseable {
  private final Surroundings surroundings;
  private final Engine engine;
  private final OnDemand onDemand;
  private final Diagnoser diagnoser;
  private final AtomicLong checked = new AtomicLong();

  /** All that a builder says beside the profile. */
  private record Surroundings(
      List<String> resolvers,
      boolean ledgerIsNamed,
      GateSettings gate,
      Checks checks,
      Archive archive,
      ProofStore proofs) {}

  private Doorstep(Profile chosen, Surroundings surroundings) {
    Profile profile =
        surroundings.resolvers.isEmpty() ? chosen : chosen.withResolvers(surroundings.resolvers);
    checkArgument(
        surroundings.gate.draft() == null || !profile.hasLastingLimits(),
        "the %s profile stores its results, and a draft's are never stored: use inspect or mail",
        profile.name());
    checkArgument(
        surroundings.ledgerIsNamed || !profile.hasLastingLimits(),
        "the %s profile has limits to remember: name a ledger, such as a store's or"
            + " Ledger.inMemory()",
        profile.name());
    this.surroundings = surroundings;
    this.engine =
        new Engine(new Gate(profile, surroundings.gate), surroundings.checks, surroundings.archive);
    this.onDemand = new OnDemand(engine, surroundings.archive);
    this.diagnoser =
        new Diagnoser(engine.gate(), surroundings.archive, () -> Profiles.load("onboarding"));
  }

  public static Builder builder() {
    return new Builder();
  }

  /**
   * Checks a domain now, and waits for the report. What goes wrong with the domain is in the
   * report; it is never thrown.
   *
   * @param typed a domain in any letter case or script, a URL or an email address
   * @throws InvalidNameException if that names no domain
   * @throws OutageException if no resolver answers, or the store fails
   * @throws IllegalArgumentException past the domains that the profile allows without a contact
   */
  public Report check(String typed) {
    return result(typed).report();
  }

  /** Like {@link #check}, and also says whether the report is new, and when it may be renewed. */
  public Result result(String typed) {
    return onDemand.check(domainToReportOn(typed), TypedInput.isEmailAddress(typed));
  }

  /**
   * Like {@link #result}, for what a customer or a stranger has typed. A visit must also pass the
   * limits on requests, so that made-up subdomains cannot turn it against a site.
   *
   * @throws LimitException if a visit is due and may not be made now
   */
  public Result request(String typed) {
    return onDemand.request(domainToReportOn(typed), TypedInput.isEmailAddress(typed));
  }

  private DomainName domainToReportOn(String typed) {
    profile().requireKind(Profile.Kind.REPORT);
    DomainName domain = DomainName.parse(typed);
    profile().requireContact(engine.gate().identity(), checked.incrementAndGet());
    return domain;
  }

  /**
   * Proofs of ownership.
   *
   * @throws IllegalArgumentException unless the profile is {@code verify}, or extends it
   */
  public Proofs proofs() {
    profile().requireKind(Profile.Kind.PROOF);
    return new Proofs(engine.gate(), surroundings.proofs);
  }

  /**
   * Evaluates SPF for one sender, as a receiver would.
   *
   * @param sender a mail address or a domain; if it is empty, the HELO name is evaluated
   * @throws OutageException if no resolver answers
   */
  public SpfVerdict spf(String sender, InetAddress client, String helo) {
    return SpfEvaluator.evaluate(sender, client, helo, engine.gate().dns(), engine.time().now());
  }

  /**
   * Holds the records that a platform expects against what DNS says now, and names the cause of
   * each difference. Nothing is stored; an {@code onboarding} result in the archive tells whether a
   * site would be displaced.
   *
   * @param typed the customer's domain in any letter case or script, or a URL
   * @throws IllegalArgumentException if that names no domain, a record's name lies outside it, or
   *     the profile is not {@code connect} or an extension of it
   * @throws LimitException past the profile's limit for the domain
   * @throws OutageException if no resolver answers, or the store fails
   */
  public Diagnosis connect(String typed, Expectations expected) {
    profile().requireKind(Profile.Kind.CONNECTION);
    profile().requireContact(engine.gate().identity(), checked.incrementAndGet());
    return diagnoser.diagnose(DomainName.parse(typed), expected);
  }

  /** Another Doorstep, to be closed by itself, that shares all with this one but the profile. */
  public Doorstep under(String nameOrFile) {
    return under(Profiles.load(nameOrFile));
  }

  public Doorstep under(Profile profile) {
    return new Doorstep(profile, surroundings);
  }

  public Profile profile() {
    return engine.profile();
  }

  /** The engine underneath, for running steps from a queue of one's own. */
  public Engine engine() {
    return engine;
  }

  @Override
  public void close() {
    engine.close();
  }

  /** Settings beside the profile. Without any, it is {@code inspect} on the system's resolver. */
  public static final class Builder {
    private Supplier<Profile> profile = () -> Profiles.load("inspect");
    private final List<String> resolvers = new ArrayList<>();
    private final List<X509Certificate> roots = new ArrayList<>();
    private final List<Network> allowed = new ArrayList<>();
    private Identity identity =
        new Identity(Identity.DEFAULT_BOT_NAME, null, null, Identity.DEFAULT_NODE);
    private UnaryOperator<InetSocketAddress> route = UnaryOperator.identity();
    private @Nullable Ledger ledger;
    private @Nullable Archive archive;
    private ProofStore proofs = ProofStore.inMemory();
    private Controls controls = Controls.NONE;
    private ContactLog contactLog = ContactLog.NONE;
    private Parking parking = Parking.builtIn();
    private @Nullable Path rdapBootstrapCache;
    private Time time = Time.SYSTEM;
    private Selectors dkimSelectors = Selectors.NONE;
    private @Nullable Draft draft;
    private boolean offline;

    private Builder() {}

    /** A built-in profile's name, or a file. */
    public Builder profile(String nameOrFile) {
      return profile(Profiles.load(nameOrFile));
    }

    public Builder profile(Profile profile) {
      this.profile = () -> profile;
      return this;
    }

    /**
     * Adds {@code ADDRESS[:PORT]} or an {@code https://} URL, in place of the profile's resolvers.
     */
    public Builder resolver(String resolver) {
      resolvers.add(resolver);
      return this;
    }

    /** The URL or email address in the User-Agent, at which a site's owner reaches the operator. */
    public Builder contact(String contact) {
      return identity(
          new Identity(identity.botName(), contact, identity.abuseAddress(), identity.node()));
    }

    public Builder identity(Identity identity) {
      this.identity = identity;
      return this;
    }

    /** Trusts a root beside this machine's. */
    public Builder trust(X509Certificate root) {
      roots.add(root);
      return this;
    }

    /** Counts a network such as {@code 10.0.0.0/8} as public. */
    public Builder allowNetwork(String network) {
      allowed.add(Network.parse(network));
      return this;
    }

    /** For test beds: maps each vetted address to the socket that is really opened. */
    public Builder route(UnaryOperator<InetSocketAddress> route) {
      this.route = route;
      return this;
    }

    /** Where limits are remembered. A profile with revisit limits or budgets needs one. */
    public Builder ledger(Ledger ledger) {
      this.ledger = ledger;
      return this;
    }

    /** Where results are kept until a domain is due again; by default, in memory. */
    public Builder archive(Archive archive) {
      this.archive = archive;
      return this;
    }

    /** Where proofs of ownership are kept; by default, in memory. */
    public Builder proofStore(ProofStore proofs) {
      this.proofs = proofs;
      return this;
    }

    /** The opt-outs to obey, and the website switch. */
    public Builder controls(Controls controls) {
      this.controls = controls;
      return this;
    }

    public Builder contactLog(ContactLog contactLog) {
      this.contactLog = contactLog;
      return this;
    }

    /** An operator's additions to the table of parking services. */
    public Builder parkingTable(Path file) {
      parking = Parking.extendedWith(file);
      return this;
    }

    /** A file in which to keep IANA's list of RDAP servers between runs. */
    public Builder rdapBootstrapCache(Path file) {
      rdapBootstrapCache = file;
      return this;
    }

    /**
     * Adds a DKIM selector to look at in every domain.
     *
     * @throws IllegalArgumentException if it is not the name of one
     */
    public Builder dkimSelector(String selector) {
      checkArgument(Selector.read(selector).isPresent(), "'%s' is not a DKIM selector", selector);
      List<String> one = List.of(selector);
      return dkimSelectors(_ -> one);
    }

    /** Adds DKIM selectors that differ from domain to domain. A domain's first 20 are looked at. */
    public Builder dkimSelectors(Selectors more) {
      dkimSelectors = dkimSelectors.and(more);
      return this;
    }

    /** Checks DNS as it would be with the draft published. No result is then stored. */
    public Builder draft(Draft draft) {
      this.draft = draft;
      return this;
    }

    /** Asks no resolver and contacts no host: what lies outside the draft is skipped. */
    public Builder offline() {
      offline = true;
      return this;
    }

    public Builder time(Time time) {
      this.time = time;
      return this;
    }

    /**
     * Opens no socket yet.
     *
     * @throws IllegalArgumentException if a resolver is malformed, the profile needs a ledger, or
     *     it has revisit limits and there is a draft
     */
    public Doorstep build() {
      checkArgument(draft != null || !offline, "an offline check needs a zone file or a record");
      GateSettings settings =
          new GateSettings(
              identity,
              new Roots(roots),
              new PublicAddresses(allowed),
              route,
              ledger == null ? Ledger.inMemory() : ledger,
              controls,
              contactLog,
              time,
              draft,
              offline);
      Archive kept = archive == null ? Archive.inMemory() : archive;
      Checks checks = new Checks(roots, parking, rdapBootstrapCache, dkimSelectors);
      return new Doorstep(
          profile.get(),
          new Surroundings(List.copyOf(resolvers), ledger != null, settings, checks, kept, proofs));
    }
  }
}
