package dev.doorstep.connect;

import dev.doorstep.dns.Answer;
import dev.doorstep.dns.Dns;
import dev.doorstep.dns.Question;
import dev.doorstep.dnssec.DnssecCheck;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;

/** Reads on past signatures that do not validate, so that one diagnosis shows every fault. */
final class PastBogus implements Dns {
  private final Dns dns;
  private final BooleanSupplier resolverValidates;
  private final Set<Question<?>> underWay = new HashSet<>();
  private final List<Answer<?>> bogus = new ArrayList<>();

  PastBogus(Dns dns, BooleanSupplier resolverValidates) {
    this.dns = dns;
    this.resolverValidates = resolverValidates;
  }

  @Override
  public <R> Answer<R> lookup(Question<R> question) {
    Answer<R> answer = dns.lookup(question);
    if (answer.result() == Answer.Result.SERVFAIL) {
      // A broken zone fails them all, and slowly.
      underWay.forEach(each -> dns.prefetch(each.withoutValidation()));
    }
    underWay.remove(question);
    if (!DnssecCheck.isBogus(answer, dns) || !resolverValidates.getAsBoolean()) {
      return answer;
    }
    Answer<R> unvalidated = dns.lookup(question.withoutValidation());
    bogus.add(unvalidated);
    return unvalidated;
  }

  @Override
  public void prefetch(Question<?> question) {
    underWay.add(question);
    dns.prefetch(question);
  }

  /** The highest name that was bogus itself or, if only aliases were, where they led. */
  Optional<String> culprit() {
    return bogus.stream()
        .filter(answer -> answer.aliases().isEmpty())
        .map(answer -> answer.question().name())
        .min(Comparator.comparingInt(String::length))
        .or(() -> bogus.stream().map(answer -> answer.aliases().getLast()).findFirst());
  }
}
