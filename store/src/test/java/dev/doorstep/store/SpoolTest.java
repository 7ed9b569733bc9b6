package dev.doorstep.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorstep.name.DomainName;
import dev.doorstep.policy.Time;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class SpoolTest {
  @AutoClose private final Spool spool = new Spool(Time.SYSTEM);

  private static DomainName numbered(int number) {
    return DomainName.of("d" + (1_000_000 + number) + ".test");
  }

  @Test
  void anImportGetsTheHeadInOrderAndTheRestByNameEachOnce() {
    int count = 100_003;
    IntStream.range(0, count).forEach(i -> spool.add(numbered(count - i), false));
    spool.add(numbered(count), false);
    var _ = spool.seal();

    List<DomainName> domains = new ArrayList<>();
    spool.forEachChunk(30_000, items -> items.forEach(item -> domains.add(item.domain())));

    assertThat(spool.size()).isEqualTo(count);
    assertThat(domains.size()).isEqualTo(count);
    assertThat(domains.getFirst()).isEqualTo(numbered(count));
    assertThat(domains.subList(count - 4, count))
        .containsExactly(numbered(4), numbered(1), numbered(2), numbered(3));
    assertThat(spool.read(count - 2, 5))
        .map(Spool.Item::domain)
        .containsExactly(numbered(2), numbered(1));
  }
}
