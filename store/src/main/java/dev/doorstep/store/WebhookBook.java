package dev.doorstep.store;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.Lists;
import dev.doorstep.name.DomainName;
import dev.doorstep.store.sql.Database;
import dev.doorstep.store.sql.Sql;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import okhttp3.HttpUrl;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** The webhooks of all lists. */
public final class WebhookBook {
  /** In place of a list's id: all proofs of ownership. */
  static final long ALL_PROOFS = 0;

  private static final String IS_HEARD =
      "EXISTS (SELECT 1 FROM list_member JOIN webhook USING (list_id) WHERE watched_id ="
          + " watched.id)";

  private final Store store;
  private final Database database;

  public WebhookBook(Store store) {
    this.store = store;
    this.database = store.database();
  }

  /**
   * Adds a webhook for a list or, with null, for all proofs.
   *
   * @throws IllegalArgumentException if there is no such list, or it has this webhook already
   */
  public Webhook add(@Nullable String list, HttpUrl url, Webhook.Format format, String secret) {
    return database.write(
        handle -> {
          long listId = list == null ? ALL_PROOFS : idOf(list);
          checkArgument(
              all().stream()
                  .noneMatch(old -> Objects.equals(old.list(), list) && old.url().equals(url)),
              "that webhook is there already, and would get every alert twice");
          long id =
              handle
                  .select(
                      """
                      INSERT INTO webhook (list_id, url, format, secret, created_at, quiet_until, is_gone)
                      VALUES (?, ?, ?, ?, ?, 0, false) RETURNING id
                      """,
                      listId,
                      url.toString(),
                      format.name(),
                      secret,
                      store.time().now().toEpochMilli())
                  .mapTo(Long.class)
                  .one();
          return find(id).orElseThrow();
        });
  }

  private long idOf(String list) {
    return store
        .lists()
        .named(list)
        .orElseThrow(
            () -> new IllegalArgumentException("there is no list of that name; import it first"))
        .id();
  }

  /** Oldest first. */
  public List<Webhook> all() {
    return between(0, Long.MAX_VALUE);
  }

  public Optional<Webhook> find(long id) {
    return between(id, id).stream().findFirst();
  }

  private List<Webhook> between(long firstId, long lastId) {
    return database.read(
        handle ->
            handle
                .select(
                    """
                    SELECT webhook.id, list.name, url, format, secret, created_at, is_gone,
                      (SELECT COUNT(*) FROM delivery WHERE webhook_id = webhook.id AND state = 'PENDING')
                    FROM webhook LEFT JOIN list ON list.id = list_id
                    WHERE webhook.id BETWEEN ? AND ? ORDER BY webhook.id
                    """,
                    firstId,
                    lastId)
                .map(
                    (row, _) ->
                        new Webhook(
                            row.getLong(1),
                            row.getString(2),
                            HttpUrl.get(row.getString(3)),
                            Webhook.Format.valueOf(row.getString(4)),
                            row.getString(5),
                            Instant.ofEpochMilli(row.getLong(6)),
                            row.getBoolean(7),
                            row.getLong(8)))
                .list());
  }

  public boolean isEmpty() {
    return database.read(
        handle ->
            handle
                .select("SELECT 1 FROM webhook LIMIT 1")
                .mapTo(Integer.class)
                .findOne()
                .isEmpty());
  }

  /** Those of the domains that are on a list with a webhook. */
  static Set<DomainName> heardAmong(Handle handle, Collection<DomainName> domains) {
    return handle
        .select(
            "SELECT domain FROM watched WHERE domain IN " + Sql.ANY_OF + " AND " + IS_HEARD,
            Sql.array(domains))
        .map((row, _) -> DomainName.of(row.getString(1)))
        .set();
  }

  /** Removes a webhook with its deliveries, and says whether there was one. */
  public boolean remove(long id) {
    return database.write(handle -> remove(handle, "id", id));
  }

  static void removeAllOf(Handle handle, long listId) {
    var _ = remove(handle, "list_id", listId);
  }

  private static boolean remove(Handle handle, String column, long value) {
    String chosen = "FROM webhook WHERE " + column + " = ?";
    handle.execute("DELETE FROM delivery WHERE webhook_id IN (SELECT id " + chosen + ")", value);
    return handle.execute("DELETE " + chosen, value) > 0;
  }

  /** Passes on the domains of all lists that have a webhook, some at a time. */
  public void forEachBatchOfDomains(Consumer<List<DomainName>> action) {
    record Member(long id, DomainName domain) {}
    for (long last = 0; ; ) {
      long after = last;
      List<Member> some =
          database.read(
              handle ->
                  handle
                      .select(
                          "SELECT id, domain FROM watched WHERE id > ? AND "
                              + IS_HEARD
                              + " ORDER BY id LIMIT 1000",
                          after)
                      .map((row, _) -> new Member(row.getLong(1), DomainName.of(row.getString(2))))
                      .list());
      if (some.isEmpty()) {
        return;
      }
      action.accept(Lists.transform(some, Member::domain));
      last = some.getLast().id;
    }
  }
}
