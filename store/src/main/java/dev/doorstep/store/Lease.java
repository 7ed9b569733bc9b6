package dev.doorstep.store;

import dev.doorstep.fault.OutageException;
import dev.doorstep.policy.Identity;
import dev.doorstep.store.sql.Database;
import dev.doorstep.store.sql.Database.Company;
import java.time.Duration;
import java.util.function.Supplier;

/**
 * A node's right to hold tasks and to store what came of them. Once another node has taken it back,
 * every write through it fails with {@link LostException}.
 */
public final class Lease {
  private final Database database;
  private final String id;
  private final Identity identity;
  private final String family;
  private final Duration length;

  /** The lease was taken back, and its tasks may since have been done by others. */
  public static final class LostException extends OutageException {
    private static final long serialVersionUID = 1;

    private LostException() {
      super("this node was silent for longer than its lease, or another took its name", null);
    }
  }

  Lease(Database database, String id, Identity identity, String family, Duration length) {
    this.database = database;
    this.id = id;
    this.identity = identity;
    this.family = family;
    this.length = length;
  }

  /** The family's agenda, whose tasks are held under this lease. */
  public Agenda agenda() {
    return new Agenda(database, family, id, this);
  }

  /** Gives a sign of life, with the node's steps a second. */
  public void renew(double rate) {
    long now = database.time().now().toEpochMilli();
    int rows =
        database.write(
            Company.APART,
            handle ->
                handle.execute(
                    "UPDATE node SET rate = ?, seen_at = ?, lease_until = ? WHERE holder = ?",
                    rate,
                    now,
                    now + length.toMillis(),
                    id));
    if (rows == 0) {
      throw new LostException();
    }
  }

  /** Runs writes in a transaction that commits only while the lease stands. */
  <T> T fence(Supplier<T> writes) {
    return database.write(
        Company.SHARED,
        handle -> {
          // Ending a lease changes the row's key, so it waits for this lock; renewing does not.
          var _ =
              handle
                  .select("SELECT 1 FROM node WHERE holder = ? <for_key_share>", id)
                  .mapTo(Integer.class)
                  .findOne()
                  .orElseThrow(LostException::new);
          return writes.get();
        });
  }

  String id() {
    return id;
  }

  Identity identity() {
    return identity;
  }

  String family() {
    return family;
  }

  Duration length() {
    return length;
  }
}
