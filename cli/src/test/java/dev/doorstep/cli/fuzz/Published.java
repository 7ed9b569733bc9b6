package dev.doorstep.cli.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.doorstep.Profiles;
import dev.doorstep.check.Visit;
import dev.doorstep.dns.Answer;
import dev.doorstep.dns.Question;
import dev.doorstep.dns.RecordType;
import dev.doorstep.dns.Signing;
import dev.doorstep.name.DomainName;
import dev.doorstep.policy.Identity;
import dev.doorstep.policy.Profile;
import dev.doorstep.web.Fetch;
import dev.doorstep.web.Reply;
import dev.doorstep.web.TimeLimit;
import dev.doorstep.web.Web;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** A domain that gives the same records to every question of their type, and one file. */
@SuppressWarnings("ArrayRecordComponent") // never compared
record Published<T>(RecordType<T> type, List<T> records, byte[] file) implements Visit, Web {
  static final DomainName DOMAIN = DomainName.of("mail.example.com");
  static final Instant NOW = Instant.parse("2030-01-01T00:00:00Z");
  static final Profile PROFILE = Profiles.load("inspect");

  /** One TXT record for each line. */
  static Published<String> texts(byte[] lines) {
    List<String> records = new String(lines, UTF_8).lines().toList();
    return new Published<>(RecordType.TXT, records, new byte[0]);
  }

  @Override
  @SuppressWarnings("unchecked") // the types are the same
  public <R> Answer<R> lookup(Question<R> question) {
    List<R> found = question.type().equals(type) ? (List<R>) records : List.of();
    return new Answer<>(question, Answer.Result.NOERROR, found, List.of(), false, 60);
  }

  @Override
  public void prefetch(Question<?> question) {}

  @Override
  public Reply get(Fetch fetch, TimeLimit limit) {
    return new Reply.Response(
        fetch.url(), 200, "text/plain", null, null, -1, file, Reply.BodyEnd.COMPLETE, null);
  }

  @Override
  public Reply handshake(DomainName host, TimeLimit limit) {
    return new Reply.Failure(Reply.Cause.OFFLINE, host.toString());
  }

  @Override
  public Optional<Reply> firstHttpsReply() {
    return Optional.empty();
  }

  @Override
  public DomainName domain() {
    return DOMAIN;
  }

  @Override
  public Profile profile() {
    return PROFILE;
  }

  @Override
  public Identity identity() {
    return new Identity(Identity.DEFAULT_BOT_NAME, null, null, Identity.DEFAULT_NODE);
  }

  @Override
  public Instant now() {
    return NOW;
  }

  @Override
  public boolean resolverValidates() {
    return false;
  }

  @Override
  public Optional<Signing> signingBehindDraft(Question<?> question) {
    return Optional.empty();
  }

  @Override
  public Web web() {
    return this;
  }

  @Override
  public <S> S shared(Class<S> helper, Function<Visit, S> create) {
    return create.apply(this);
  }
}
