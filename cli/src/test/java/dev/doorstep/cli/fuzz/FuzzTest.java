package dev.doorstep.cli.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** A short run of {@link Fuzz}. It counts inputs and not seconds, so it is the same everywhere. */
class FuzzTest {
  private static final int INPUTS = 100;

  @TestFactory
  Stream<DynamicTest> parsersTakeTheirSeedsAndSurviveMutations(@TempDir Path directory) {
    return new Parsers(directory).all().stream().map(p -> dynamicTest(p.name(), () -> feed(p)));
  }

  private static void feed(Parser parser) throws IOException {
    for (byte[] seed : parser.seeds()) {
      parser.reading().read(seed);
    }
    Mutator mutator = new Mutator(parser.seeds(), new Random(1));
    for (int i = 0; i < INPUTS; i++) {
      assertThat(Trial.of(parser, mutator.next()).crash()).as("input %d", i).isEmpty();
    }
  }

  @Test
  @SuppressWarnings("ReturnValueIgnored") // only what it throws matters
  void onlyTheDocumentedExceptionIsARefusal() {
    Parser parser =
        new Parser("duration", in -> Math.divideExact(1, Integer.parseInt(new String(in, UTF_8))))
            .refusingWith(List.of(NumberFormatException.class));

    assertThat(Trial.of(parser, new byte[] {'x'}).crash()).isEmpty();
    assertThat(Trial.of(parser, new byte[] {'0'}).crash().orElseThrow())
        .startsWith("java.lang.ArithmeticException at dev.doorstep.cli.fuzz.FuzzTest");
  }
}
