package dev.doorstep.survey.view;

import dev.doorstep.policy.Profile;
import dev.doorstep.store.ListBook;
import dev.doorstep.store.Standing;
import org.jspecify.annotations.Nullable;

/**
 * Asks for a page of a list's domains, worst first.
 *
 * @param only the one standing to show; null for all
 * @param cursor the {@link ListPage#nextCursor} of the page before
 */
public record ListQuery(
    Profile profile,
    Audience audience,
    ListBook.Entry list,
    @Nullable Standing only,
    @Nullable String cursor,
    int limit) {

  public ListQuery {
    profile = audience.sightOf(profile);
  }
}
