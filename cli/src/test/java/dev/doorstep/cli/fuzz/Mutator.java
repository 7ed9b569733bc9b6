package dev.doorstep.cli.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.primitives.Bytes;
import java.util.Arrays;
import java.util.List;
import java.util.Random;

/** Spoils seeds. The same random numbers give the same inputs. */
final class Mutator {
  /** The most that a DNS message holds, and enough to show time that grows with the square. */
  private static final int MAX_BYTES = 65_535;

  private static final List<String> AWKWARD =
      Splitter.on('|')
          .splitToList(
              "\0|\t|\r"
                  + "|\n"
                  + "| |\"|'|\\|\\0|\\256|(|)|[|]|{|}|<|>|;|,|:|=|.|..|-|_|*|@|$|%|%{|%00|/|#|&|"
                  + "0|-1|64|256|65536|2147483647|4294967296|9223372036854775807|99999999999999999999|"
                  + "1e999999999|null|xn--|\u0130|\u00df|\u0663|\u3002|\u0085|\u2028|\u202e|\ufeff|😀");

  private final List<byte[]> seeds;
  private final Random random;

  Mutator(List<byte[]> seeds, Random random) {
    this.seeds = seeds;
    this.random = random;
  }

  byte[] next() {
    byte[] input = oneOf(seeds);
    do {
      input = mutate(input);
    } while (random.nextInt(5) < 3);
    return input;
  }

  private byte[] mutate(byte[] input) {
    int from = random.nextInt(input.length + 1);
    int to = Math.min(input.length, from + length());
    byte[] part = Arrays.copyOfRange(input, from, to);
    return switch (random.nextInt(16)) {
      case 0, 1 -> replace(input, from, to, new byte[0]);
      case 2 -> Arrays.copyOf(input, from);
      case 3, 4 -> replace(input, from, Math.min(to, from + 1), anyByte());
      case 5, 6 -> replace(input, from, to, withBitFlipped(part));
      case 7, 8 -> replace(input, from, from, awkward());
      case 9, 10 -> replace(input, from, to, awkward());
      case 11, 12 -> replace(input, from, from, partOfSeed());
      case 13 -> replace(input, from, to, partOfSeed());
      default -> replace(input, from, from, repeated(random.nextBoolean() ? part : awkward()));
    };
  }

  /** From 1 to 128, and mostly short. */
  private int length() {
    return 1 + random.nextInt(1 << random.nextInt(8));
  }

  private byte[] anyByte() {
    return new byte[] {(byte) random.nextInt()};
  }

  private byte[] withBitFlipped(byte[] part) {
    if (part.length > 0) {
      part[0] ^= (byte) (1 << random.nextInt(Byte.SIZE));
    }
    return part;
  }

  private byte[] awkward() {
    return oneOf(AWKWARD).getBytes(UTF_8);
  }

  private byte[] partOfSeed() {
    byte[] seed = oneOf(seeds);
    int from = random.nextInt(seed.length + 1);
    return Arrays.copyOfRange(seed, from, Math.min(seed.length, from + length()));
  }

  /** Long runs find recursion and backtracking. They are rare, as each takes the time of many. */
  private byte[] repeated(byte[] part) {
    int times = random.nextInt(16) == 0 ? random.nextInt(MAX_BYTES) : length();
    byte[] run = new byte[Math.min(part.length * times, MAX_BYTES / 2)];
    for (int i = 0; i < run.length; i++) {
      run[i] = part[i % part.length];
    }
    return run;
  }

  private static byte[] replace(byte[] input, int from, int to, byte[] with) {
    byte[] changed =
        Bytes.concat(Arrays.copyOf(input, from), with, Arrays.copyOfRange(input, to, input.length));
    return changed.length > MAX_BYTES ? Arrays.copyOf(changed, MAX_BYTES) : changed;
  }

  private <T> T oneOf(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
