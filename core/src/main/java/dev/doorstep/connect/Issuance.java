package dev.doorstep.connect;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import dev.doorstep.caa.Caa;
import dev.doorstep.caa.CaaCheck;
import dev.doorstep.check.Outcome;
import dev.doorstep.connect.Diagnosis.FormEntry;
import dev.doorstep.connect.Diagnosis.Purpose;
import dev.doorstep.connect.Diagnosis.State;
import dev.doorstep.dns.Answer;
import dev.doorstep.dns.CaaProperty;
import dev.doorstep.dns.Dns;
import dev.doorstep.dns.RecordType;
import dev.doorstep.name.DomainName;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The CAA records that govern a name, held against the platform's authorities.
 *
 * @param holder where they are published; null if there are none, or they are not known
 */
record Issuance(
    DomainName name,
    List<DomainName> authorities,
    Outcome<CaaCheck.Observation> outcome,
    @Nullable Holder holder)
    implements Sighting {

  /** {@code zone} is null if an alias leads out of the customer's domain. */
  record Holder(DomainName name, @Nullable Zone zone, long ttlSeconds) {}

  /** With a {@code comingAlias}, they are the records that will govern once it is published. */
  static Issuance observe(
      DomainName name, Optional<DomainName> comingAlias, List<DomainName> authorities, Dns dns) {
    List<DomainName> climb = new ArrayList<>(name.andParents());
    comingAlias.ifPresent(target -> climb.set(0, target));
    Outcome<CaaCheck.Observation> outcome = CaaCheck.climb(climb, dns);
    DomainName foundAt = outcome.observation() == null ? null : outcome.observation().foundAt();
    if (foundAt == null) {
      return new Issuance(name, authorities, outcome, null);
    }
    Answer<CaaProperty> answer = dns.lookup(RecordType.CAA.at(foundAt));
    DomainName at =
        DomainName.tryOf(Iterables.getLast(answer.aliases(), foundAt.toString())).orElse(foundAt);
    Zone zone = at.registrable().equals(name.registrable()) ? Zone.around(at, dns) : null;
    return new Issuance(name, authorities, outcome, new Holder(at, zone, answer.ttlSeconds()));
  }

  @Override
  public Verdict assess() {
    if (outcome.observation() == null) {
      return new Verdict(name, Purpose.CERTIFICATE, List.of())
          .unknown(requireNonNull(outcome.gap()));
    }
    Caa caa = CaaCheck.read(outcome.observation());
    Verdict verdict =
        new Verdict(
            name, Purpose.CERTIFICATE, caa.records().stream().map(each -> "CAA " + each).toList());
    if (holder == null || authorities.stream().anyMatch(caa::permits)) {
      return verdict;
    }
    verdict.failing(State.WRONG, holder.ttlSeconds);
    DomainName authority = authorities.getFirst();
    if (caa.forbidden()) {
      return verdict.report(ConnectRules.CAA_CRITICAL, holder.name);
    }
    if (holder.zone == null) {
      return verdict.report(ConnectRules.CAA_FORBIDS_ELSEWHERE, holder.name, authority);
    }
    String value = new CaaProperty(0, "issue", authority.toString()).toString();
    List<FormEntry> entry = List.of(holder.zone.entry("CAA", holder.name, value, null));
    return verdict.advise(holder.zone, entry, ConnectRules.CAA_FORBIDS, holder.name, authority);
  }
}
