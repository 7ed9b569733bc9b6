package dev.doorstep.ownership;

import dev.doorstep.check.Gap;
import dev.doorstep.check.Words;
import dev.doorstep.dns.Answer;
import dev.doorstep.dns.Dns;
import dev.doorstep.dns.RecordType;
import dev.doorstep.name.DomainName;
import dev.doorstep.policy.Durations;
import java.time.Duration;
import java.util.List;

/** Reads the TXT records in which tokens are published. */
final class RecordReader {
  private RecordReader() {}

  static Evidence read(Dns dns, DomainName name) {
    Answer<String> answer = dns.lookup(RecordType.TXT.at(name));
    if (answer.failed()) {
      return Evidence.unknown(Method.DNS, "Could not find out: " + Gap.of(answer).words() + ".");
    }
    List<String> records = answer.records();
    String cached =
        answer.ttlSeconds() == 0
            ? ""
            : " If you have just added it, resolvers may hold this answer for "
                + Durations.roughly(Duration.ofSeconds(answer.ttlSeconds()))
                + " more.";
    return new Evidence(
        Method.DNS,
        "a TXT record at " + name,
        records,
        true,
        token -> explain(name, records, token, cached));
  }

  private static String explain(
      DomainName name, List<String> records, String token, String cached) {
    if (records.isEmpty()) {
      return "There is no TXT record at "
          + name
          + ". Most DNS hosts add the domain to a record's name themselves, so type only the part"
          + " before it."
          + cached;
    }
    return records.stream().anyMatch(record -> record.contains(token))
        ? "A TXT record at "
            + name
            + " holds the token among other text. Its value must be the token alone, without"
            + " quotes."
        : name
            + " has "
            + Words.count(records.size(), "TXT record")
            + ", but not this token."
            + cached;
  }
}
