package dev.doorstep.store.sql;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import dev.doorstep.policy.Time;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Function;
import org.flywaydb.core.api.FlywayException;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.JdbiException;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteDataSource;
import org.sqlite.SQLiteException;

/** One SQLite database: a single writer, whose page cache stays warm, and a pool of readers. */
final class SqliteDatabase extends Database {
  private static final int READERS = 4;
  private static final Duration WAIT_FOR_READER = Duration.ofSeconds(30);
  private static final int WRITER_CACHE_KIB = 32 << 10;
  private static final int BUSY_TIMEOUT_MILLIS = 60_000;
  private static final int CHECKPOINT_TIMEOUT_MILLIS = 5_000;

  private final String name;
  private final Handle writer;
  private final ReentrantLock writing = new ReentrantLock(true);
  private final @Nullable HikariDataSource pool;
  private final @Nullable Jdbi readers;

  /** Reads queue here, since the pool spins while it hands a connection to a virtual thread. */
  private final Semaphore freeReaders = new Semaphore(READERS, true);

  private SqliteDatabase(String name, Handle writer, @Nullable HikariDataSource pool) {
    this.name = name;
    this.writer = writer;
    this.pool = pool;
    this.readers = pool == null ? null : Dialect.SQLITE.teach(Jdbi.create(pool));
  }

  static Database connect(Location.Sqlite location) {
    Path file = location.file();
    SQLiteConfig config = config();
    // In WAL mode, NORMAL loses no commit to a killed process, and only the last to a power cut.
    config.setSynchronous(SQLiteConfig.SynchronousMode.NORMAL);
    SQLiteDataSource source = new SQLiteDataSource(config);
    source.setUrl("jdbc:sqlite:" + file.toAbsolutePath().toUri());
    Handle writer = null;
    try {
      Files.createDirectories(requireNonNull(file.toAbsolutePath().getParent()));
      if (!Migrations.isUpToDate(source, location)) {
        migrate(source, file);
      }
      writer = Dialect.SQLITE.teach(Jdbi.create(source)).open();
      writer.select("PRAGMA journal_mode = WAL").mapTo(String.class).one(); // as a backup is not
      // Always, or page splits would leave copies of rows that are erased later.
      writer.select("PRAGMA secure_delete = ON").mapTo(Integer.class).one();
      writer.execute("PRAGMA cache_size = -" + WRITER_CACHE_KIB);
      writer.select("PRAGMA wal_autocheckpoint = 16000").mapTo(Integer.class).one();
      HikariConfig pool = new HikariConfig();
      pool.setDataSource(source);
      pool.setMaximumPoolSize(READERS);
      pool.setMinimumIdle(0);
      pool.setInitializationFailTimeout(-1);
      return new SqliteDatabase(file.toString(), writer, new HikariDataSource(pool));
    } catch (IOException | JdbiException e) {
      if (writer != null) {
        writer.close();
      }
      throw failure(file.toString(), e);
    }
  }

