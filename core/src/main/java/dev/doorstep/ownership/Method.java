package dev.doorstep.ownership;

import dev.doorstep.check.Words;
import java.util.List;

/** A way to show a token. */
public enum Method {
  /** A meta element in the head of the home page. */
  META,
  /** A line in a file on the website. */
  FILE,
  /** A TXT record. */
  DNS;

  /**
   * Reads a method's name, in any letter case.
   *
   * @throws IllegalArgumentException if it names none
   */
  public static Method parse(String name) {
    return Words.oneOf("method", name, List.of(values()));
  }
}
