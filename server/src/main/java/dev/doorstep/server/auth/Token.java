package dev.doorstep.server.auth;

import dev.doorstep.ownership.Account;
import java.time.Instant;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A named right to use the server. Its secret is not kept.
 *
 * @param account if set, the token has no scope, and reaches only this account's proofs
 */
public record Token(String name, Set<Scope> scopes, @Nullable Account account, Instant createdAt) {
  /** What a token allows. */
  public enum Scope {
    /** Every result and list, private ones too, exports and metrics. */
    READ,
    /** Checks and diagnoses on request, and every account's proofs. */
    CHECK,
    /** Everything, including opt-outs, the contact log and the website switch. */
    OPERATE
  }

  public boolean allows(Scope scope) {
    return scopes.contains(scope) || scopes.contains(Scope.OPERATE);
  }
}
