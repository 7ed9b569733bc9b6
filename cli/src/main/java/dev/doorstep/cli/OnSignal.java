package dev.doorstep.cli;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Turns Ctrl-C, SIGTERM and SIGHUP into a clean stop, for as long as it is open. The command then
 * returns as usual and chooses its own exit status, which a shutdown hook could not let it do.
 */
final class OnSignal implements AutoCloseable {
  private static final Duration LONGEST_STOP = Duration.ofMinutes(2);
  private static final Map<String, Integer> NUMBERS = Map.of("HUP", 1, "INT", 2, "TERM", 15);

  /** A shell reports a death by signal as this plus the signal's number. */
  private static final int BY_SIGNAL = 128;

  private final Runnable stop;
  private final CountDownLatch closed = new CountDownLatch(1);
  private final AtomicInteger received = new AtomicInteger();
  private final Map<String, Object> formerHandlers = new HashMap<>();

  OnSignal(Runnable stop) {
    this.stop = stop;
    NUMBERS.forEach(
        (name, number) ->
            Signals.handle(name, () -> receive(number))
                .ifPresent(former -> formerHandlers.put(name, former)));
  }

  private void receive(int number) {
    if (received.compareAndSet(0, number)) {
      stop.run();
      if (!Uninterruptibles.awaitUninterruptibly(closed, LONGEST_STOP)) {
        System.exit(BY_SIGNAL + number);
      }
    }
  }

  boolean hasCome() {
    return received.get() != 0;
  }

  /** The status of a command that a signal cut short, or else the one given. */
  int statusOr(int usual) {
    return hasCome() ? BY_SIGNAL + received.get() : usual;
  }

  @Override
  public void close() {
    closed.countDown();
    formerHandlers.forEach(Signals::restore);
  }
}
