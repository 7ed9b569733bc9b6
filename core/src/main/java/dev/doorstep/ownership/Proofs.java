package dev.doorstep.ownership;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import com.google.common.io.BaseEncoding;
import dev.doorstep.fault.Futures;
import dev.doorstep.fault.LimitException;
import dev.doorstep.fault.OutageException;
import dev.doorstep.gate.Claim;
import dev.doorstep.gate.Deferral;
import dev.doorstep.gate.Gate;
import dev.doorstep.gate.Passage;
import dev.doorstep.name.DomainName;
import dev.doorstep.policy.Profile;
import dev.doorstep.policy.Step;
import java.security.SecureRandom;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Issues tokens, looks for them, and keeps each proof's state. Thread-safe. */
public final class Proofs {
  private static final int MAX_PENDING_PER_ACCOUNT = 10_000;
  private static final int RECHECKS_AT_ONCE = 16;
  private static final int ID_BYTES = 10;
  private static final int TOKEN_BYTES = 20;
  private static final BaseEncoding BASE32 = BaseEncoding.base32().lowerCase().omitPadding();
  private static final SecureRandom RANDOM = new SecureRandom();

  private final Gate gate;
  private final ProofStore store;
  private final Profile.Proof settings;

  public Proofs(Gate gate, ProofStore store) {
    this.gate = gate;
    this.store = store;
    this.settings = gate.profile().proof();
  }

  /**
   * The account's proof for the domain, which is made if there is none. Nobody is contacted.
   *
   * @param typed a domain in any letter case or script, or a URL
   * @throws IllegalArgumentException if that names no domain, a public suffix, or one that has
   *     opted out
   */
  public Proof begin(String account, String typed) {
    Account owner = new Account(account);
    DomainName domain = DomainName.parse(typed);
    checkArgument(
        domain.registrable().isPresent(),
        "%s is a public suffix, whose domains have many owners; name one of them",
        domain);
    checkArgument(
        !gate.optOuts().forbidKeeping(domain), "%s has opted out of this service", domain);
    var _ = txtName(domain);
    return find(account, domain).orElseGet(() -> issue(owner, domain));
  }

  private Proof issue(Account owner, DomainName domain) {
    checkArgument(
        store.pending(owner) < MAX_PENDING_PER_ACCOUNT,
        "an account may have at most %s pending proofs; verify or remove some",
        MAX_PENDING_PER_ACCOUNT);
    return store.addIfAbsent(
        new Proof(
            random(ID_BYTES),
            owner,
            domain,
            random(TOKEN_BYTES),
            Proof.State.PENDING,
            null,
            gate.time().now(),
            null,
            null));
  }

  public Instructions instructions(Proof proof) {
    return Instructions.of(proof.domain(), proof.token(), settings);
  }

  public ProofView view(Proof proof) {
    return new ProofView(proof, instructions(proof));
  }

  public Optional<Proof> find(String id) {
    return store.find(id);
  }

  public Optional<Proof> find(String account, DomainName domain) {
    Account owner = new Account(account);
    return store.ofDomain(domain).stream()
        .filter(proof -> proof.account().equals(owner))
        .findFirst();
  }

  /** An account's proofs in the order of their domains, beginning after {@code after}. */
  public List<Proof> ofAccount(String account, @Nullable DomainName after, int limit) {
    return store.ofAccount(new Account(account), after, limit);
  }

  /** Whether any account's proof of exactly this domain holds. */
  public boolean isVerified(DomainName domain) {
    return store.isVerified(domain);
  }

  /** Says whether there was one. */
  public boolean remove(String id) {
    return store.remove(id);
  }

  /**
   * "Check now": fetches one page or reads one TXT name. {@link Proof#lastCheck} says what it saw.
   *
   * @throws IllegalArgumentException if there is no such proof
   * @throws LimitException if the domain or the account has been checked too often this hour
   */
  public Proof check(String id, Method method) {
    Proof proof = store.find(id).orElseThrow(Proofs::noSuchProof);
    gate.profile().requireContact(gate.identity(), 1);
    gate.admit(proof.domain(), proof.account().id());
    return record(proof, look(proof.domain(), method), gate.time().now())
        .orElseThrow(Proofs::noSuchProof);
  }

