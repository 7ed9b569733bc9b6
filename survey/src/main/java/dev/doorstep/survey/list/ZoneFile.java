package dev.doorstep.survey.list;

import com.google.common.base.Ascii;
import dev.doorstep.name.DomainName;
import dev.doorstep.name.InvalidNameException;
import dev.doorstep.survey.list.Lines.Line;
import dev.doorstep.survey.list.ListReader.Sink;
import dev.doorstep.zone.ZoneLine;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads the domains that a registry's zone delegates: the owners of NS records below the apex.
 * Names here are in lower case with their final dot.
 */
final class ZoneFile {
  private static final int MAX_NAME_LENGTH = 254;
  private static final Set<String> OPENING_DIRECTIVES = Set.of("$ORIGIN", "$TTL");
  private static final Set<String> OPENING_TYPES =
      Set.of("SOA", "NS", "A", "AAAA", "DS", "DNSKEY", "RRSIG", "NSEC", "NSEC3", "TXT");

  private final Sink sink;
  private @Nullable String origin;
  private @Nullable String apex;
  private @Nullable String owner;
  private @Nullable String lastDelegated;
  private int openParentheses;
  private long recordLine;

  ZoneFile(Sink sink) {
    this.sink = sink;
  }

  /** Whether the first line that says anything is a zone file's. */
  static boolean begins(List<Line> sample) {
    return sample.stream()
        .filter(line -> !line.isComment() && !line.text().stripLeading().startsWith(";"))
        .map(line -> ZoneLine.of(line.text()))
        .filter(line -> !line.words().isEmpty())
        .limit(1)
        .anyMatch(ZoneFile::opensZone);
  }

  /** A table's row may well read "example.com NS Canada" or "example.com IN Mumbai". */
  private static boolean opensZone(ZoneLine line) {
    return OPENING_DIRECTIVES.contains(Ascii.toUpperCase(line.words().getFirst()))
        || (line.hasClass() && OPENING_TYPES.contains(line.type()))
        || (line.type().equals("SOA") && (line.opened() > 0 || line.words().size() >= 9))
        || (line.isDelegation() && line.words().getLast().endsWith("."));
  }

  void read(Lines lines) throws IOException {
    for (Line line; (line = lines.next()) != null; ) {
      if (line.tooLong()) {
        sink.badLine(line.number(), Lines.TOO_LONG);
      } else if (!line.isComment()) {
        read(ZoneLine.of(line.text()), line.number());
      }
    }
    abandonOpenRecord();
  }

  private void read(ZoneLine line, long number) {
    if (line.isDirective() || (line.hasOwner() && line.isDelegation())) {
      abandonOpenRecord();
    }
    if (openParentheses == 0) {
      recordLine = number;
      if (line.isDirective()) {
        readDirective(line.words());
      } else if (!line.words().isEmpty()) {
        readRecord(line);
      }
    }
    openParentheses = Math.max(0, openParentheses + line.opened());
  }

  private void abandonOpenRecord() {
    if (openParentheses > 0) {
      sink.badLine(recordLine, "a parenthesis is not closed");
      openParentheses = 0;
    }
  }

  private void readDirective(List<String> words) {
    String directive = Ascii.toUpperCase(words.getFirst());
    if (directive.equals("$ORIGIN") && words.size() == 2) {
      String name = words.get(1);
      origin = absolute(origin == null && !name.endsWith(".") ? name + "." : name);
      apex = apex == null ? origin : apex;
    } else if (!directive.equals("$TTL")) {
      sink.badLine(recordLine, "of the directives, only $ORIGIN with a name and $TTL are read");
    }
  }

  private void readRecord(ZoneLine line) {
    String type = line.type();
    if (type.isEmpty()) {
      sink.badLine(recordLine, "it is not a record of a zone file");
      return;
    }
    if (line.hasOwner()) {
      owner = absolute(line.words().getFirst());
    }
    if (owner == null) {
      sink.badLine(recordLine, "the record has no owner");
    } else if (type.equals("SOA")) {
      apex = owner;
      origin = origin == null ? owner : origin;
    } else if (type.equals("NS") && !owner.equals(apex) && !owner.equals(lastDelegated)) {
      lastDelegated = owner;
      delegate(owner);
    }
  }

  private void delegate(String name) {
    if (apex != null && !apex.equals(".") && !name.endsWith("." + apex)) {
      sink.badLine(recordLine, "the name is outside the zone");
      return;
    }
    DomainName domain;
    try {
      // An owner is no URL, so it is held to the form of a name before the rules for input.
      domain = DomainName.parse(DomainName.of(name).toString());
    } catch (InvalidNameException e) {
      sink.badLine(recordLine, Cells.fault(name, e).cause());
      return;
    }
    // In an excerpt or a sorted file, the apex's NS records may come before any SOA.
    if (apex != null || domain.labelCount() > 1) {
      sink.entry(new ListEntry(domain, false, List.of()));
    }
  }

  private String absolute(String written) {
    String name = Ascii.toLowerCase(written);
    if (name.endsWith(".")) {
      return name;
    }
    if (origin == null) {
      throw new UnusableListException(
          "Line %s of the zone file has a relative name, and no origin is set. Add a first line such as \"$ORIGIN example.\""
              .formatted(recordLine));
    }
    if (origin.length() > MAX_NAME_LENGTH) {
      throw new UnusableListException(
          "At line %s the zone file has an origin longer than any name. End each $ORIGIN with a dot."
              .formatted(recordLine));
    }
    return name.equals("@") ? origin : name + (origin.equals(".") ? "" : ".") + origin;
  }
}
