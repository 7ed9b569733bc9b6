package dev.doorstep.cli.fuzz;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Feeds the parsers mutated input, on one thread and with no socket. See docs/architecture.md.
 *
 * <p>Arguments: seconds for each parser, a random seed, a working directory, and optionally the
 * names of parsers. Files in the directory's {@code seeds/PARSER} are further seeds. Each fault's
 * input is saved there too.
 */
public final class Fuzz {
  private static final Duration SLOW = Duration.ofMillis(500);
  private static final long GREEDY_BYTES = 256L << 20;
  private static final Duration HUNG = Duration.ofMinutes(2);

  private final Path directory;
  private int faults;
  private volatile byte[] current = new byte[0];

  private Fuzz(Path directory) {
    this.directory = directory;
  }

  public static void main(String[] args) throws IOException {
    Duration each = Duration.ofSeconds(Long.parseLong(args[0]));
    long seed = Long.parseLong(args[1]);
    Fuzz fuzz = new Fuzz(Files.createDirectories(Path.of(args[2])));
    List<String> chosen = List.of(args).subList(3, args.length);
    for (Parser parser : new Parsers(fuzz.directory).all()) {
      if (chosen.isEmpty() || chosen.contains(parser.name())) {
        Mutator mutator = new Mutator(fuzz.seedsOf(parser), new Random(seed));
        Thread watch = Thread.ofPlatform().daemon().start(() -> fuzz.watch(parser, each));
        fuzz.feed(parser, mutator, each);
        watch.interrupt();
      }
    }
    System.exit(fuzz.faults == 0 ? 0 : 1);
  }

  private List<byte[]> seedsOf(Parser parser) throws IOException {
    List<byte[]> seeds = new ArrayList<>(parser.seeds());
    Path further = directory.resolve("seeds").resolve(parser.name());
    if (Files.isDirectory(further)) {
      try (Stream<Path> files = Files.list(further)) {
        for (Path file : files.sorted().toList()) {
          seeds.add(Files.readAllBytes(file));
        }
      }
    }
    return seeds;
  }

  private void feed(Parser parser, Mutator mutator, Duration length) throws IOException {
    Set<String> known = new HashSet<>();
    long inputs = 0;
    long refused = 0;
    for (long end = System.nanoTime() + length.toNanos(); end - System.nanoTime() > 0; inputs++) {
      current = mutator.next();
      Trial trial = Trial.of(parser, current);
      refused += trial.refused() ? 1 : 0;
      // A second try tells a costly input from the first one to load a table.
      Optional<String> fault =
          trial.crash().or(() -> excess(trial).flatMap(_ -> excess(Trial.of(parser, current))));
      if (fault.isPresent() && known.add(fault.get())) {
        save(parser, fault.get());
      }
    }
    System.out.printf(
        "%-16s %,10d inputs %,10d refused %3d faults%n",
        parser.name(), inputs, refused, known.size());
  }

  private static Optional<String> excess(Trial trial) {
    if (trial.time().compareTo(SLOW) > 0) {
      return Optional.of("slow");
    }
    return trial.allocatedBytes() > GREEDY_BYTES ? Optional.of("greedy") : Optional.empty();
  }

  /** A parser that hangs cannot be stopped, so the run ends with it. */
  private void watch(Parser parser, Duration length) {
    try {
      Thread.sleep(length.plus(HUNG));
      save(parser, "hung");
      System.exit(1);
    } catch (InterruptedException _) {
      // It finished.
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private synchronized void save(Parser parser, String fault) throws IOException {
    Path file = Files.write(directory.resolve(parser.name() + "-" + ++faults), current);
    System.out.println(file + ": " + fault);
  }
}
