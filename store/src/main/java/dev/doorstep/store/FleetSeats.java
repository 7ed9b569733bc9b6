package dev.doorstep.store;

import dev.doorstep.gate.Claim;
import dev.doorstep.gate.Ledger;
import dev.doorstep.gate.Seats;
import dev.doorstep.name.Network;
import dev.doorstep.policy.Time;
import dev.doorstep.store.sql.StoreException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Counts the open connections of nodes on many machines. A seat is a reservation, so that it
 * outlives a restart of the database, and runs out if its node dies.
 */
final class FleetSeats implements Seating {
  /** Long enough for most fetches, which then need no second reservation. */
  private static final Duration USUAL = Duration.ofSeconds(20);

  private static final Duration MARGIN = Duration.ofSeconds(5);
  private static final Duration POLL = Duration.ofMillis(50);

  private final Seats inThisProcess = new Seats();
  private final Ledger ledger;
  private final Time time;

  /** Connections last in real time, so {@code time} is never a simulated one. */
  FleetSeats(Ledger ledger, Time time) {
    this.ledger = ledger;
    this.time = time;
  }

  @Override
  public Ledger.Seat occupy(Network network, int limit) throws InterruptedException {
    Taken seat = new Taken(inThisProcess.occupy(network, limit), "seat/" + network, limit);
    try {
      seat.reserve(USUAL);
      return seat;
    } catch (InterruptedException | RuntimeException e) {
      seat.close();
      throw e;
    }
  }

  private record Reservation(Claim claim, Instant at) {}

  private final class Taken implements Ledger.Seat {
    private final Ledger.Seat local;
    private final String key;
    private final int limit;
    private @Nullable Reservation held;
    private Duration needed = Duration.ZERO;

    Taken(Ledger.Seat local, String key, int limit) {
      this.local = local;
      this.key = key;
      this.limit = limit;
    }

    void reserve(Duration length) throws InterruptedException {
      Claim claim = new Claim(key, limit, length, Claim.Reach.LANE);
      Instant now = time.now();
      while (ledger.reserve(List.of(claim), now).isPresent()) {
        Thread.sleep(POLL);
        now = time.now();
      }
      held = new Reservation(claim, now);
    }

    @Override
    public void keepFor(Duration length) throws InterruptedException {
      needed = length;
      if (!lasts(length.plus(MARGIN))) {
        release();
        reserve(length.plus(MARGIN));
      }
    }

    @Override
    public boolean hasLapsed() {
      return !lasts(needed);
    }

    private boolean lasts(Duration length) {
      return held != null && held.at.plus(held.claim.window()).isAfter(time.now().plus(length));
    }

    private void release() {
      if (held != null) {
        ledger.release(List.of(held.claim), held.at);
        held = null;
      }
    }

    @Override
    public void close() {
      try (local) {
        release();
      } catch (StoreException unreachable) {
        // The reservation runs out by itself.
      }
    }
  }
}
