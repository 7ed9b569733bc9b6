package dev.doorstep.name;

/**
 * Text that names no domain. The message gives the cause, and never the local part of an address.
 */
public final class InvalidNameException extends IllegalArgumentException {
  private static final long serialVersionUID = 1;

  public InvalidNameException(String cause) {
    super(cause);
  }
}
