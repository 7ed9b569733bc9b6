package dev.doorstep.store;

import dev.doorstep.gate.Ledger;
import dev.doorstep.gate.Seats;
import dev.doorstep.name.Network;
import dev.doorstep.store.sql.Sql;
import dev.doorstep.store.sql.StoreException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Counts the open connections of all processes on one SQLite file. A seat is a lock on one byte of
 * a file, which the system takes back from a process that is killed.
 */
final class NodeSeats implements Seating {
  private static final int SEATS_PER_NETWORK = 64;
  private static final Duration POLL = Duration.ofMillis(20);

  private final Seats inThisProcess = new Seats();
  private final @Nullable Path file;
  private @Nullable FileChannel channel;
  private boolean closed;

  /** With no file, only this process is counted. */
  NodeSeats(@Nullable Path file) {
    this.file = file;
  }

  @Override
  public Ledger.Seat occupy(Network network, int limit) throws InterruptedException {
    Ledger.Seat seat = inThisProcess.occupy(network, limit);
    if (file == null) {
      return seat;
    }
    try {
      FileLock lock;
      while ((lock = tryLock(file, network, limit)) == null) {
        Thread.sleep(POLL);
      }
      return releasing(lock, seat);
    } catch (InterruptedException | RuntimeException e) {
      seat.close();
      throw e;
    }
  }

  private synchronized @Nullable FileLock tryLock(Path file, Network network, int limit) {
    if (closed) {
      throw new StoreException("the store is closed", null);
    }
    // Byte 0 is the migrations' lock.
    long first = (1 + (Sql.hash(network.toString()) >>> 32)) * SEATS_PER_NETWORK;
    try {
      if (channel == null || !channel.isOpen()) {
        channel = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
      }
      for (int seat = 0; seat < limit; seat++) {
        try {
          FileLock lock = channel.tryLock(first + seat, 1, false);
          if (lock != null) {
            return lock;
          }
        } catch (OverlappingFileLockException heldByAnotherThread) {
          // On to the next seat.
        }
      }
      return null;
    } catch (IOException e) {
      throw new StoreException("cannot lock " + file + ": " + e.getMessage(), e);
    }
  }

  private static Ledger.Seat releasing(FileLock lock, Ledger.Seat seat) {
    return () -> {
      try (seat) {
        lock.release();
      } catch (IOException closed) {
        // Closing the file released the lock.
      }
    };
  }

  @Override
  public synchronized void close() {
    closed = true;
    try {
      if (channel != null) {
        channel.close();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
