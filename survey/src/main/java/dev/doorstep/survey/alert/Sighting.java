package dev.doorstep.survey.alert;

import static java.util.Objects.requireNonNull;

import dev.doorstep.address.Addresses;
import dev.doorstep.check.Section;
import dev.doorstep.check.Status;
import dev.doorstep.check.Words;
import dev.doorstep.policy.Profile;
import dev.doorstep.report.Assessed;
import dev.doorstep.report.Dossier;
import dev.doorstep.report.Report;
import dev.doorstep.spf.SpfCheck;
import dev.doorstep.spf.SpfLookup;
import java.time.Instant;
import java.util.List;

/** A dossier as alerts see it: each section's last good value, so that an error changes nothing. */
record Sighting(Dossier dossier, Report report) {
  static Sighting of(Dossier dossier, Profile profile) {
    return new Sighting(dossier, new Assessed(dossier, profile).held());
  }

  /** A sighting of the dossier whose report leaves out what the other did not ask about. */
  static Sighting toCompare(Dossier dossier, Dossier other, Profile profile) {
    return new Sighting(dossier, of(dossier.comparableWith(other), profile).report);
  }

  Section<?> section(String name) {
    return requireNonNull(report.sections().get(name));
  }

  boolean knows(String section) {
    return section(section).status().isKnown();
  }

  /** When a section was last seen without an error; at the epoch if it never was. */
  Instant seenAt(String section) {
    return dossier.lastGood(section).map(Dossier.Entry::at).orElse(Instant.EPOCH);
  }

  boolean domainIsGone() {
    return report.section(Addresses.class).status() == Status.ABSENT;
  }

  /** The section's status and summary. */
  String words(String name) {
    return Words.of(section(name).status()) + ": " + section(name).summary();
  }

  List<SpfLookup> spfTree() {
    return spfTreeIn(dossier);
  }

  static List<SpfLookup> spfTreeIn(Dossier dossier) {
    return dossier
        .lastGood(Include.SECTION)
        .map(entry -> (SpfCheck.Observation) entry.outcome().observation())
        .map(SpfCheck.Observation::tree)
        .orElse(List.of());
  }
}
