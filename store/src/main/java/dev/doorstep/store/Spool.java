package dev.doorstep.store;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import dev.doorstep.name.DomainName;
import dev.doorstep.policy.Time;
import dev.doorstep.store.sql.Sql;
import java.util.ArrayList;
import java.util.List;

/** A list's distinct domains in their first order, on disk, so that its length costs no memory. */
public final class Spool implements AutoCloseable {
  private static final int CHUNK = 5000;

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
            handle ->
                handle.execute(
                    "CREATE TABLE spool (domain TEXT NOT NULL UNIQUE, from_address BOOLEAN NOT"
                        + " NULL, selectors TEXT)"));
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
    size =
        scratch
            .database()
            .write(
                handle -> {
                  handle.execute(
                      """
                      INSERT INTO spool (domain, from_address) SELECT value, ? FROM json_each(?) WHERE true
                      ON CONFLICT (domain) DO UPDATE SET from_address = false WHERE from_address AND NOT excluded.from_address
                      """,
                      pendingAreAddresses,
                      names);
                  // The bound keeps a list that repeats one domain from growing its row without
                  // end.
                  Sql.forEachRow(
                      handle,
"""
UPDATE spool SET selectors = COALESCE(selectors || ' ', '') || ?1 WHERE domain = ?2
AND (selectors IS NULL OR (length(selectors) < 2000 AND instr(' ' || selectors || ' ', ' ' || ?1 || ' ') = 0))
""",
                      selectorRows);
                  selectorRows.clear();
                  return handle.select("SELECT MAX(rowid) FROM spool").mapTo(Long.class).one();
                });
  }

  /** Ends the adding, and returns what tells this list from any other. */
  public String seal() {
    flush();
    return fingerprint.hash().toString();
  }

  public long size() {
    return size;
  }

  /** Up to {@code count} items, after the first {@code offset}. */
  public List<Item> read(long offset, int count) {
    return scratch
        .database()
        .read(
            handle ->
                handle
                    .select(
                        "SELECT domain, from_address, selectors FROM spool WHERE rowid > ? ORDER BY"
                            + " rowid LIMIT ?",
                        offset,
                        count)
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
                        .select("SELECT selectors FROM spool WHERE domain = ?", domain.toString())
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
