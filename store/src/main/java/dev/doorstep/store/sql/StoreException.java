package dev.doorstep.store.sql;

import dev.doorstep.fault.OutageException;
import org.jspecify.annotations.Nullable;

/** The store cannot be opened, read or written. What was committed before is intact. */
public final class StoreException extends OutageException {
  private static final long serialVersionUID = 1;

  public StoreException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }

  static StoreException cannotUse(Object store, String why, Throwable cause) {
    return new StoreException("cannot use the store " + store + ": " + why, cause);
  }
}
