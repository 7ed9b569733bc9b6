package dev.doorstep.connect;

import com.google.common.collect.ImmutableList;
import dev.doorstep.connect.Diagnosis.DnsHost;
import dev.doorstep.connect.Diagnosis.FormEntry;
import dev.doorstep.dns.Answer;
import dev.doorstep.dns.Dns;
import dev.doorstep.dns.RecordType;
import dev.doorstep.name.DomainName;
import dev.doorstep.provider.Providers;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The zone that holds a name, and how records are entered there.
 *
 * @param registered the name that was bought, at or above the zone
 * @param answer to the NS question at the zone's own name
 */
record Zone(DnsHost host, DomainName registered, Answer<String> answer) {

  /** The nearest name with nameservers of its own. Failing that, it is the registered name. */
  static Zone around(DomainName name, Dns dns) {
    DomainName registered = name.registered().orElse(name);
    List<DomainName> candidates =
        name.andParents().stream().filter(each -> registered.covers(each.toString())).toList();
    candidates.forEach(each -> dns.prefetch(RecordType.NS.at(each)));
    DomainName apex =
        candidates.stream()
            .filter(each -> !nameservers(dns.lookup(RecordType.NS.at(each))).isEmpty())
            .findFirst()
            .orElse(registered);
    Answer<String> answer = dns.lookup(RecordType.NS.at(apex));
    List<String> nameservers = nameservers(answer);
    String provider = Providers.dnsHost(nameservers).orElse(null);
    return new Zone(new DnsHost(apex, provider, nameservers), registered, answer);
  }

  /** Those that come through an alias are its target's. */
  private static List<String> nameservers(Answer<String> answer) {
    return answer.aliases().isEmpty() ? ImmutableList.sortedCopyOf(answer.records()) : List.of();
  }

  DomainName apex() {
    return host.zone();
  }

  boolean isMissing() {
    return answer.provesNoSuchName();
  }

  HostForm form() {
    return HostForm.of(host.provider());
  }

  /** What becomes of a full name in a field to which the form adds the zone. */
  String appendedTo(String name) {
    return name + "." + apex();
  }

  FormEntry entry(String type, DomainName name, String value, @Nullable Integer priority) {
    String full = name.toString();
    String hostField =
        name.equals(apex())
            ? form().apexHost()
            : full.substring(0, full.length() - apex().toString().length() - 1);
    return new FormEntry(apex(), type, hostField, value, priority);
  }

  /** A target as the form wants it. The {@code published} ones may show that it needs the dot. */
  String target(String target, List<String> published) {
    return form().finalDot() || published.contains(appendedTo(target)) ? target + "." : target;
  }

  /**
   * The name with the zone twice, if a record lies there that {@code fits} and is no wildcard's.
   */
  <R> Optional<String> typedTwice(
      DomainName name, RecordType<R> type, Predicate<Answer<R>> fits, Dns dns) {
    String twice = appendedTo(name.toString());

    if (!fits.test(dns.lookup(type.at(twice)))) {
      return Optional.empty();
    }
    Answer<R> control = dns.lookup(type.at(wildcardOver(twice)));
    return control.failed() || fits.test(control) ? Optional.empty() : Optional.of(twice);
  }

  /** The first alias of an answer, unless it is a wildcard's, which a new record would outrank. */
  Optional<String> ownAlias(Answer<?> answer, Dns dns) {
    String name = answer.question().name();
    return answer.aliases().stream()
        .findFirst()
        .filter(
            alias ->
                name.equals(apex().toString())
                    || !dns.lookup(RecordType.CNAME.at(wildcardOver(name)))
                        .records()
                        .contains(alias));
  }

  private static String wildcardOver(String name) {
    return "*" + name.substring(name.indexOf('.'));
  }
}
