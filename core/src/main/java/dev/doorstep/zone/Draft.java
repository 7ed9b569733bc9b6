package dev.doorstep.zone;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import com.google.common.collect.Lists;
import dev.doorstep.dns.Dns;
import dev.doorstep.dns.DnsCodec;
import dev.doorstep.dns.RecordType;
import dev.doorstep.name.DomainName;
import dev.doorstep.name.InvalidNameException;
import dev.doorstep.zone.ZoneFileReader.Contents;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.xbill.DNS.Name;
import org.xbill.DNS.Type;

/**
 * DNS as it would be after publishing a zone file, some records, or both. Immutable.
 *
 * <pre>{@code
 * Draft draft = Draft.of("example.com").record("_dmarc TXT \"v=DMARC1; p=reject\"").build();
 * }</pre>
 */
public final class Draft {
  private final @Nullable Zone zone;
  private final Changes changes;
  private final Source source;
  private final List<String> notes;

  /** What a draft was made of, as its reports say. */
  public record Source(@Nullable String zone, @Nullable String file, List<String> records) {
    /** For a person. */
    public String words() {
      Stream<String> zoneFile = Stream.ofNullable(file).map(name -> name + " as the zone " + zone);
      return Stream.concat(zoneFile, records.stream().map(Mistakes::quote))
          .collect(joining(" and "));
    }
  }

  private Draft(@Nullable Zone zone, Changes changes, Source source, List<String> notes) {
    this.zone = zone;
    this.changes = changes;
    this.source = source;
    this.notes = List.copyOf(notes);
  }

  /**
   * Begins a draft for checks of a domain.
   *
   * @throws InvalidNameException if that names no domain
   */
  public static Builder of(String domain) {
    return of(List.of(DomainName.parse(domain)));
  }

  /** Begins a draft for checks of several domains. The first names a file that states no zone. */
  public static Builder of(List<DomainName> domains) {
    checkArgument(!domains.isEmpty(), "a draft needs a domain");
    return new Builder(domains);
  }

  public Source source() {
    return source;
  }

  /** What was read, but may not be what its author meant. Each names its file and line. */
  public List<String> notes() {
    return notes;
  }

  /** Puts the draft in front of what is published. */
  public DraftDns over(Dns published) {
    return new DraftDns(zone, changes, published);
  }

  /** Collects a draft's parts. Nothing is read before {@link #build}. */
  public static final class Builder {
    private final List<DomainName> domains;
    private final List<String> records = new ArrayList<>();
    private @Nullable Path file;

    private Builder(List<DomainName> domains) {
      this.domains = List.copyOf(domains);
    }

    /** The whole zone: a name of it that the file lacks does not exist. */
    public Builder zoneFile(Path file) {
      this.file = file;
      return this;
    }

    /**
     * One line of a zone file, to replace what it would at a DNS host. Its name is relative to the
     * file's zone or, without a file, to each of the domains.
     */
    public Builder record(String line) {
      records.add(line.strip());
      return this;
    }

    /**
     * Reads the parts.
     *
     * @throws IllegalArgumentException with the place of the first mistake
     */
    public Draft build() {
      checkArgument(file != null || !records.isEmpty(), "a draft needs a zone file or a record");
      Mistakes mistakes = new Mistakes();
      Contents contents = file == null ? null : readZone(file, mistakes);
      List<ZoneRecord> changed = new ArrayList<>();
      for (Name origin :
          contents == null ? Lists.transform(domains, Origin::nameOf) : List.of(contents.apex())) {
        records.forEach(line -> changed.addAll(readRecord(line, origin, mistakes)));
      }
      Zone zone = contents == null ? null : zoneOf(contents, changed, mistakes);
      changed.removeIf(record -> zone != null && zone.answersFor(record.owner()));
      for (ZoneRecord record : changed) {
        if (record.owner().isWild() || record.type() == Type.DNAME) {
          throw Mistakes.at(
              record.place(),
              "a wildcard or a DNAME needs its zone's file, to know the other names");
        }
      }
      Source source =
          new Source(
              zone == null ? null : DnsCodec.text(zone.apex()),
              file == null ? null : file.toString(),
              List.copyOf(records));
      return new Draft(zone, new Changes(changed), source, mistakes.notes());
    }

    private Contents readZone(Path file, Mistakes mistakes) {
      DomainName first = domains.getFirst();
      // A check of www.example.com against db.example.com means the zone example.com.
      String fileName = Ascii.toLowerCase(String.valueOf(file.getFileName()));
      DomainName assumed =
          first.andParents().stream()
              .filter(name -> name.labelCount() > 1 && fileName.contains(name.toString()))
              .findFirst()
              .orElse(first);
      Contents contents = ZoneFileReader.read(file, Origin.nameOf(assumed), mistakes);
      // The wrong file would otherwise pass, for want of anything to check.
      if (domains.stream().noneMatch(name -> Origin.nameOf(name).subdomain(contents.apex()))) {
        throw Mistakes.at(
            file.toString(), "it is the zone " + contents.apex() + " and does not hold " + first);
      }
      return contents;
    }

    private static List<ZoneRecord> readRecord(String text, Name zone, Mistakes mistakes) {
      String place = "the record " + Mistakes.quote(text);
      try {
        ZoneLine line = HostText.read(text);
        checkArgument(!line.endsInQuote(), "a quote is not closed");
        checkArgument(
            line.hasOwner() && line.opened() == 0 && !line.type().isEmpty(),
            "write a name, a type and data, as in: @ MX 10 mail.example.com.");
        Origin origin = new Origin(zone, true);
        Name owner = origin.owner(line.words().getFirst());
        return RecordReader.read(owner, line, origin, place, mistakes).stream()
            .flatMap(record -> flattenedAtApex(record, zone, mistakes))
            .toList();
      } catch (IllegalArgumentException e) {
        throw Mistakes.at(place, e.getMessage());
      }
    }

    private static Zone zoneOf(Contents contents, List<ZoneRecord> changed, Mistakes mistakes) {
      Name apex = contents.apex();
      List<ZoneRecord> within =
          changed.stream().filter(record -> record.owner().subdomain(apex)).toList();
      Changes changes = new Changes(within);
      Stream<ZoneRecord> kept =
          contents.records().stream()
              .flatMap(record -> flattenedAtApex(record, apex, mistakes))
              .filter(record -> !changes.replace(record));
      return new Zone(apex, Stream.concat(kept, within.stream()).toList());
    }

    /** A zone's apex can be no alias. The DNS hosts that take a CNAME there serve its addresses. */
    private static Stream<ZoneRecord> flattenedAtApex(
        ZoneRecord record, Name apex, Mistakes mistakes) {
      if (record.type() != Type.CNAME || !record.owner().equals(apex)) {
        return Stream.of(record);
      }
      mistakes.note(
          record.place(),
          "a CNAME at the apex is read as its target's addresses, as at Cloudflare. BIND refuses"
              + " it");
      Name target = Origin.whole(record.read(RecordType.CNAME).orElse("") + ".");
      return Stream.of(Type.A, Type.AAAA)
          .map(
              type -> new ZoneRecord(apex, type, new ZoneRecord.Flattened(target), record.place()));
    }
  }
}
