package dev.doorstep.packaging;

import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** A command as its user sees it. */
record Usage(CommandSpec spec) {
  /** The words that run it, such as {@code doorstep}, {@code token} and {@code create}, joined. */
  String name(String separator) {
    return spec.qualifiedName(separator);
  }

  List<String> description() {
    return List.of(spec.usageMessage().description());
  }

  /** The first sentence, without its full stop. */
  String summary() {
    return firstSentence(description().getFirst());
  }

  static String summary(ArgSpec argument) {
    return firstSentence(String.join(" ", argument.description()));
  }

  private static String firstSentence(String text) {
    return text.replaceFirst("\\.( .*)?$", "");
  }

  List<OptionSpec> options() {
    return spec.options().stream().filter(option -> !option.hidden()).toList();
  }

  static boolean takesValue(OptionSpec option) {
    return option.arity().max() > 0;
  }

  List<Usage> subcommands() {
    return spec.subcommands().values().stream()
        .map(line -> new Usage(line.getCommandSpec()))
        .toList();
  }

  List<Usage> andAllBelow() {
    return Stream.concat(
            Stream.of(this), subcommands().stream().flatMap(sub -> sub.andAllBelow().stream()))
        .toList();
  }
}
