package dev.doorstep.cli.fuzz;

import java.io.IOException;
import java.util.List;
import java.util.function.Predicate;

/**
 * One reader of input, with sound inputs for it.
 *
 * @param refusal whether an exception is its documented way to refuse an input
 */
record Parser(String name, List<byte[]> seeds, Reading reading, Predicate<Throwable> refusal) {
  interface Reading {
    void read(byte[] input) throws IOException;
  }

  /** A parser that must never throw. */
  Parser(String name, Reading reading) {
    this(name, Seeds.of(name), reading, _ -> false);
  }

  /** A subclass is no refusal: a NumberFormatException was not worded for a user. */
  Parser refusingWith(List<Class<? extends RuntimeException>> types) {
    return new Parser(name, seeds, reading, thrown -> types.contains(thrown.getClass()));
  }
}
