package dev.doorstep.survey.view;

import dev.doorstep.store.ListBook;
import dev.doorstep.store.Standing;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Some of a list's domains, worst first.
 *
 * @param standings how many of the whole list have each, worst first
 * @param nextCursor null on the last page
 */
public record ListPage(
    ListBook.Entry list,
    Map<Standing, Long> standings,
    List<ListRow> rows,
    @Nullable String nextCursor) {}
