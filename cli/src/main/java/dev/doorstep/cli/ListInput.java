package dev.doorstep.cli;

import dev.doorstep.store.Spool;
import dev.doorstep.survey.list.ListEntry;
import dev.doorstep.survey.list.ListOptions;
import dev.doorstep.survey.list.ListReader;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The list that a command reads. */
final class ListInput {
  private static final int BAD_LINES_SHOWN = 100;

  @Parameters(
      paramLabel = "FILE",
      description =
          "A file of domains: one a line, a CSV export or a zone file, also gzipped or zipped. - is"
              + " standard input.")
  private String list = "";

  @Option(
      names = "--column",
      paramLabel = "NAME|NUMBER",
      description = "The column that holds the domains, where that is ambiguous.")
  private @Nullable String column;

  private long badLines;

  Optional<Path> file() {
    return list.equals("-") ? Optional.empty() : Optional.of(Path.of(list));
  }

  /** Reads the whole list into the spool, telling of each bad line, and returns its fingerprint. */
  String readInto(Spool spool, Console console) {
    String name = file().map(Path::toString).orElse("standard input");
    ListReader.Sink sink =
        new ListReader.Sink() {
          @Override
          public void entry(ListEntry entry) {
            spool.add(entry.domain(), entry.fromEmailAddress(), entry.dkimSelectors());
          }

          @Override
          public void badLine(long line, String cause) {
            if (++badLines <= BAD_LINES_SHOWN) {
              console.say(name + ", line " + line + ": " + cause);
            }
          }
        };
    ListOptions options = new ListOptions(column);
    file()
        .ifPresentOrElse(
            file -> ListReader.read(file, options, sink),
            () -> ListReader.read(console.in(), options, sink));
    if (badLines > BAD_LINES_SHOWN) {
      console.say(
          String.format(
              Locale.ROOT, "%s has %,d more bad lines", name, badLines - BAD_LINES_SHOWN));
    }
    return spool.seal();
  }
}
