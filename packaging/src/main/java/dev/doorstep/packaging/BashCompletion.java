package dev.doorstep.packaging;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import picocli.CommandLine.Model.OptionSpec;

/** The completion script for bash: a fixed function, and a table of what to offer where. */
final class BashCompletion {
  private BashCompletion() {}

  static String of(Usage doorstep) throws IOException {
    StringJoiner table = new StringJoiner("\n");
    for (Usage command : doorstep.andAllBelow()) {
      String name = command.name(" ");
      List<String> options = command.options().stream().map(OptionSpec::longestName).toList();
      table.add(row(name, arguments(command)));
      table.add(row(name + " -", new Offer(options, false)));
      for (OptionSpec option : command.options()) {
        if (Usage.takesValue(option)) {
          table.add(row(name + " " + option.longestName(), Offer.of(option)));
        }
      }
    }
    return Templates.read("doorstep.bash").replace("@OFFERS@", table.toString());
  }

  private static Offer arguments(Usage command) {
    List<Offer> offers = command.spec().positionalParameters().stream().map(Offer::of).toList();
    List<String> words = new ArrayList<>(command.spec().subcommands().keySet());
    offers.forEach(offer -> words.addAll(offer.words()));
    return new Offer(words, offers.stream().anyMatch(Offer::files));
  }

  private static String row(String after, Offer offer) {
    return "    '%s') words='%s' files=%s ;;"
        .formatted(after, String.join(" ", offer.words()), offer.files() ? "yes" : "''");
  }
}
