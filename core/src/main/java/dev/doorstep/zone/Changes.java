package dev.doorstep.zone;

import static com.google.common.collect.ImmutableSet.toImmutableSet;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableListMultimap;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Iterables;
import com.google.common.collect.Multimaps;
import dev.doorstep.dns.CaaProperty;
import dev.doorstep.dns.RecordType;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.xbill.DNS.Name;
import org.xbill.DNS.Type;

/**
 * Single records that are tried, and what each replaces: the records of its type at its name, but
 * of TXT and CAA records only those of its own kind.
 */
final class Changes {
  /** The letters of a version tag, however it is misspelt: "spf" in {@code v=spf1-all}. */
  private static final Pattern VERSION = Pattern.compile("(?i)\\W*+v\\s*+=\\s*+([a-z]++)");

  /** The kind of all records of a type that has no kinds. */
  private static final String ALL = "*";

  /** The kinds beside which no other record of the type decides a check. */
  private static final ImmutableSet<String> DECISIVE = ImmutableSet.of(ALL, "spf", "issue");

  private final ImmutableListMultimap<Name, ZoneRecord> byOwner;

  Changes(List<ZoneRecord> records) {
    byOwner = Multimaps.index(records, ZoneRecord::owner);
    Multimaps.asMap(byOwner).values().forEach(Zone::checkAliasStandsAlone);
  }

  List<ZoneRecord> at(Name name) {
    return byOwner.get(name);
  }

  boolean anyBelow(Name name) {
    return Iterables.any(byOwner.keySet(), owner -> owner.subdomain(name));
  }

  /** Whether a change takes the place of a zone file's record. An alias shares no name. */
  boolean replace(ZoneRecord old) {
    List<ZoneRecord> changes = at(old.owner());
    return !changes.isEmpty()
        && (old.type() == Type.CNAME
            || Zone.first(changes, Type.CNAME) != null
            || replace(old.owner(), old.type(), valueOf(old)));
  }

  /** Whether a change takes the place of a record, given as its {@link RecordType} reads it. */
  boolean replace(Name owner, int type, Object value) {
    return kindOf(owner, type, value).filter(kindsAt(owner, type)::contains).isPresent();
  }

  /** Whether the checks can do without the published records that the changes would leave. */
  boolean decide(Name owner, int type) {
    return !Collections.disjoint(kindsAt(owner, type), DECISIVE);
  }

  private Set<String> kindsAt(Name owner, int type) {
    return at(owner).stream()
        .filter(change -> change.type() == type)
        .flatMap(change -> kindOf(owner, type, valueOf(change)).stream())
        .collect(toImmutableSet());
  }

  private static Object valueOf(ZoneRecord record) {
    RecordType<?> type = record.type() == Type.CAA ? RecordType.CAA : RecordType.TXT;
    return record.read(type).map(Object.class::cast).orElse(record);
  }

  /** Empty for a text of no kind, such as a site's verification token, which replaces nothing. */
  private static Optional<String> kindOf(Name owner, int type, Object value) {
    if (value instanceof CaaProperty property) {
      return Optional.of(property.tag());
    }
    // RFC 8552: a name with an underscore, such as _dmarc, is there for one kind of record.
    if (type == Type.TXT && value instanceof String text && !("." + owner).contains("._")) {
      Matcher version = VERSION.matcher(text);
      return version.lookingAt()
          ? Optional.of(Ascii.toLowerCase(version.group(1)))
          : Optional.empty();
    }
    return Optional.of(ALL);
  }
}
