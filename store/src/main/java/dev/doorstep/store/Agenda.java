package dev.doorstep.store;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.collect.Comparators;
import com.google.common.collect.Lists;
import dev.doorstep.name.DomainName;
import dev.doorstep.policy.Step;
import dev.doorstep.store.sql.Database;
import dev.doorstep.store.sql.Database.Company;
import dev.doorstep.store.sql.Sql;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/**
 * Steps that wait for their time, in lanes. Lanes take turns, and a lane that must wait is passed
 * over as a whole, so that a network with 100,000 domains delays no other.
 *
 * <p>Nodes work on it at once. Each transaction locks tasks before lanes, and both in order.
 */
public final class Agenda {
  /** Longer than any step takes. A task that a living node has lost track of returns after it. */
  private static final Duration LONGEST_HOLD = Duration.ofMinutes(15);

  private static final String MAKE_LANE_READY =
      """
      INSERT INTO lane (queue, name, ready_at, blocked_until) VALUES (?, ?, ?, 0)
      ON CONFLICT (queue, name) DO UPDATE SET ready_at = <greatest>(lane.blocked_until, <least>(lane.ready_at, excluded.ready_at))
      """;

  private final Database database;
  private final String name;
  private final String holder;
  private final @Nullable Lease lease;

  /** The dispatcher asks on every turn of its loop. */
  private final Cache<Step, Optional<Instant>> readiness =
      Caffeine.newBuilder().executor(Runnable::run).expireAfterWrite(Duration.ofSeconds(1)).build();

  /** One domain's step. */
  public record Task(Step step, DomainName domain, String lane, Instant due) {}

  /** How many tasks of a lane are due, and when the lane's next turn is. */
  public record Backlog(String lane, long tasks, Instant readyAt) {}

  Agenda(Database database, String name, String holder, @Nullable Lease lease) {
    this.database = database;
    this.name = name;
    this.holder = holder;
    this.lease = lease;
  }

  /**
   * Makes writes that follow from tasks held here. They may be run twice, and commit once.
   *
   * @throws Lease.LostException if the tasks have been taken back
   */
  public <T> T whileHolding(Supplier<T> writes) {
    return lease == null ? writes.get() : lease.fence(writes);
  }

  private <T> T write(Function<Handle, T> transaction) {
    return whileHolding(() -> database.write(Company.SHARED, transaction));
  }

  private String queue(Step step) {
    return name + "/" + step.name().charAt(0);
  }

  /** Changes that are collected, and then made in one transaction. */
  public final class Changes {
    private final List<Object[]> removed = new ArrayList<>();
    private final List<Object[]> tasks = new ArrayList<>();
    private final List<DomainName> domains = new ArrayList<>();
    private final Map<List<String>, Long> lanes =
        new TreeMap<>(Comparators.lexicographical(Comparator.<String>naturalOrder()));
    private final List<Object[]> blocked = new ArrayList<>();
    private final Set<Step> steps = EnumSet.noneOf(Step.class);

    /** Adds a task or moves the domain's, and ends any lease on it. Outranks {@link #remove}. */
    public void put(Task task) {
      steps.add(task.step);
      domains.add(task.domain);
      String queue = queue(task.step);
      tasks.add(Sql.row(task.domain.toString(), queue, task.lane, task.due.toEpochMilli()));
      lanes.merge(List.of(queue, task.lane), task.due.toEpochMilli(), Math::min);
    }

    public void remove(Step step, DomainName domain) {
      domains.add(domain);
      removed.add(Sql.row(domain.toString(), queue(step)));
    }

    /** Passes a lane over until the given time. */
    public void block(Step step, String lane, Instant until) {
      steps.add(step);
      lanes.merge(List.of(queue(step), lane), until.toEpochMilli(), Math::min);
      blocked.add(Sql.row(until.toEpochMilli(), until.toEpochMilli(), queue(step), lane));
    }