  /**
   * Looks again for every proof that is due, and returns those whose state changed. Call it from a
   * timer, hourly or so. Any number of processes may, if they share the store and the ledger.
   */
  public List<Proof> recheckDue() {
    gate.profile().requireContact(gate.identity(), 1);
    List<Proof> changed = new ArrayList<>();
    Instant began = gate.time().now();
    for (List<Proof> due = store.due(began, RECHECKS_AT_ONCE);
        !due.isEmpty();
        due = store.due(began, RECHECKS_AT_ONCE)) {
      // A domain's proofs share a page, so its first speaks for all.
      Map<DomainName, CompletableFuture<List<Proof>>> looks = new HashMap<>();
      due.forEach(
          proof ->
              looks.computeIfAbsent(
                  proof.domain(),
                  _ ->
                      CompletableFuture.supplyAsync(
                          () -> recheck(proof), Thread::startVirtualThread)));
      looks.values().forEach(look -> changed.addAll(Futures.join(look)));
    }
    return changed;
  }

  private List<Proof> recheck(Proof due) {
    Method method = requireNonNull(due.method());
    Instant now = gate.time().now();
    List<Claim> turn = List.of(turnFor(due));
    Deferral refusal = gate.reserve(turn, now).orElse(null);
    if (refusal != null) {
      var _ =
          store.update(due.id(), proof -> proof.equals(due) ? proof.dueAt(refusal.until()) : proof);
      return List.of();
    }
    Evidence evidence;
    try {
      evidence = look(due.domain(), method);
    } catch (OutageException e) {
      gate.release(turn, now); // DNS is down, so nobody was reached
      throw e;
    }
    List<Proof> changed = new ArrayList<>();
    for (Proof before : store.ofDomain(due.domain())) {
      if (before.holds() && before.method() == method) {
        if (!requireNonNull(before.nextCheckAt()).isAfter(now)) {
          var _ =
              store.update(
                  before.id(), proof -> proof.holds() ? proof.postponed(now, settings) : proof);
        }
        record(before, evidence, now)
            .filter(after -> after.state() != before.state())
            .ifPresent(changed::add);
      }
    }
    return changed;
  }

  /** One page in each interval, and one more at the end of a grace period, whoever asks. */
  private Claim turnFor(Proof proof) {
    boolean lapsing = proof.state() == Proof.State.LAPSING;
    String key =
        String.join(
            "/",
            gate.profile().family(),
            lapsing ? "last-look" : "recheck",
            proof.method() == Method.DNS ? "record" : "page",
            proof.domain().toString());
    return new Claim(
        key, 1, lapsing ? settings.grace() : settings.recheckEvery(), Claim.Reach.DOMAIN);
  }

  private Optional<Proof> record(Proof proof, Evidence evidence, Instant now) {
    Sighting seen = evidence.judge(proof.token(), now);
    return store.update(proof.id(), current -> current.after(seen, settings));
  }

  private Evidence look(DomainName domain, Method method) {
    if (gate.optOuts().stopChecksOf(domain)) {
      return Evidence.unknown(method, domain + " has opted out of checks.");
    }
    Passage passage = gate.open(Step.WEB, domain);
    return method == Method.DNS
        ? RecordReader.read(passage.questions(), txtName(domain))
        : PageReader.read(passage, gate.profile(), domain, method);
  }

  private DomainName txtName(DomainName domain) {
    return DomainName.of(settings.txtLabel() + "." + domain);
  }

  private static String random(int length) {
    byte[] bytes = new byte[length];
    RANDOM.nextBytes(bytes);
    return BASE32.encode(bytes);
  }

  private static IllegalArgumentException noSuchProof() {
    return new IllegalArgumentException("there is no proof with that id");
  }
}
