package dev.doorstep.gate.dns;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.doorstep.dns.Answer;
import dev.doorstep.dns.Question;
import java.net.InetAddress;
import java.time.Duration;
import java.time.InstantSource;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Keeps answers for their TTL, negative ones too, and joins identical questions in flight. */
public final class AnswerCache {
  private static final long MAX_BYTES = 12 << 20;
  private static final int BYTES_PER_ANSWER = 400;
  private static final int BYTES_PER_RECORD = 100;
  private static final long MAX_TTL_SECONDS = Duration.ofDays(1).toSeconds();

  private final Resolver resolver;
  private final InstantSource clock;

  /** Caffeine's own expiry would double the cost of a hit, so it only bounds the size. */
  private final Cache<Question<?>, Held> answers =
      Caffeine.newBuilder()
          .executor(Runnable::run)
          .maximumWeight(MAX_BYTES)
          .weigher((Question<?> _, Held held) -> held.bytes)
          .build();

  /** While its question is in flight, it neither expires nor is evicted. */
  private record Held(CompletableFuture<?> answer, long expiresAtMillis, int bytes) {}

  public AnswerCache(Resolver resolver, InstantSource clock) {
    this.resolver = resolver;
    this.clock = clock;
  }

  @SuppressWarnings("unchecked") // each answer is filed under its own question
  public <R> CompletableFuture<Answer<R>> ask(Question<R> question) {
    while (true) {
      Held held = answers.getIfPresent(question);
      if (held != null && clock.millis() < held.expiresAtMillis) {
        return (CompletableFuture<Answer<R>>) held.answer;
      }
      CompletableFuture<Answer<R>> mine = new CompletableFuture<>();
      Held asking = new Held(mine, Long.MAX_VALUE, 0);
      if (held == null
          ? answers.asMap().putIfAbsent(question, asking) == null
          : answers.asMap().replace(question, held, asking)) {
        var _ =
            resolver
                .ask(question)
                .whenComplete((answer, outage) -> settle(question, mine, answer, outage));
        return mine;
      }
    }
  }

  private <R> void settle(
      Question<R> question,
      CompletableFuture<Answer<R>> future,
      Answer<R> answer,
      @Nullable Throwable outage) {
    if (outage == null) {
      long life = TimeUnit.SECONDS.toMillis(Math.min(answer.ttlSeconds(), MAX_TTL_SECONDS));
      answers.put(question, new Held(future, clock.millis() + life, weigh(answer)));
      future.complete(answer);
    } else {
      answers.invalidate(question);
      future.completeExceptionally(outage);
    }
  }

  private static int weigh(Answer<?> answer) {
    int bytes = BYTES_PER_ANSWER;
    for (Object record : answer.records()) {
      bytes += BYTES_PER_RECORD + (record instanceof InetAddress ? 0 : record.toString().length());
    }
    return bytes;
  }
}