  /** Flyway takes no lock on SQLite, and two processes may well start on a new store together. */
  private static synchronized void migrate(SQLiteDataSource source, Path file) throws IOException {
    Path lockFile = Path.of(file + "-lock");
    try (FileChannel channel =
            FileChannel.open(lockFile, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        var _ = channel.lock(0, 1, false)) {
      try (Handle handle = Jdbi.open(source)) { // the file remembers it
        handle.select("PRAGMA journal_mode = WAL").mapTo(String.class).one();
      }
      Migrations.apply(source, Dialect.SQLITE);
    } catch (FlywayException e) {
      throw failure(file.toString(), e);
    }
  }

  static Database temporary() {
    SQLiteConfig config = config();
    config.setJournalMode(SQLiteConfig.JournalMode.MEMORY);
    config.setCacheSize(-WRITER_CACHE_KIB / 4);
    SQLiteDataSource source = new SQLiteDataSource(config);
    source.setUrl("jdbc:sqlite:file:");
    try {
      Handle handle = Dialect.SQLITE.teach(Jdbi.create(source)).open();
      Migrations.applyUnrecorded(handle);
      return new SqliteDatabase("in the temporary folder", handle, null);
    } catch (IOException | SQLException | JdbiException e) {
      throw failure("in the temporary folder", e);
    }
  }

  private static SQLiteConfig config() {
    SQLiteConfig config = new SQLiteConfig();
    config.setBusyTimeout(BUSY_TIMEOUT_MILLIS);
    config.setTransactionMode(SQLiteConfig.TransactionMode.IMMEDIATE);
    config.setGetGeneratedKeys(false);
    return config;
  }

  @Override
  public Dialect dialect() {
    return Dialect.SQLITE;
  }

  @Override
  public Time time() {
    return Time.SYSTEM;
  }

  @Override
  public <T> T read(Function<Handle, T> query) {
    if (readers == null || writing.isHeldByCurrentThread()) {
      return onWriter(query);
    }
    boolean outermost = readers.getHandleScope().get() == null; // an inner read shares its handle
    if (outermost && !Uninterruptibles.tryAcquireUninterruptibly(freeReaders, WAIT_FOR_READER)) {
      throw failure(name, new TimeoutException("too many reads are waiting"));
    }
    try {
      return readers.withHandle(query::apply);
    } catch (JdbiException e) {
      throw failure(name, e);
    } finally {
      if (outermost) {
        freeReaders.release();
      }
    }
  }

  @Override
  public void readSnapshot(Consumer<Handle> queries) {
    var _ =
        read(
            handle -> {
              handle.execute(
                  "SAVEPOINT snapshot"); // BEGIN, as the driver spells it, would take the write
              // lock
              try {
                return returningTrue(queries).apply(handle);
              } finally {
                handle.execute("RELEASE snapshot");
              }
            });
  }

  @Override
  public <T> T write(Company company, Function<Handle, T> transaction) {
    return onWriter(handle -> handle.inTransaction(transaction::apply));
  }

  @Override
  public void backUpTo(Path file) {
    var _ = read(handle -> handle.execute("VACUUM INTO ?", file.toAbsolutePath().toString()));
  }

  @Override
  public long bytes() {
    return read(
        handle ->
            handle
                .select("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
                .mapTo(Long.class)
                .one());
  }

  @Override
  public void erase(Consumer<Handle> transaction) {
    var _ =
        onWriter(
            handle -> {
              run(transaction);
              emptyLog(handle);
              return true;
            });
  }

  /**
   * The checkpoint holds the write lock while it waits for readers. It gives up on a long one, such
   * as an export, before the writers of other processes give up on it.
   */
  private static void emptyLog(Handle handle) {
    setBusyTimeout(handle, CHECKPOINT_TIMEOUT_MILLIS);
    try {
      handle.select("PRAGMA wal_checkpoint(TRUNCATE)").mapTo(Integer.class).one();
    } finally {
      setBusyTimeout(handle, BUSY_TIMEOUT_MILLIS);
    }
  }

  private static void setBusyTimeout(Handle handle, int millis) {
    handle.select("PRAGMA busy_timeout = " + millis).mapTo(Integer.class).one();
  }

  private <T> T onWriter(Function<Handle, T> work) {
    writing.lock();
    try {
      return work.apply(writer);
    } catch (JdbiException e) {
      throw failure(name, e);
    } finally {
      writing.unlock();
    }
  }

  private static StoreException failure(String name, Exception e) {
    Throwable root = Throwables.getRootCause(e);
    String why = requireNonNullElse(root.getMessage(), root.toString());
    if (root instanceof SQLiteException sqlite) {
      why =
          switch (org.sqlite.SQLiteErrorCode.getErrorCode(sqlite.getResultCode().code & 0xff)) {
            case SQLITE_FULL -> "the disk is full";
            case SQLITE_NOTADB -> "the file is not a database";
            case SQLITE_CORRUPT -> "the file is damaged; restore a backup";
            case SQLITE_BUSY -> "another program has held it locked for a minute";
            case SQLITE_CANTOPEN, SQLITE_READONLY -> "the file or its folder cannot be written";
            default -> why;
          };
    } else if (root instanceof FileSystemException) {
      why = "the file or its folder cannot be written";
    }
    return StoreException.cannotUse(name, why, e);
  }

  @Override
  public void close() {
    if (pool != null) {
      pool.close();
    }
    var _ = onWriter(returningTrue(Handle::close));
  }
}
