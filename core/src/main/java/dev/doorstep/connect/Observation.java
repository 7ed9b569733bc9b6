package dev.doorstep.connect;

import dev.doorstep.dns.Dns;
import dev.doorstep.dns.Question;
import dev.doorstep.dns.RecordType;
import dev.doorstep.name.DomainName;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/**
 * All that DNS said about one need.
 *
 * @param bogus the name whose signatures do not validate; the sightings were made in spite of it
 */
record Observation(Zone zone, List<Sighting> sightings, Optional<String> bogus) {

  /**
   * Asks. {@code plain} must answer a repeated question from memory.
   *
   * @param authorities none if the need's name gets no certificate
   */
  static Observation of(
      Need need, List<DomainName> authorities, Dns plain, BooleanSupplier resolverValidates) {
    PastBogus dns = new PastBogus(plain, resolverValidates);
    openingQuestions(need).forEach(dns::prefetch);
    if (!authorities.isEmpty()) {
      dns.prefetch(RecordType.CAA.at(need.name()));
    }
    Zone zone = Zone.around(need.name(), dns);
    if (zone.isMissing()) {
      return new Observation(zone, List.of(new Sighting.NoSuchDomain(need, zone)), dns.culprit());
    }
    Sighting sighting =
        switch (need.purpose()) {
          case TEXT -> Texts.observe(need, zone, dns);
          case MAIL -> MailHosts.observe(need, zone, dns);
          default -> Pointing.observe(need, zone, dns, plain);
        };
    List<Sighting> sightings = new ArrayList<>(List.of(sighting));
    if (!authorities.isEmpty()) {
      Optional<DomainName> alias =
          sighting instanceof Pointing pointing ? pointing.comingAlias() : Optional.empty();
      sightings.add(Issuance.observe(need.name(), alias, authorities, dns));
    }
    return new Observation(zone, sightings, dns.culprit());
  }

  private static List<Question<?>> openingQuestions(Need need) {
    return switch (need.purpose()) {
      case TEXT -> List.of(RecordType.TXT.at(need.name()));
      case MAIL -> List.of(RecordType.MX.at(need.name()));
      default -> Destination.questions(need.name().toString());
    };
  }
}
