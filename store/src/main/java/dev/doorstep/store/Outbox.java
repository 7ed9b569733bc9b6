package dev.doorstep.store;

import static dev.doorstep.store.sql.Database.Company.SHARED;

import dev.doorstep.policy.Time;
import dev.doorstep.store.sql.Database;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** Each alert's way to each webhook. A delivery is leased to one node while that is sending it. */
public final class Outbox {
  /** Far longer than a request may take. Only a killed node's deliveries wait this long. */
  private static final Duration LEASE = Duration.ofMinutes(2);

  private static final String COLUMNS =
      "id, webhook_id, alert_id, state, attempts, due_at, attempted_at, outcome";

  private final Database database;
  private final Time time;

  /** Where a delivery stands. */
  public enum State {
    PENDING,
    DELIVERED,
    /** Given up, unless the operator retries it. */
    FAILED
  }

  /**
   * One alert for one webhook.
   *
   * @param dueAt while it is pending, the earliest time of the next attempt
   * @param outcome of the last attempt, in words
   */
  public record Delivery(
      long id,
      long webhook,
      String alert,
      State state,
      int attempts,
      Instant dueAt,
      @Nullable Instant attemptedAt,
      @Nullable String outcome) {}

  /**
   * What follows from an attempt.
   *
   * @param quietUntil until when the receiver is sent nothing else either
   * @param isGone whether the receiver wants no more; null if the attempt does not show
   */
  public record Sequel(
      State state, String outcome, Instant dueAt, Instant quietUntil, @Nullable Boolean isGone) {}

  public Outbox(Store store) {
    this.database = store.database();
    this.time = store.time();
  }

  /** For each webhook with something to send, the earliest time at which it may be sent. */
  public Map<Long, Instant> nextTurns() {
    return database.read(
        handle ->
            handle
                .select(
                    """
                    SELECT id, quiet_until, (
                      SELECT MIN(CASE WHEN leased_until > due_at THEN leased_until ELSE due_at END)
                      FROM delivery WHERE webhook_id = webhook.id AND state = 'PENDING')
                    FROM webhook WHERE NOT is_gone
                    """)
                .reduceResultSet(
                    new TreeMap<>(),
                    (turns, row, _) -> {
                      if (row.getObject(3) != null) {
                        long turn = Math.max(row.getLong(2), row.getLong(3));
                        turns.put(row.getLong(1), Instant.ofEpochMilli(turn));
                      }
                      return turns;
                    }));
  }

  /** Leases the oldest delivery that is due, if its receiver may be sent anything. */
  public Optional<Delivery> takeDue(long webhook) {
    return take(
        """
        state = 'PENDING' AND due_at <= :now AND id = (
          SELECT MIN(delivery.id) FROM delivery JOIN webhook ON webhook.id = webhook_id
          WHERE webhook_id = :id AND state = 'PENDING' AND due_at <= :now AND leased_until <= :now
          AND quiet_until <= :now AND NOT is_gone)
        """,
        webhook);
  }

  /** Leases a delivery whatever its state, unless it is being sent. */
  public Optional<Delivery> take(long id) {
    return take("id = :id", id);
  }

  private Optional<Delivery> take(String condition, long id) {
    Instant now = time.now();
    return database.write(
        SHARED,
        handle ->
            handle
                .createQuery(
                    "UPDATE delivery SET leased_until = :lease WHERE leased_until <= :now AND "
                        + condition
                        + " RETURNING "
                        + COLUMNS)
                .bind("id", id)
                .bind("now", now.toEpochMilli())
                .bind("lease", now.plus(LEASE).toEpochMilli())
                .map((row, _) -> read(row))
                .findOne());
  }

  /** Adds a test message for one webhook, which is sent only when it is taken by its id. */
  public long addTest(long webhook) {
    Instant now = time.now();
    return database.write(
        SHARED,
        handle -> {
          long list =
              handle
                  .select("SELECT list_id FROM webhook WHERE id = ?", webhook)
                  .mapTo(Long.class)
                  .one();
          Alert.Topic test = new Alert.Topic(Alert.Kind.WEBHOOK_TEST, null, null, null);
          return insert(
              handle,
              webhook,
              AlertBook.insert(handle, list, test, List.of(), now),
              State.FAILED,
              now);
        });
  }

  static long insert(Handle handle, long webhook, String alert, State state, Instant now) {
    return handle
        .select(
            """
            INSERT INTO delivery (webhook_id, alert_id, state, attempts, due_at, leased_until, expires_at)
            VALUES (?, ?, ?, 0, ?, 0, ?) RETURNING id
            """,
            webhook,
            alert,
            state.name(),
            now.toEpochMilli(),
            now.plus(AlertBook.KEPT).toEpochMilli())
        .mapTo(Long.class)
        .one();
  }

  /** Records an attempt and ends the lease. Empty if the delivery was deleted meanwhile. */
  public Optional<Delivery> record(Delivery delivery, Sequel sequel) {
    return database.write(
        SHARED,
        handle -> {
          handle.execute(
              "UPDATE webhook SET quiet_until = ? WHERE id = ? AND quiet_until < ?",
              sequel.quietUntil.toEpochMilli(),
              delivery.webhook,
              sequel.quietUntil.toEpochMilli());
          if (sequel.isGone != null) {
            handle.execute(
                "UPDATE webhook SET is_gone = ? WHERE id = ?", sequel.isGone, delivery.webhook);
          }
          return handle
              .select(
                  "UPDATE delivery SET state = ?, outcome = ?, due_at = ?, attempted_at = ?,"
                      + " attempts = attempts + 1, leased_until = 0 WHERE id = ? RETURNING "
                      + COLUMNS,
                  sequel.state.name(),
                  sequel.outcome,
                  sequel.dueAt.toEpochMilli(),
                  time.now().toEpochMilli(),
                  delivery.id)
              .map((row, _) -> read(row))
              .findOne();
        });
  }

  public Optional<Delivery> find(long id) {
    return select("WHERE id = ?", id).stream().findFirst();
  }

  /** The newest deliveries, of one webhook or, with null, of all. */
  public List<Delivery> latest(@Nullable Long webhook, int most) {
    return webhook == null
        ? select("ORDER BY id DESC LIMIT ?", most)
        : select("WHERE webhook_id = ? ORDER BY id DESC LIMIT ?", webhook, most);
  }

  private List<Delivery> select(String rest, Object... parameters) {
    return database.read(
        handle ->
            handle
                .select("SELECT " + COLUMNS + " FROM delivery " + rest, parameters)
                .map((row, _) -> read(row))
                .list());
  }

  private static Delivery read(ResultSet row) throws SQLException {
    return new Delivery(
        row.getLong(1),
        row.getLong(2),
        row.getString(3),
        State.valueOf(row.getString(4)),
        row.getInt(5),
        Instant.ofEpochMilli(row.getLong(6)),
        row.getObject(7) == null ? null : Instant.ofEpochMilli(row.getLong(7)),
        row.getString(8));
  }
}
