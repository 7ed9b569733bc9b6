package dev.doorstep.server;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.doorstep.Doorstep;
import dev.doorstep.check.Words;
import dev.doorstep.ownership.Proof;
import dev.doorstep.policy.Profile;
import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * What a node does in the background beside its rounds. A chore that fails is logged and repeated.
 */
final class Chores implements AutoCloseable {
  private static final Duration LOOK_AT_VIEWS = Duration.ofMillis(250);
  private static final Duration LOOK_AT_PROOFS = Duration.ofSeconds(30);
  private static final Duration PAUSE_AFTER_FAILURE = Duration.ofSeconds(10);

  private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
  private final EventLog log;

  Chores(Node node) {
    log = node.log();
    node.desk()
        .onView()
        .ifPresent(
            views -> {
              every(
                  LOOK_AT_VIEWS, () -> views.start(check -> threads.execute(() -> attempt(check))));
              every(Duration.ofHours(1), views::forgetOld);
            });
    node.desk()
        .find(Profile.Kind.PROOF)
        .map(Doorstep::proofs)
        .ifPresent(
            proofs -> every(LOOK_AT_PROOFS, () -> proofs.recheckDue().forEach(this::logChange)));
  }

  private void logChange(Proof proof) {
    log.info(
        "proof_changed", line -> line.put("id", proof.id()).put("state", Words.of(proof.state())));
  }

  private void every(Duration pause, Runnable chore) {
    threads.execute(
        () -> {
          try {
            while (true) {
              Thread.sleep(attempt(chore) ? pause : PAUSE_AFTER_FAILURE);
            }
          } catch (InterruptedException closing) {
            Thread.currentThread().interrupt();
          }
        });
  }

  private boolean attempt(Runnable chore) {
    try {
      chore.run();
      return true;
    } catch (RuntimeException e) {
      if (!threads.isShutdown()) {
        log.failure(e);
      }
      return false;
    }
  }

  /** A check that is cut off keeps its reservations, and is taken up again when its lease ends. */
  @Override
  public void close() {
    threads.shutdownNow();
    var _ = Uninterruptibles.awaitTerminationUninterruptibly(threads, Duration.ofSeconds(2));
  }
}
