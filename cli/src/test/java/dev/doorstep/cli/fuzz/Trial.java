package dev.doorstep.cli.fuzz;

import com.google.common.base.Throwables;
import com.sun.management.ThreadMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.Arrays;
import java.util.Optional;

/**
 * What one input did to a parser.
 *
 * @param crash an exception that is no refusal, and the place in our code that it came from
 * @param time processor time, which a busy machine does not stretch
 */
record Trial(Optional<String> crash, boolean refused, Duration time, long allocatedBytes) {
  private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

  static Trial of(Parser parser, byte[] input) {
    long began = THREADS.getCurrentThreadCpuTime();
    long allocated = THREADS.getCurrentThreadAllocatedBytes();
    Optional<Throwable> thrown = thrownBy(parser, input);
    return new Trial(
        thrown.filter(parser.refusal().negate()).map(Trial::describe),
        thrown.filter(parser.refusal()).isPresent(),
        Duration.ofNanos(THREADS.getCurrentThreadCpuTime() - began),
        THREADS.getCurrentThreadAllocatedBytes() - allocated);
  }

  private static Optional<Throwable> thrownBy(Parser parser, byte[] input) {
    try {
      parser.reading().read(input);
      return Optional.empty();
    } catch (IOException | RuntimeException | AssertionError | VirtualMachineError e) {
      return Optional.of(e);
    }
  }

  private static String describe(Throwable thrown) {
    Throwable cause = Throwables.getRootCause(thrown);
    return cause.getClass().getName()
        + Arrays.stream(cause.getStackTrace())
            .filter(frame -> frame.getClassName().startsWith("dev.doorstep."))
            .findFirst()
            .map(frame -> " at " + frame)
            .orElse("");
  }
}
