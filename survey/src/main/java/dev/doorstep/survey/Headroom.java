package dev.doorstep.survey;

import java.time.Duration;

/**
 * How many DNS steps to have under way. Many hide the resolver's latency. But once the processors
 * are all busy, more of them only push each other out of the caches and give the collector work.
 * Not thread-safe.
 */
final class Headroom {
  /** Enough for thousands of domains a second from a nearby resolver. */
  private static final int MOST = 256;

  private static final int FEWEST = Integer.getInteger("few", 32);
  private static final double SATURATED = 0.85;
  private static final long SAMPLE_NANOS = Duration.ofMillis(300).toNanos();

  private int steps = MOST;
  private long sampledAt = System.nanoTime();
  private long busyNanos;

  int steps() {
    return steps;
  }

  void adjust() {
    long now = System.nanoTime();
    if (now - sampledAt >= SAMPLE_NANOS) {
      long busy = ProcessHandle.current().info().totalCpuDuration().orElse(Duration.ZERO).toNanos();
      double load =
          (double) (busy - busyNanos)
              / (now - sampledAt)
              / Runtime.getRuntime().availableProcessors();
      steps = Math.clamp(load > SATURATED ? steps * 3 / 4 : steps * 2, FEWEST, MOST);
      sampledAt = now;
      busyNanos = busy;
    }
  }
}
