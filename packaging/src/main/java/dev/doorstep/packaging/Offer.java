package dev.doorstep.packaging;

import com.google.common.base.Splitter;
import dev.doorstep.Profiles;
import dev.doorstep.report.Checks;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import picocli.CommandLine.Model.ArgSpec;

/**
 * What a shell offers for a value. It is read from the label in the help, which says more than the
 * Java type that picocli's own generator goes by: {@code error|warning}, {@code FILE}.
 */
record Offer(List<String> words, boolean files) {
  private static final Set<String> FILE_LABELS = Set.of("FILE", "PEM", "STORE");

  static Offer of(ArgSpec argument) {
    List<String> choices = Splitter.on('|').splitToList(argument.paramLabel());
    List<String> words =
        switch (argument.paramLabel()) {
          case "NAME|FILE" -> Profiles.builtIn();
          case "SECTION" -> List.copyOf(Checks.STANDARD.names());
          default -> choices.stream().filter(choice -> choice.matches("[a-z-]+")).toList();
        };
    return new Offer(words, !Collections.disjoint(choices, FILE_LABELS));
  }
}
