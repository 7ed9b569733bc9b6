package dev.doorstep.zone;

import com.google.common.collect.Iterables;
import dev.doorstep.dns.Answer;
import dev.doorstep.dns.Answer.Result;
import dev.doorstep.dns.Dns;
import dev.doorstep.dns.DnsCodec;
import dev.doorstep.dns.Question;
import dev.doorstep.dns.RecordType;
import dev.doorstep.dns.Signing;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.xbill.DNS.Name;
import org.xbill.DNS.Type;

/**
 * Answers as a resolver would once a draft is published: from the draft where it speaks, from DNS
 * elsewhere, and along aliases from either into the other. Thread-safe.
 */
public final class DraftDns {
  /** As many as are followed in a resolver's reply. A longer chain is taken for a loop. */
  private static final int MAX_ALIASES = 16;

  private final @Nullable Zone zone;
  private final Changes changes;
  private final Dns published;

  DraftDns(@Nullable Zone zone, Changes changes, Dns published) {
    this.zone = zone;
    this.changes = changes;
    this.published = published;
  }

  /** Waits for the answer. What the draft says is as secure as its published zone is now. */
  public <R> Answer<R> lookup(Question<R> question) {
    return answer(question, MAX_ALIASES);
  }

  /** See {@link Signing}. Empty if the draft leaves this question to DNS. */
  public Optional<Signing> signingBehind(Question<?> question) {
    int type = question.type().code();
    return DnsCodec.nameOf(question.name())
        .filter(
            name ->
                isInZone(name)
                    || Zone.first(changes.at(name), type) != null
                    || Zone.first(changes.at(name), Type.CNAME) != null)
        .map(this::signingAt);
  }

  private Signing signingAt(Name name) {
    Name apex = zone != null && zone.answersFor(name) ? zone.apex() : null;
    Answer<String> answer =
        published.lookup(
            apex != null
                ? RecordType.SOA.at(DnsCodec.text(apex))
                : RecordType.CNAME.at(DnsCodec.text(name)));
    if (answer.failed()) {
      return Signing.UNKNOWN;
    }
    // A parent's signed denial of the whole zone says nothing for the zone.
    return answer.secure() && (apex == null || !answer.records().isEmpty())
        ? Signing.SIGNED
        : Signing.UNSIGNED;
  }

  private boolean isInZone(Name name) {
    return zone != null && zone.answersFor(name);
  }

  private <R> Answer<R> answer(Question<R> question, int aliasesLeft) {
    Name name = DnsCodec.nameOf(question.name()).orElse(null);
    if (name == null || aliasesLeft < 0) {
      return Answer.without(question, name == null ? Result.NXDOMAIN : Result.SERVFAIL);
    }
    Search<R> search = new Search<>(question, name, aliasesLeft);
    return switch (zone == null ? Zone.Miss.ELSEWHERE : zone.find(name)) {
      case Zone.Found(List<ZoneRecord> records) -> search.in(records);
      case Zone.Miss.NO_SUCH_NAME -> search.drafted(Result.NXDOMAIN, List.of());
      case Zone.Miss.TOO_LONG -> Answer.without(question, Result.SERVFAIL);
      case Zone.Miss.ELSEWHERE ->
          changes.at(name).isEmpty() ? search.inDns() : search.inDnsWith(changes.at(name));
    };
  }

  /** One question, at one name of a chain of aliases. */
  private final class Search<R> {
    private final Question<R> question;
    private final int type;
    private final Name name;
    private final int aliasesLeft;

    Search(Question<R> question, Name name, int aliasesLeft) {
      this.question = question;
      this.type = question.type().code();
      this.name = name;
      this.aliasesLeft = aliasesLeft;
    }

    Answer<R> in(List<ZoneRecord> records) {
      ZoneRecord alias = type == Type.CNAME ? null : Zone.first(records, Type.CNAME);
      if (alias != null) {
        return alias
            .read(RecordType.CNAME)
            .map(target -> through(List.of(target), signingAt(name) == Signing.SIGNED))
            .orElseGet(() -> Answer.without(question, Result.MALFORMED));
      }
      List<R> values = new ArrayList<>();
      for (ZoneRecord record : Iterables.filter(records, each -> each.type() == type)) {
        if (record.data() instanceof ZoneRecord.Flattened(Name target)) {
          return asOwn(answer(at(DnsCodec.text(target)), aliasesLeft - 1));
        }
        if (record.data() instanceof ZoneRecord.ChosenByHost) {
          return published.someAddresses(question.name()).provesNone()
              ? Answer.without(question, Result.UNPUBLISHED)
              : asOwn(published.lookup(question));
        }
        R value = record.read(question.type()).orElse(null);
        if (value == null) {
          return Answer.without(question, Result.MALFORMED);
        }
        values.add(value);
      }
      return drafted(Result.NOERROR, values);
    }

    Answer<R> inDns() {
      Answer<R> answer = published.lookup(question);
      List<String> aliases = answer.aliases();
      if (answer.result() == Result.SERVFAIL && type != Type.CNAME) {
        // The fault may lie past an alias, in the very zone that the draft is to mend.
        aliases = published.lookup(RecordType.CNAME.at(question.name())).records();
      }
      int entry = Iterables.indexOf(aliases, this::isDrafted);
      if (entry >= 0) {
        return through(aliases.subList(0, entry + 1), answer.secure());
      }
      boolean gainsNamesBelow =
          changes.anyBelow(name) || (zone != null && zone.apex().subdomain(name));
      return answer.provesNoSuchName() && gainsNamesBelow
          ? drafted(Result.NOERROR, List.of())
          : answer;
    }

    private boolean isDrafted(String alias) {
      return DnsCodec.nameOf(alias)
          .filter(target -> isInZone(target) || !changes.at(target).isEmpty())
          .isPresent();
    }

    Answer<R> inDnsWith(List<ZoneRecord> changed) {
      if (type == Type.CNAME || Zone.first(changed, Type.CNAME) != null) {
        return in(changed);
      }
      Answer<R> old = published.lookup(question);
      Answer<R> added = in(changed);
      if (old.failed() && !changes.decide(name, type)) {
        return old;
      }
      if (added.failed() || !old.aliases().isEmpty()) { // a published alias makes way
        return added;
      }
      Stream<R> kept = old.records().stream().filter(value -> !changes.replace(name, type, value));
      return drafted(Result.NOERROR, Stream.concat(added.records().stream(), kept).toList());
    }

    /** Goes on at the last of the aliases. */
    private Answer<R> through(List<String> aliases, boolean secure) {
      Answer<R> end = answer(at(aliases.getLast()), aliasesLeft - aliases.size());
      if (end.failed()) {
        return Answer.without(question, end.result());
      }
      List<String> all = Stream.concat(aliases.stream(), end.aliases().stream()).toList();
      return new Answer<>(question, end.result(), end.records(), all, secure && end.secure(), 0);
    }

    private Answer<R> asOwn(Answer<R> other) {
      return other.failed()
          ? Answer.without(question, other.result())
          : drafted(Result.NOERROR, other.records());
    }

    /** RFC 2181 §5: a record that is written twice is served once. */
    Answer<R> drafted(Result result, List<R> records) {
      boolean secure = signingAt(name) == Signing.SIGNED;
      return new Answer<>(
          question, result, records.stream().distinct().toList(), List.of(), secure, 0);
    }

    private Question<R> at(String other) {
      return new Question<>(other, question.type(), question.unvalidated());
    }
  }
}
