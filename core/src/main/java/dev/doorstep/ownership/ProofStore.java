package dev.doorstep.ownership;

import dev.doorstep.name.DomainName;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Where proofs are kept. Implementations are thread-safe. */
public interface ProofStore {
  /** Keeps proofs for one process. */
  static ProofStore inMemory() {
    return new MemoryProofStore();
  }

  /** Adds a proof unless its account has one for its domain, and returns the one that stands. */
  Proof addIfAbsent(Proof proof);

  Optional<Proof> find(String id);

  /** In the order of their domains, beginning after {@code after}. */
  List<Proof> ofAccount(Account account, @Nullable DomainName after, int limit);

  List<Proof> ofDomain(DomainName domain);

  /** Whether any account's proof of exactly this domain holds. */
  default boolean isVerified(DomainName domain) {
    return ofDomain(domain).stream().anyMatch(Proof::holds);
  }

  /** How many of an account's proofs are pending. */
  int pending(Account account);

  /** Those whose next check has come, oldest first. */
  List<Proof> due(Instant now, int limit);

  /**
   * Applies a pure change in one atomic step, and returns the result; empty if there is no such
   * proof.
   */
  Optional<Proof> update(String id, UnaryOperator<Proof> change);

  /** Says whether there was one. */
  boolean remove(String id);
}
