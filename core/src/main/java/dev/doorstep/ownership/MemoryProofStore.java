package dev.doorstep.ownership;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Table;
import com.google.common.collect.TreeBasedTable;
import dev.doorstep.name.DomainName;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Proofs for one process. */
final class MemoryProofStore implements ProofStore {
  private final Map<String, Proof> byId = new HashMap<>();
  private final Table<Account, DomainName, String> ids =
      TreeBasedTable.create(
          Comparator.comparing(Account::id), Comparator.<DomainName>naturalOrder());

  @Override
  public synchronized Proof addIfAbsent(Proof proof) {
    String id = ids.row(proof.account()).computeIfAbsent(proof.domain(), _ -> proof.id());
    return byId.computeIfAbsent(id, _ -> proof);
  }

  @Override
  public synchronized Optional<Proof> find(String id) {
    return Optional.ofNullable(byId.get(id));
  }

  @Override
  public synchronized List<Proof> ofAccount(
      Account account, @Nullable DomainName after, int limit) {
    return withIds(ids.row(account).values())
        .filter(proof -> after == null || proof.domain().compareTo(after) > 0)
        .limit(limit)
        .toList();
  }

  @Override
  public synchronized List<Proof> ofDomain(DomainName domain) {
    return withIds(ids.column(domain).values()).toList();
  }

  @Override
  public synchronized int pending(Account account) {
    return (int)
        withIds(ids.row(account).values())
            .filter(proof -> proof.state() == Proof.State.PENDING)
            .count();
  }

  @Override
  public synchronized List<Proof> due(Instant now, int limit) {
    return byId.values().stream()
        .filter(proof -> proof.nextCheckAt() != null && !proof.nextCheckAt().isAfter(now))
        .sorted(Comparator.comparing(proof -> requireNonNull(proof.nextCheckAt())))
        .limit(limit)
        .toList();
  }

  @Override
  public synchronized Optional<Proof> update(String id, UnaryOperator<Proof> change) {
    return Optional.ofNullable(byId.computeIfPresent(id, (_, proof) -> change.apply(proof)));
  }

  @Override
  public synchronized boolean remove(String id) {
    Proof proof = byId.remove(id);
    return proof != null && ids.remove(proof.account(), proof.domain()) != null;
  }

  private Stream<Proof> withIds(Collection<String> some) {
    return some.stream().map(id -> requireNonNull(byId.get(id)));
  }
}
