package dev.doorstep.store;

import static com.google.common.base.Preconditions.checkArgument;

import dev.doorstep.gate.OptOuts;
import dev.doorstep.name.DomainName;
import dev.doorstep.policy.Time;
import dev.doorstep.store.sql.Database;
import dev.doorstep.store.sql.Dialect;
import dev.doorstep.store.sql.Sql;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.LongAdder;
import org.jdbi.v3.core.Handle;

/**
 * The named lists whose domains the rounds keep checking. Lists change in short transactions, so
 * that a running server is not held up, and each of them leaves the roll-ups true.
 */
public final class ListBook {
  private static final int CHUNK = 10_000;
  private static final String MEMBERS_OF_NAMES =
      "watched_id IN (SELECT id FROM watched WHERE domain IN " + Sql.ANY_OF + ")";

  private final Database database;
  private final OptOutBook optOuts;
  private final ListedSelectors selectors;
  private final Time time;

  /** A list; {@code isPublic} says whether {@code serve --public} shows its domains to all. */
  public record Entry(long id, String name, boolean isPublic, long domains, Instant importedAt) {}

  /** What an import did: the list as it now is, and the domains that left it or were kept out. */
  public record Imported(Entry list, long added, long removed, long optedOut) {}

  ListBook(Database database, OptOutBook optOuts, ListedSelectors selectors, Time time) {
    this.database = database;
    this.optOuts = optOuts;
    this.selectors = selectors;
    this.time = time;
  }

  public List<Entry> all() {
    return database.read(
        handle ->
            handle
                .select("SELECT id, name, is_public, domains, imported_at FROM list ORDER BY name")
                .map(
                    (row, _) ->
                        new Entry(
                            row.getLong(1),
                            row.getString(2),
                            row.getBoolean(3),
                            row.getLong(4),
                            Instant.ofEpochMilli(row.getLong(5))))
                .list());
  }

  public Optional<Entry> named(String name) {
    return all().stream().filter(list -> list.name.equals(name)).findFirst();
  }

  /** The lists that hold a domain. */
  public List<Entry> holding(DomainName domain) {
    Set<Long> ids =
        database.read(
            handle ->
                handle
                    .select(
                        "SELECT list_id FROM list_member WHERE " + MEMBERS_OF_NAMES,
                        Sql.array(List.of(domain)))
                    .mapTo(Long.class)
                    .set());
    return ids.isEmpty()
        ? List.of()
        : all().stream().filter(list -> ids.contains(list.id)).toList();
  }

  /** Whether the domain is in a public list. */
  public boolean isPublic(DomainName domain) {
    return database.read(
        handle ->
            handle
                .select(
                    "SELECT 1 FROM list_member WHERE is_public AND " + MEMBERS_OF_NAMES,
                    Sql.array(List.of(domain)))
                .mapTo(Integer.class)
                .findFirst()
                .isPresent());
  }

  /**
   * Creates the list, or replaces its domains. If it is cut short, the list holds its old domains
   * and some of the new, and importing again completes it.
   *
   * @throws IllegalArgumentException if the name is not fit for a list
   */
  public Imported replace(String name, boolean isPublic, Spool spool) {
    checkName(name);
    long before = named(name).map(Entry::domains).orElse(0L);
    long[] idAndEdition =
        database.write(
            handle ->
                handle
                    .select(
                        """
                        INSERT INTO list (name, is_public, edition, domains, imported_at) VALUES (?, false, 1, 0, ?)
                        ON CONFLICT (name) DO UPDATE SET edition = list.edition + 1, imported_at = excluded.imported_at,
                          is_public = list.is_public AND ?
                        RETURNING id, edition
                        """,
                        name,
                        time.now().toEpochMilli(),
                        isPublic)
                    .map((row, _) -> new long[] {row.getLong(1), row.getLong(2)})
                    .one());
    long id = idAndEdition[0];
    long edition = idAndEdition[1];
    LongAdder optedOut = new LongAdder();
    spool.forEachChunk(
        CHUNK,
        items ->
            optedOut.add(
                items.size()
                    - database.write(handle -> add(handle, id, edition, isPublic, items))));
    long removed = removeMembersBefore(id, edition);
    database.run(
        handle ->
            handle.execute(
                "UPDATE list SET is_public = ?, domains = (SELECT COUNT(*) FROM list_member WHERE"
                    + " list_id = list.id) WHERE id = ?",
                isPublic,
                id));
    Entry list = named(name).orElseThrow();
    return new Imported(list, list.domains - before + removed, removed, optedOut.sum());
  }

  /** Throws an IllegalArgumentException if the name is not fit for a list. */
  public static void checkName(String name) {
    checkArgument(
        name.matches("[\\p{L}\\p{N}][\\p{L}\\p{N} ._-]{0,63}"),
        "a list's name is up to 64 letters, digits, spaces and ._-");
  }

