package dev.doorstep.connect;

import dev.doorstep.connect.Diagnosis.State;
import java.util.List;

/** What DNS said about one purpose at one name. */
sealed interface Sighting permits Pointing, Texts, MailHosts, Issuance, Sighting.NoSuchDomain {
  /** Judges, without I/O. */
  Verdict assess();

  /** Nothing can be published, because the registered name is not in DNS. */
  record NoSuchDomain(Need need, Zone zone) implements Sighting {
    @Override
    public Verdict assess() {
      return new Verdict(need.name(), need.purpose(), List.of())
          .failing(State.MISSING, zone.answer().ttlSeconds())
          .note(ConnectRules.NO_SUCH_DOMAIN.finding(zone.apex()));
    }
  }
}
