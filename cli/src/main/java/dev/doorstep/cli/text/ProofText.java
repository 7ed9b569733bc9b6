package dev.doorstep.cli.text;

import dev.doorstep.check.Words;
import dev.doorstep.ownership.Instructions;
import dev.doorstep.ownership.Proof;
import dev.doorstep.ownership.ProofView;

/** Proofs of ownership, for a terminal. */
public final class ProofText {
  private ProofText() {}

  /** The state on one line, and below it what the last check saw. */
  public static String state(Proof proof) {
    String line = proof.domain() + ": " + Words.of(proof.state());
    if (proof.nextCheckAt() != null) {
      line +=
          (proof.state() == Proof.State.LAPSING
                  ? ", and revoked unless the token is back by "
                  : ", and checked again on ")
              + Words.date(proof.nextCheckAt());
    }
    return proof.lastCheck() == null
        ? line
        : line + "\n  " + Style.safe(proof.lastCheck().message());
  }

  public static String instructions(ProofView view) {
    Instructions publish = view.methods();
    return """
    %s
    Publish the token in any one of these ways, then run 'doorstep verify check' with its --method.

    meta  In the <head> of %s
          %s
    file  On a line of its own in %s
          %s
    dns   As a TXT record at %s
          %s\
    """
        .formatted(
            state(view.proof()),
            publish.meta().url(),
            publish.meta().tag(),
            publish.file().url(),
            publish.file().line(),
            publish.dns().name(),
            publish.dns().value());
  }
}