    public void commit() {
      if (removed.isEmpty() && tasks.isEmpty() && blocked.isEmpty()) {
        return;
      }
      readiness.invalidateAll(steps);
      List<Object[]> readied = new ArrayList<>();
      lanes.forEach((lane, due) -> readied.add(Sql.row(lane.get(0), lane.get(1), due)));
      var _ =
          write(
              handle -> {
                Sql.lockRows(
                    handle,
                    "task WHERE domain IN " + Sql.ANY_OF + " ORDER BY domain, queue",
                    Sql.array(domains));
                Sql.forEachRow(handle, "DELETE FROM task WHERE domain = ? AND queue = ?", removed);
                Sql.forEachRow(
                    handle,
                    """
                    INSERT INTO task (domain, queue, lane, due_at) VALUES (?, ?, ?, ?)
                    ON CONFLICT (domain, queue) DO UPDATE SET lane = excluded.lane, due_at = excluded.due_at, holder = NULL
                    """,
                    tasks);
                Sql.forEachRow(handle, MAKE_LANE_READY, readied);
                Sql.forEachRow(
                    handle,
                    "UPDATE lane SET ready_at = <greatest>(ready_at, ?), blocked_until = ? WHERE"
                        + " queue = ? AND name = ?",
                    blocked);
                return true;
              });
    }
  }

  public Changes changes() {
    return new Changes();
  }

  /**
   * Leases up to {@code most} due tasks, from the lanes that have waited longest.
   *
   * @param room how many more tasks a lane may have under way
   * @param busyLanes at most how many lanes have no room
   */
  public List<Task> take(
      Step step, Instant now, int most, int busyLanes, ToIntFunction<String> room) {
    String queue = queue(step);
    long time = now.toEpochMilli();
    readiness.invalidate(step);
    return write(
        handle -> {
          List<Task> taken = new ArrayList<>();
          List<String> visited = new ArrayList<>();
          List<String> lanes =
              handle
                  .select(
                      "SELECT name FROM lane WHERE queue = ? AND ready_at <= ? ORDER BY ready_at"
                          + " LIMIT ?",
                      queue,
                      time,
                      most + busyLanes)
                  .mapTo(String.class)
                  .list();
          for (String lane : lanes) {
            int count = Math.min(room.applyAsInt(lane), most - taken.size());
            if (count > 0) {
              visited.add(lane);
              taken.addAll(
                  handle
                      .select(
                          "SELECT domain, due_at FROM task WHERE queue = ? AND lane = ? AND due_at"
                              + " <= ? ORDER BY due_at LIMIT ? <skip_locked>",
                          queue,
                          lane,
                          time,
                          count)
                      .map(
                          (row, _) ->
                              new Task(
                                  step,
                                  DomainName.of(row.getString(1)),
                                  lane,
                                  Instant.ofEpochMilli(row.getLong(2))))
                      .list());
            }
          }
          Sql.forEachRow(
              handle,
              "UPDATE task SET due_at = ?, holder = ? WHERE domain = ? AND queue = ?",
              Lists.transform(
                  taken,
                  task ->
                      Sql.row(
                          time + LONGEST_HOLD.toMillis(), holder, task.domain.toString(), queue)));
          sendToTheBack(handle, queue, visited, time);
          return taken;
        });
  }

  /** Each lane is next ready when its first task is, and behind the lanes that are ready now. */
  private static void sendToTheBack(Handle handle, String queue, List<String> names, long now) {
    // Locked first, so that the statements below see the tasks of whoever had the lanes before.
    Sql.lockRows(
        handle,
        "lane WHERE queue = ? AND name IN " + Sql.ANY_OF + " ORDER BY name",
        queue,
        Sql.texts(names));
    List<Object[]> lanes = Lists.transform(names, name -> Sql.row(now, queue, name));
    Sql.forEachRow(
        handle,
        """
        DELETE FROM lane WHERE blocked_until <= ? AND queue = ? AND name = ?
          AND NOT EXISTS (SELECT 1 FROM task WHERE task.queue = lane.queue AND task.lane = lane.name)
        """,
        lanes);
    Sql.forEachRow(
        handle,
        """
              UPDATE lane SET ready_at = <greatest>(?, blocked_until,
        (SELECT COALESCE(MIN(due_at), 0) FROM task WHERE task.queue = lane.queue AND task.lane = lane.name))
              WHERE queue = ? AND name = ?
        """,
        lanes);
  }

  /** When some lane may next have a task to take. Other nodes' changes show within a second. */
  public Optional<Instant> nextReady(Step step) {
    return requireNonNull(readiness.get(step, this::readNextReady));
  }

  private Optional<Instant> readNextReady(Step step) {
    return database.read(
        handle ->
            handle
                .select(
                    "SELECT ready_at FROM lane WHERE queue = ? ORDER BY ready_at LIMIT 1",
                    queue(step))
                .map((row, _) -> Instant.ofEpochMilli(row.getLong(1)))
                .findOne());
  }

