package dev.doorstep.packaging;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** The completion script for zsh: a function for each command, as zshcompsys(1) describes them. */
final class ZshCompletion {
  private ZshCompletion() {}

  static String of(Usage doorstep) {
    return doorstep.andAllBelow().stream()
        .map(ZshCompletion::function)
        .collect(
            joining(
                "\n",
                "#compdef doorstep\n# Generated from its commands.\n\n",
                "\n_doorstep \"$@\"\n"));
  }

  private static String function(Usage command) {
    List<String> specs = new ArrayList<>();
    command.options().forEach(option -> specs.add(option(option)));
    if (command.subcommands().isEmpty()) {
      command.spec().positionalParameters().forEach(parameter -> specs.add(parameter(parameter)));
      return "_%s() {\n  _arguments -S%s\n}\n".formatted(command.name("_"), lines(specs));
    }
    List<String> subcommands =
        command.subcommands().stream().map(sub -> sub.spec().name() + ":" + sub.summary()).toList();
    return """
    _%1$s() {
      local context state state_descr line
      local -A opt_args
      local -a subcommands
      set -A subcommands%2$s
      _arguments '(-): :->command' '(-)*:: :->rest'%3$s && return
      case $state in
        command) _describe command subcommands ;;
        rest) (( $+functions[_%1$s_$words[1]] )) && _%1$s_$words[1] ;;
      esac
    }
    """
        .formatted(command.name("_"), lines(subcommands), lines(specs));
  }

  private static String option(OptionSpec option) {
    String name = (option.isMultiValue() ? "*" : "") + option.longestName();
    String help = "[" + escape(Usage.summary(option)) + "]";
    return Usage.takesValue(option) ? name + "=" + help + value(option) : name + help;
  }

  private static String parameter(PositionalParamSpec parameter) {
    return (parameter.isMultiValue() ? "*" : "") + value(parameter);
  }

  private static String value(ArgSpec argument) {
    return ":" + escape(argument.paramLabel()) + ":" + action(argument);
  }

  private static String action(ArgSpec argument) {
    Offer offer = Offer.of(argument);
    String words = String.join(" ", offer.words());
    if (offer.words().isEmpty()) {
      return offer.files() ? "_files" : hint(argument);
    }
    if (offer.files()) {
      return "{compadd " + words + "; _files}";
    }
    return argument.splitRegex().equals(",") ? "_sequence compadd - " + words : "(" + words + ")";
  }

  /** A bare message for an argument would keep zsh from completing an option in its place. */
  private static String hint(ArgSpec argument) {
    return argument.isOption() ? " " : " _guard \"^-*\" \"" + argument.paramLabel() + "\"";
  }

  private static String escape(String text) {
    return text.replaceAll("[\\[\\]:\\\\]", "\\\\$0");
  }

  private static String lines(List<String> words) {
    return words.stream()
        .map(word -> " \\\n    '" + word.replace("'", "'\\''") + "'")
        .collect(joining());
  }
}
