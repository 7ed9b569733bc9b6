package dev.doorstep.testkit;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** Each host's certificate, issued at its first handshake and renewed by the clock. Thread-safe. */
final class Certificates {
  @SuppressWarnings("ArrayRecordComponent") // Never compared, and never leaves this class.
  private record Issued(byte[] der, Flaw flaw, Duration lifetime, Instant renewAt) {}

  /** Allows for a client whose clock is a little behind. */
  private static final Duration BACKDATING = Duration.ofHours(1);

  /** Renewal is due when this part of the lifetime is left: 3 days of 90. */
  private static final int LAST_PART = 30;

  volatile Duration lifetime = Duration.ofDays(90);

  private final Map<String, Issued> issued = new ConcurrentHashMap<>();
  private final Supplier<Authority> authority;
  private final InstantSource clock;

  Certificates(Supplier<Authority> authority, InstantSource clock) {
    this.authority = authority;
    this.clock = clock;
  }

  Identity identity(String host, Flaw flaw) {
    Instant now = clock.instant();
    Duration life = lifetime;
    Issued current =
        issued.compute(
            host,
            (_, old) ->
                old != null
                        && old.flaw() == flaw
                        && old.lifetime().equals(life)
                        && now.isBefore(old.renewAt())
                    ? old
                    : issue(host, flaw, now, life));
    return authority.get().identity(current.der(), flaw);
  }

  private Issued issue(String host, Flaw flaw, Instant now, Duration life) {
    Duration shift = life.plusDays(1);
    Instant start =
        switch (flaw) {
          case EXPIRED -> now.minus(shift);
          case NOT_YET_VALID -> now.plus(shift);
          default -> now;
        };
    String name = flaw == Flaw.WRONG_NAME ? "wrong-name.invalid" : host;
    byte[] der =
        authority
            .get()
            .issue(name, start.minus(BACKDATING), start.plus(life), flaw == Flaw.SELF_SIGNED);
    return new Issued(der, flaw, life, now.plus(life).minus(life.dividedBy(LAST_PART)));
  }
}
