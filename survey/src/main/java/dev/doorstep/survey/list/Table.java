package dev.doorstep.survey.list;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableMultiset;
import com.google.common.collect.Multiset;
import dev.doorstep.dkim.Selector;
import dev.doorstep.survey.list.Cells.Fault;
import dev.doorstep.survey.list.Cells.Found;
import dev.doorstep.survey.list.Lines.Line;
import dev.doorstep.survey.list.ListReader.Sink;
import java.io.IOException;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Reads a table by the layout of its first rows. A plain list is a table of one column. */
final class Table {
  private static final Splitter SELECTORS =
      Splitter.on(CharMatcher.anyOf(",;|").or(CharMatcher.whitespace())).omitEmptyStrings();
  private static final Set<String> NO_SELECTOR = Set.of("-", "n/a", "?");

  private final Separator separator;
  private final Row header;
  private final long firstDomainLine;
  private final int width;
  private final int domainColumn;
  private final List<Integer> selectorColumns;
  private final Sink sink;

  static void read(Lines lines, List<Line> sample, ListOptions options, Sink sink)
      throws IOException {
    Table table = new Table(sample, options, sink);
    Rows rows = new Rows(lines, table.separator);
    for (Row row; (row = rows.next()) != null; ) {
      table.read(row);
    }
  }

  private Table(List<Line> sample, ListOptions options, Sink sink) throws IOException {
    String column = options.column() == null ? null : options.column().strip();
    this.sink = sink;
    separator = SeparatorChoice.of(sample, column);
    List<Row> rows = Rows.of(sample, separator);
    header = Header.find(rows, column);
    List<Row> data = rows.stream().filter(row -> row.line() > header.line()).toList();
    firstDomainLine = data.stream().filter(Row::holdsDomain).mapToLong(Row::line).min().orElse(0);
    width = Math.max(header.width(), usualWidth(data));
    domainColumn =
        column == null
            ? DomainColumn.detect(header, data)
            : DomainColumn.named(
                column, header, data.stream().mapToInt(Row::width).reduce(width, Math::max));
    selectorColumns =
        IntStream.range(0, header.width())
            .filter(i -> i != domainColumn && Heading.of(header.cell(i)) == Heading.DKIM_SELECTORS)
            .boxed()
            .toList();
  }

  private static int usualWidth(List<Row> data) {
    Multiset<Integer> widths =
        ImmutableMultiset.copyOf(data.stream().filter(Row::holdsDomain).map(Row::width).iterator());
    return widths.elementSet().stream().max(Comparator.comparingInt(widths::count)).orElse(1);
  }

  private void read(Row row) {
    if (row.fault() != null) {
      sink.badLine(row.line(), row.fault());
    } else if (row.line() < header.line()) {
      if (Cells.isDomain(row.cell(domainColumn))) {
        sink.badLine(row.line(), "it stands above the header in line " + header.line());
      }
    } else if (!row.cells().equals(header.cells())) { // joined files repeat their header
      readData(row);
    }
  }

  private void readData(Row row) {
    String cell = row.cell(domainColumn);
    if (cell.isEmpty()) {
      if (!isTitle(row)) {
        sink.badLine(row.line(), "column " + (domainColumn + 1) + " is empty");
      }
    } else if (mayBeShifted(row)) {
      sink.badLine(
          row.line(),
          "it has %s cells where the table has %s; put quotes around a cell that holds the separator"
              .formatted(row.width(), width));
    } else {
      switch (Cells.read(cell)) {
        case Found found ->
            sink.entry(new ListEntry(found.domain(), found.fromEmailAddress(), selectors(row)));
        case Fault fault -> sink.badLine(row.line(), fault.cause());
      }
    }
  }

  /** Where no header marks the end of the titles, the first domain does. */
  private boolean isTitle(Row row) {
    return header.equals(Header.NONE) && row.line() < firstDomainLine && row.filledCells() == 1;
  }

  /**
   * An unquoted "Acme, Inc." moves a neighbour into the domain's place, and so does an empty cell
   * between spaces. Such a row counts only if that place holds its one domain, and not an address.
   */
  private boolean mayBeShifted(Row row) {
    boolean misfit = separator.isMark() ? row.width() > width : row.width() != width;
    if (!misfit || domainColumn == 0) {
      return false;
    }
    String cell = row.cell(domainColumn);
    return cell.contains("@")
        || !Cells.isDomain(cell)
        || row.cells().stream().skip(domainColumn + 1L).anyMatch(Cells::isDomain);
  }

  private List<String> selectors(Row row) {
    if (selectorColumns.isEmpty()) {
      return List.of();
    }
    Set<String> selectors = new LinkedHashSet<>();
    boolean misfit = false;
    for (int column : selectorColumns) {
      for (String word : SELECTORS.split(Separator.NONE.withoutComment(row.cell(column)))) {
        Optional<String> selector = Selector.read(word);
        selector.ifPresent(selectors::add);
        misfit |= selector.isEmpty() && !NO_SELECTOR.contains(Ascii.toLowerCase(word));
      }
    }
    selectors.removeAll(NO_SELECTOR);
    if (misfit) {
      sink.badLine(row.line(), "a DKIM selector is not a DNS name; the domain is read without it");
    }
    if (selectors.size() > Selector.MAX_PER_DOMAIN) {
      sink.badLine(
          row.line(), "only the first " + Selector.MAX_PER_DOMAIN + " DKIM selectors are read");
    }
    return selectors.stream().limit(Selector.MAX_PER_DOMAIN).toList();
  }
}