  /** Puts all that this holder has taken at the front of its lane. */
  void release() {
    Changes changes = changes();
    for (Step step : Step.values()) {
      database
          .read(
              handle ->
                  handle
                      .select(
                          "SELECT domain, lane FROM task WHERE holder = ? AND <unindexed>queue = ?",
                          holder,
                          queue(step))
                      .map(
                          (row, _) ->
                              new Task(
                                  step,
                                  DomainName.of(row.getString(1)),
                                  row.getString(2),
                                  Instant.EPOCH))
                      .list())
          .forEach(changes::put);
    }
    changes.commit();
  }

  /** Removes up to {@code most} tasks of a step, due or not, and returns their domains. */
  public List<DomainName> drain(Step step, int most) {
    return database.write(
        handle ->
            handle
                .select(
                    "DELETE FROM task WHERE <row> IN (SELECT <row> FROM task WHERE queue = ? LIMIT"
                        + " ?) RETURNING domain",
                    queue(step),
                    most)
                .map((row, _) -> DomainName.of(row.getString(1)))
                .list());
  }

  /**
   * Gives a DNS task to up to {@code most} imported domains that have none yet.
   *
   * @return whether there were any
   */
  public boolean enrolWatched(Settings settings, Instant now, int most) {
    long from = lastEnrolled(settings);
    long to =
        database.read(
            handle ->
                handle
                    .select(
                        "SELECT COALESCE(MAX(id), 0) FROM (SELECT id FROM watched WHERE id > ?"
                            + " ORDER BY id LIMIT ?) AS next",
                        from,
                        most)
                    .mapTo(Long.class)
                    .one());
    if (to == 0) {
      return false;
    }
    String queue = queue(Step.DNS);
    readiness.invalidate(Step.DNS);
    return write(
        handle -> {
          Sql.lock(handle, Sql.hash(enrolmentMark()));
          if (lastEnrolled(settings) != from) {
            return true; // another node was quicker
          }
          handle.execute(
              """
              INSERT INTO task (domain, queue, lane, due_at)
              SELECT domain, ?, '', ? FROM watched WHERE id > ? AND id <= ? ORDER BY id ON CONFLICT DO NOTHING
              """,
              queue,
              now.toEpochMilli(),
              from,
              to);
          handle.execute(MAKE_LANE_READY, queue, "", now.toEpochMilli());
          settings.put(enrolmentMark(), Long.toString(to));
          return true;
        });
  }

  /** How many imported domains wait for their DNS step now. It counts them one by one. */
  public long dueDomains(Settings settings, Instant now) {
    return database.read(
        handle ->
            handle
                .select(
                    """
                    SELECT (SELECT COUNT(*) FROM task WHERE queue = ? AND lane = '' AND due_at <= ?)
                         + (SELECT COUNT(*) FROM watched WHERE id > ?)
                    """,
                    queue(Step.DNS),
                    now.toEpochMilli(),
                    lastEnrolled(settings))
                .mapTo(Long.class)
                .one());
  }

  private String enrolmentMark() {
    return "enrolled/" + name;
  }

  private long lastEnrolled(Settings settings) {
    return settings.get(enrolmentMark()).map(value -> Long.parseLong(value.text())).orElse(0L);
  }

  /** The lanes with the most tasks that are due. It counts them, so it is not for every request. */
  public List<Backlog> backlog(Step step, Instant now, int lanes) {
    return database.read(
        handle ->
            handle
                .select(
                    """
                    SELECT name, tasks, ready_at FROM (
                      SELECT name, ready_at,
                        (SELECT COUNT(*) FROM task WHERE task.queue = lane.queue AND task.lane = lane.name AND due_at <= :now) AS tasks
                      FROM lane WHERE queue = :queue AND (ready_at <= :now OR blocked_until > :now)) AS counted
                    WHERE tasks > 0 ORDER BY tasks DESC, name LIMIT :lanes
                    """)
                .bind("queue", queue(step))
                .bind("now", now.toEpochMilli())
                .bind("lanes", lanes)
                .map(
                    (row, _) ->
                        new Backlog(
                            row.getString(1), row.getLong(2), Instant.ofEpochMilli(row.getLong(3))))
                .list());
  }
}
