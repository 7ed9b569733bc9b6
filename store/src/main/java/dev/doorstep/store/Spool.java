package dev.doorstep.store;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.google.common.collect.Lists;
import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import dev.doorstep.name.DomainName;
import dev.doorstep.policy.Time;
import dev.doorstep.store.sql.Sql;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jdbi.v3.core.Handle;

/**
 * A list's distinct domains, on disk, so that its length costs no memory. They are appended as they
 * come and sorted once: an index that took them in the list's order would be many times slower.
 */
public final class Spool implements AutoCloseable {
  private static final int CHUNK = 5000;

  /** So many rows at the top of a list, which may be a ranking, keep their order in an import. */
  private static final int HEAD = 100_000;

  private final Store scratch;

  private final Hasher fingerprint = Hashing.murmur3_128().newHasher();
  private final List<DomainName> chunk = new ArrayList<>();
  private final List<Object[]> selectorRows = new ArrayList<>();
  private volatile boolean hasSelectors;
  private boolean pendingAreAddresses;
  private long size;

  /** A domain, whether the list gave it only in email addresses, and all its rows' selectors. */
  public record Item(DomainName domain, boolean fromEmailAddress, List<String> dkimSelectors) {}

  public Spool(Time time) {
    scratch = Store.scratch(time);
    scratch
        .database()
        .run(
            handle -> {
              handle.execute("CREATE TABLE added (domain TEXT, from_address BOOLEAN)");
              handle.execute(
                  "CREATE TABLE sorted (domain TEXT, from_address BOOLEAN, place INTEGER)");
              handle.execute("CREATE TABLE named (domain TEXT PRIMARY KEY, selectors TEXT)");
            });
  }

  public void add(DomainName domain, boolean fromEmailAddress) {
    if (chunk.size() == CHUNK || fromEmailAddress != pendingAreAddresses) {
      flush();
    }
    pendingAreAddresses = fromEmailAddress;
    chunk.add(domain);
  }

  public void add(DomainName domain, boolean fromEmailAddress, List<String> dkimSelectors) {
    add(domain, fromEmailAddress);
    if (!dkimSelectors.isEmpty()) {
      hasSelectors = true;
      selectorRows.add(Sql.row(String.join(" ", dkimSelectors), domain.toString()));
    }
  }

  private void flush() {
    if (chunk.isEmpty()) {
      return;
    }
    String names = Sql.array(chunk);
    chunk.clear();
    fingerprint.putBytes(names.getBytes(US_ASCII));
    scratch
        .database()
        .run(
            handle -> {
              handle.execute(
                  "INSERT INTO added SELECT value, ? FROM json_each(?)",
                  pendingAreAddresses,
                  names);
              // The bound keeps a list that repeats one domain from growing its row without end.
              Sql.forEachRow(
                  handle,
                  """
                  INSERT INTO named (selectors, domain) VALUES (?1, ?2)
                  ON CONFLICT (domain) DO UPDATE SET selectors = selectors || ' ' || ?1
                  WHERE length(selectors) < 2000 AND instr(' ' || selectors || ' ', ' ' || ?1 || ' ') = 0
                  """,
                  selectorRows);
              selectorRows.clear();
            });
  }

  /** Ends the adding, and returns what tells this list from any other. */
  public String seal() {
    flush();
    size = scratch.database().write(Spool::dropRepeats);
    return fingerprint.hash().toString();
  }

  private static long dropRepeats(Handle handle) {
    var _ = handle.select("PRAGMA threads = 2").mapTo(Integer.class).one(); // for the sort
    long distinct =
        handle.execute(
            "INSERT INTO sorted SELECT domain, MIN(from_address), MIN(rowid) FROM added GROUP BY"
                + " domain");
    if (distinct
        < handle.select("SELECT COALESCE(MAX(rowid), 0) FROM added").mapTo(Long.class).one()) {
      handle.execute("DELETE FROM added");
      handle.execute("INSERT INTO added SELECT domain, from_address FROM sorted ORDER BY place");
    }
    return distinct;
  }

  /** Of the sealed list. */
  public long size() {
    return size;
  }

  /** Up to {@code count} items in the order of their first rows, after the first {@code offset}. */
  public List<Item> read(long offset, int count) {
    return items("added", "item.rowid > ? ORDER BY item.rowid LIMIT ?", offset, count);
  }

  /** Gives the head of the list in its order, then the rest by name, which indexes take fastest. */
  void forEachChunk(int most, Consumer<List<Item>> action) {
    Lists.partition(items("sorted", "place <= ? ORDER BY place", HEAD), most).forEach(action);
    CompletableFuture<List<Item>> next = readSorted(0, most);
    for (long offset = 0; offset < size; offset += most) {
      List<Item> items = next.join();
      next = readSorted(offset + most, most); // while the store is busy with these
      if (!items.isEmpty()) {
        action.accept(items);
      }
    }
  }

  private CompletableFuture<List<Item>> readSorted(long offset, int count) {
    String range = "item.rowid > ? AND item.rowid <= ? AND place > ?";
    return CompletableFuture.supplyAsync(
        () -> items("sorted", range, offset, offset + count, HEAD), Thread::startVirtualThread);
  }

  private List<Item> items(String table, String condition, Object... parameters) {
    return scratch
        .database()
        .read(
            handle ->
                handle
                    .select(
                        "SELECT domain, from_address, selectors FROM "
                            + table
                            + " AS item LEFT JOIN named USING (domain) WHERE "
                            + condition,
                        parameters)
                    .map(
                        (row, _) ->
                            new Item(
                                DomainName.of(row.getString(1)),
                                row.getBoolean(2),
                                ListedSelectors.split(row.getString(3))))
                    .list());
  }

  /** The DKIM selectors that the sealed list gives for a domain. From any thread. */
  public List<String> selectorsOf(DomainName domain) {
    if (!hasSelectors) {
      return List.of();
    }
    return ListedSelectors.split(
        scratch
            .database()
            .read(
                handle ->
                    handle
                        .select("SELECT selectors FROM named WHERE domain = ?", domain.toString())
                        .mapTo(String.class)
                        .findOne())
            .orElse(null));
  }

  /** The store that the spool lies in, for whatever else lasts only as long as it does. */
  public Store scratch() {
    return scratch;
  }

  @Override
  public void close() {
    scratch.close();
  }
}
