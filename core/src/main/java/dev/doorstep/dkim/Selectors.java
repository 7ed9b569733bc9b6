package dev.doorstep.dkim;

import dev.doorstep.name.DomainName;
import java.util.List;
import java.util.stream.Stream;

/** Which DKIM selectors a domain signs with. DNS cannot list them, and they are never guessed. */
@FunctionalInterface
public interface Selectors {
  Selectors NONE = _ -> List.of();

  /** Called from many threads, and several times a check. What is no selector is left out. */
  List<String> of(DomainName domain);

  /** These, and then the others. */
  default Selectors and(Selectors others) {
    return domain -> {
      List<String> mine = of(domain);
      List<String> theirs = others.of(domain);
      return mine.isEmpty() ? theirs : Stream.concat(mine.stream(), theirs.stream()).toList();
    };
  }
}
