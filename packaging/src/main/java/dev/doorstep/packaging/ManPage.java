package dev.doorstep.packaging;

import static java.util.stream.Collectors.joining;

import dev.doorstep.policy.Identity;
import java.io.IOException;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** A command's page, in the macros of man(7). */
final class ManPage {
  private ManPage() {}

  static String of(Usage command, LocalDate date) throws IOException {
    return """
    .TH %s 1 %s "Doorstep %s" "Doorstep Manual"
    .nh
    .ad l
    .SH NAME
    %s \\- %s
    .SH SYNOPSIS
    %s
    .SH DESCRIPTION
    %s
    """
            .formatted(
                command.name("-").toUpperCase(Locale.ROOT),
                date,
                Identity.VERSION,
                escape(command.name("-")),
                escape(command.summary()),
                synopsis(command),
                command.description().stream().map(ManPage::text).collect(joining("\n.PP\n")))
        + section("COMMANDS", command.subcommands(), sub -> item(link(sub), sub.summary() + "."))
        + section(
            "ARGUMENTS", command.spec().positionalParameters(), each -> item(label(each), each))
        + section("OPTIONS", command.options(), option -> item(spelling(option), option))
        + (command.spec().parent() == null
            ? Templates.read("doorstep.roff")
            : ".SH SEE ALSO\n" + link(new Usage(command.spec().parent())) + "\n");
  }

  private static String synopsis(Usage command) {
    return Stream.of(
            Stream.of(bold(command.name(" "))),
            command.options().stream().filter(OptionSpec::required).map(ManPage::spelling),
            Stream.of(command.subcommands().isEmpty() ? "[\\fIOPTIONS\\fR]" : "\\fICOMMAND\\fR"),
            command.spec().positionalParameters().stream().map(ManPage::occurrence))
        .flatMap(words -> words)
        .collect(joining(" "));
  }

  private static String occurrence(PositionalParamSpec parameter) {
    String once = label(parameter) + (parameter.isMultiValue() ? "..." : "");
    return parameter.arity().min() == 0 ? "[" + once + "]" : once;
  }

  private static String spelling(OptionSpec option) {
    String names = Stream.of(option.names()).map(ManPage::bold).collect(joining(", "));
    return Usage.takesValue(option) ? names + " " + label(option) : names;
  }

  private static <T> String section(String title, List<T> items, Function<T, String> item) {
    return items.isEmpty()
        ? ""
        : items.stream().map(item).collect(joining("", ".SH " + title + "\n", ""));
  }

  private static String item(String term, ArgSpec argument) {
    return item(term, String.join(" ", argument.description()));
  }

  private static String item(String term, String meaning) {
    return ".TP\n" + term + "\n" + text(meaning) + "\n";
  }

  private static String link(Usage command) {
    return bold(command.name("-")) + "(1)";
  }

  private static String label(ArgSpec argument) {
    return "\\fI" + escape(argument.paramLabel()) + "\\fR";
  }

  private static String bold(String word) {
    return "\\fB" + escape(word) + "\\fR";
  }

  /** A line that began with a dot would be taken for a macro. */
  private static String text(String line) {
    return (line.startsWith(".") ? "\\&" : "") + escape(line);
  }

  /** Keeps hyphens and quotes as they are typed, and the page in ASCII. */
  private static String escape(String text) {
    return text.codePoints()
        .mapToObj(
            c ->
                switch (c) {
                  case '\\' -> "\\e";
                  case '-' -> "\\-";
                  case '\'' -> "\\(aq";
                  default -> c < 0x80 ? Character.toString(c) : "\\[u%04X]".formatted(c);
                })
        .collect(joining());
  }
}
