package dev.doorstep.survey.view;

import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import dev.doorstep.check.Reason;
import dev.doorstep.gate.OptOuts;
import dev.doorstep.name.DomainName;
import dev.doorstep.report.Assessor;
import dev.doorstep.report.Dossier;
import dev.doorstep.store.DomainFinder.Match;
import dev.doorstep.store.DomainFinder.Search;
import dev.doorstep.store.ListBook;
import dev.doorstep.store.Slice;
import dev.doorstep.store.Standing;
import dev.doorstep.store.Store;
import dev.doorstep.store.Tally;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Goes through a list worst first. The roll-ups count each standing, and each is then an ordinary
 * search, so a page of a million domains costs what a page of five hundred does.
 */
final class Triage {
  private final Store store;
  private final Cursors cursors;
  private final ListQuery query;
  private final Slice slice;

  /** Where a page ends: after so many domains of a standing, at this cursor of its search. */
  private record Place(Standing standing, long passed, @Nullable String after) {}

  private record Found(DomainName domain, Place place) {}

  Triage(Store store, Cursors cursors, ListQuery query, Slice slice) {
    this.store = store;
    this.cursors = cursors;
    this.query = query;
    this.slice = slice;
  }

  ListPage page() {
    Map<Standing, Long> counts = counts(store, query.list(), slice);
    Place from =
        query.cursor() == null ? new Place(Standing.BROKEN, 0, null) : open(query.cursor());
    List<Found> found = new ArrayList<>();
    counts.forEach(
        (standing, count) -> {
          boolean wanted = query.only() == null || query.only() == standing;
          if (wanted && count > 0 && standing.compareTo(from.standing) >= 0) {
            Place start = standing == from.standing ? from : new Place(standing, 0, null);
            found.addAll(find(start, count, query.limit() + 1 - found.size()));
          }
        });
    boolean more = found.size() > query.limit();
    List<Found> page = more ? found.subList(0, query.limit()) : found;
    return new ListPage(
        query.list(),
        counts,
        rows(Lists.transform(page, Found::domain)),
        more ? seal(page.getLast().place) : null);
  }

  static Map<Standing, Long> counts(Store store, ListBook.Entry list, Slice slice) {
    Tally tally = store.rollups().now(slice);
    Map<Standing, Long> counts = new EnumMap<>(Standing.class);
    for (Standing standing : Standing.values()) {
      counts.put(standing, standing.countIn(tally));
    }
    // A list's size is brought up to date only when its import ends.
    counts.put(Standing.UNCHECKED, Math.max(0, list.domains() - tally.domains()));
    return counts;
  }

  private List<Found> find(Place from, long count, int room) {
    List<Found> found = new ArrayList<>();
    for (Match match : room == 0 ? List.<Match>of() : matches(from, count, room)) {
      Place place = new Place(from.standing, from.passed + found.size() + 1, match.cursor());
      found.add(new Found(match.domain(), place));
    }
    return found;
  }

  private List<Match> matches(Place from, long count, int room) {
    if (from.standing == Standing.UNCHECKED) {
      int left = Math.clamp(count - from.passed, 0, room);
      return store.newcomers().find(slice.family(), slice.list(), from.after, left);
    }
    Search search = new Search(slice, List.of(from.standing.facet()), null);
    return store.finder().find(search, from.after, room);
  }

  private List<ListRow> rows(List<DomainName> domains) {
    Assessor assessor = new Assessor(query.profile());
    OptOuts optOuts = store.optOuts().optOuts();
    List<ListRow> rows = new ArrayList<>();
    for (Dossier dossier : store.results().load(query.profile(), domains)) {
      if (dossier.checkedAt().isPresent()) {
        rows.add(ListRow.of(dossier, assessor));
      } else {
        Reason why = optOuts.stopChecksOf(dossier.domain()) ? Reason.OPTED_OUT : Reason.NOT_DUE;
        rows.add(ListRow.unchecked(dossier.domain(), why, assessor));
      }
    }
    return rows;
  }

  private String seal(Place place) {
    return cursors.seal(place.standing + " " + place.passed + " " + place.after);
  }

  /** What opens was sealed here or by a search for domains, whose places are one word. */
  private Place open(String cursor) {
    List<String> words = Splitter.on(' ').splitToList(cursors.open(cursor));
    if (words.size() != 3) {
      throw Cursors.refusal();
    }
    return new Place(Standing.valueOf(words.get(0)), Long.parseLong(words.get(1)), words.get(2));
  }
}