  /** Removes a list, and says whether there was one. Its domains' results stay. */
  public boolean remove(String name) {
    Entry list = named(name).orElse(null);
    if (list == null) {
      return false;
    }
    var _ = removeMembersBefore(list.id, Long.MAX_VALUE);
    database.run(
        handle -> {
          WebhookBook.removeAllOf(handle, list.id);
          handle.execute("DELETE FROM rollup WHERE list_id = ?", list.id);
          handle.execute("DELETE FROM list WHERE id = ?", list.id);
        });
    return true;
  }

  private int add(
      Handle handle, long list, long edition, boolean isPublic, List<Spool.Item> wanted) {
    OptOuts inForce = optOuts.current();
    List<DomainName> domains =
        wanted.stream()
            .map(Spool.Item::domain)
            .filter(domain -> !inForce.forbidKeeping(domain))
            .toList();
    String names = Sql.array(domains);
    recounting(
        handle,
        domains,
        () -> {
          long lastId =
              handle.select("SELECT COALESCE(MAX(id), 0) FROM watched").mapTo(Long.class).one();
          // The faster way in each database. Both are safe, since this transaction runs alone.
          String isNew =
              switch (Dialect.of(handle)) {
                case SQLITE -> "true ON CONFLICT DO NOTHING";
                case POSTGRESQL -> "NOT EXISTS (SELECT 1 FROM watched WHERE domain = value)";
              };
          int fresh =
              handle.execute(
                  "INSERT INTO watched (domain) SELECT value FROM <elements> WHERE " + isNew,
                  names);
          String insert =
              "INSERT INTO list_member (watched_id, list_id, edition, is_public) SELECT id, ?, ?, ?"
                  + " FROM watched WHERE ";
          if (fresh == domains.size()) {
            handle.execute(insert + "id > ?", list, edition, isPublic, lastId);
          } else {
            handle.execute(
                insert
                    + "domain IN "
                    + Sql.ANY_OF
                    + " ON CONFLICT (watched_id, list_id) DO UPDATE SET edition = excluded.edition,"
                    + " is_public = excluded.is_public, dkim_selectors = NULL",
                list,
                edition,
                isPublic,
                names);
          }
        });
    selectors.write(handle, list, wanted);
    return domains.size();
  }

  private long removeMembersBefore(long list, long edition) {
    long removed = 0;
    for (int some; (some = database.write(handle -> removeSome(handle, list, edition))) > 0; ) {
      removed += some;
    }
    return removed;
  }

  private int removeSome(Handle handle, long list, long edition) {
    List<DomainName> domains =
        handle
            .select(
                "SELECT domain FROM list_member JOIN watched ON watched.id = watched_id WHERE"
                    + " list_id = ? AND edition < ? LIMIT ?",
                list,
                edition,
                CHUNK)
            .map((row, _) -> DomainName.of(row.getString(1)))
            .list();
    String names = Sql.array(domains);
    recounting(
        handle,
        domains,
        () ->
            handle.execute(
                "DELETE FROM list_member WHERE +list_id = ? AND " + MEMBERS_OF_NAMES, list, names));
    unwatchUnlisted(handle, names);
    selectors.noteChange();
    return domains.size();
  }

  /** Takes domains out of all lists. The caller sees to the roll-ups. */
  static void removeEverywhere(Handle handle, String names) {
    handle.execute(
        "UPDATE list SET domains = domains - (SELECT COUNT(*) FROM list_member WHERE +list_id ="
            + " list.id AND "
            + MEMBERS_OF_NAMES
            + ")",
        names);
    handle.execute("DELETE FROM list_member WHERE " + MEMBERS_OF_NAMES, names);
    unwatchUnlisted(handle, names);
  }

  private static void unwatchUnlisted(Handle handle, String names) {
    handle.execute(
        "DELETE FROM watched WHERE domain IN "
            + Sql.ANY_OF
            + " AND NOT EXISTS (SELECT 1 FROM list_member WHERE watched_id = watched.id)",
        names);
    handle.execute(
        "DELETE FROM task WHERE domain IN "
            + Sql.ANY_OF
            + " AND NOT EXISTS (SELECT 1 FROM watched WHERE watched.domain = task.domain)",
        names);
  }

  private void recounting(Handle handle, List<DomainName> domains, Runnable membershipChange) {
    RollupChanges rollups = new RollupChanges(handle);
    List<DomainName> stored = rollups.countStored(domains, -1);
    membershipChange.run();
    rollups.countStored(stored, 1);
    rollups.write(time.clock());
  }

  /** How many domains are in some list. It counts them one by one. */
  public long watched() {
    return database.read(
        handle -> handle.select("SELECT COUNT(*) FROM watched").mapTo(Long.class).one());
  }

  /** Those of the domains that are in some list. */
  public Set<DomainName> watchedAmong(Collection<DomainName> domains) {
    return database.read(
        handle ->
            handle
                .select(
                    "SELECT domain FROM watched WHERE domain IN " + Sql.ANY_OF, Sql.array(domains))
                .map((row, _) -> DomainName.of(row.getString(1)))
                .set());
  }
}
