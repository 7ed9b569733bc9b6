package dev.doorstep.connect;

import static java.util.stream.Collectors.joining;

import dev.doorstep.check.Finding;
import dev.doorstep.check.Gap;
import dev.doorstep.check.Rule;
import dev.doorstep.connect.Diagnosis.FormEntry;
import dev.doorstep.connect.Diagnosis.Item;
import dev.doorstep.connect.Diagnosis.Purpose;
import dev.doorstep.connect.Diagnosis.State;
import dev.doorstep.name.DomainName;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** An item while it is being judged. It is right until something else is said. */
final class Verdict {
  private final DomainName name;
  private final Purpose purpose;
  private final List<String> found;
  private final List<FormEntry> add = new ArrayList<>();
  private final List<Finding> findings = new ArrayList<>();
  private State state = State.RIGHT;
  private long cachedSeconds;
  private boolean leadsElsewhere;

  Verdict(DomainName name, Purpose purpose, List<String> found) {
    this.name = name;
    this.purpose = purpose;
    this.found = found;
  }

  /** Missing or wrong, by an answer that the resolver keeps for so long. */
  Verdict failing(State state, long cachedSeconds) {
    this.state = state;
    this.cachedSeconds = cachedSeconds;
    return this;
  }

  Verdict unknown(Gap gap) {
    state = State.UNKNOWN;
    return report(ConnectRules.UNKNOWN, gap.words());
  }

  /** A proxy hides where the name leads. */
  Verdict hidden() {
    state = State.UNKNOWN;
    return this;
  }

  /** The name leads to something other than the platform, which may be a site. */
  Verdict leadingElsewhere() {
    leadsElsewhere = true;
    return this;
  }

  Verdict report(Rule rule, Object... arguments) {
    return note(rule.finding(name, arguments));
  }

  Verdict note(Finding finding) {
    findings.add(finding);
    return this;
  }

  /** Reports a rule whose last two placeholders are the DNS host and the records to enter there. */
  Verdict advise(Zone zone, List<FormEntry> entries, Rule rule, Object... arguments) {
    entries.stream().filter(entry -> !add.contains(entry)).forEach(add::add);
    String records =
        entries.isEmpty()
            ? "the platform's addresses"
            : entries.stream().map(FormEntry::words).collect(joining("; "));
    return report(
        rule,
        Stream.concat(Stream.of(arguments), Stream.of(zone.host().words(), records)).toArray());
  }

  Item item() {
    return new Item(name, purpose, state, found, List.copyOf(add));
  }

  List<Finding> findings() {
    return findings;
  }

  long cachedSeconds() {
    return cachedSeconds;
  }

  boolean leadsElsewhere() {
    return leadsElsewhere;
  }
}
