package dev.doorstep.survey.alert;

import com.google.common.base.Ascii;
import com.google.common.collect.Lists;
import dev.doorstep.spf.Spf;
import dev.doorstep.spf.SpfLookup;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An SPF record that other domains' records include or redirect to, and that has changed.
 *
 * @param breaksAll whether every record that leads to it is now invalid, whatever else it holds
 */
record Include(String name, boolean breaksAll) {
  static final String SECTION = "spf";

  private static final Pattern REFERENCE =
      Pattern.compile("(?:[-+~?]?include:|redirect=)(.+?)\\.?", Pattern.CASE_INSENSITIVE);

  /** The included record whose change explains the domain's; null if the domain's own changed. */
  static @Nullable Include toBlame(Sighting before, Sighting now) {
    if (!recordIn(before).equals(recordIn(now))) {
      return null;
    }
    List<Include> changed = new ArrayList<>();
    collectChanged(before.spfTree(), now.spfTree(), changed);
    return changed.stream().max(Comparator.comparing(Include::breaksAll)).orElse(null);
  }

  private static Optional<String> recordIn(Sighting sighting) {
    return sighting.report().known(Spf.class).map(Spf::record);
  }

  /** The two lists hold the same terms. The walk that made them bounds their depth. */
  private static void collectChanged(
      List<SpfLookup> before, List<SpfLookup> now, List<Include> changed) {
    for (int i = 0; i < Math.min(before.size(), now.size()); i++) {
      SpfLookup old = before.get(i);
      SpfLookup fresh = now.get(i);
      String name = nameIn(fresh);
      if (name == null || isUnseen(old) || isUnseen(fresh)) {
        continue;
      }
      if (ownPartOf(old).equals(ownPartOf(fresh))) {
        collectChanged(old.below(), fresh.below(), changed);
      } else {
        changed.add(new Include(name, isFatal(fresh)));
      }
    }
  }

  private static boolean isUnseen(SpfLookup lookup) {
    return lookup.fault() == SpfLookup.Fault.UNKNOWN
        || lookup.fault() == SpfLookup.Fault.NOT_FOLLOWED;
  }

  /** What is known of an included record itself, apart from those that it includes in turn. */
  private static List<String> ownPartOf(SpfLookup include) {
    List<String> part = Lists.newArrayList(include.fault() + " " + include.all());
    for (SpfLookup below : include.below()) {
      boolean isOwn = nameIn(below) == null && !isUnseen(below);
      part.add(below.term() + " " + (isOwn ? below.fault() : null));
    }
    return part;
  }

  private static boolean isFatal(SpfLookup lookup) {
    return lookup.spoilsRecord() || lookup.below().stream().anyMatch(Include::isFatal);
  }

  boolean isIn(List<SpfLookup> tree) {
    return tree.stream().anyMatch(lookup -> name.equals(nameIn(lookup)) || isIn(lookup.below()));
  }

  private static @Nullable String nameIn(SpfLookup lookup) {
    Matcher reference = REFERENCE.matcher(lookup.term());
    return reference.matches() ? Ascii.toLowerCase(reference.group(1)) : null;
  }
}
