package dev.doorstep.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorstep.gate.OptOut;
import dev.doorstep.gate.Target;
import dev.doorstep.name.DomainName;
import dev.doorstep.policy.Time;
import dev.doorstep.store.sql.Location;
import dev.doorstep.testkit.Backend;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

@ParameterizedClass
@MethodSource("dev.doorstep.testkit.Backend#available")
class ListedSelectorsTest {
  private static final DomainName FIRST = DomainName.of("d0.test");

  @Parameter private Backend backend;
  @AutoClose private Store store;

  /** As another process has them, which hears of no change but through the database. */
  private ListedSelectors selectors;

  @BeforeEach
  void open(@TempDir Path folder) {
    store = Store.open(Location.parse(backend.storeOf(folder)), Time.SYSTEM);
    selectors = new ListedSelectors(store.database(), store.settings());
  }

  private void list(String name, int domains, String... given) {
    try (Spool spool = new Spool(store.time())) {
      for (int i = 0; i < domains; i++) {
        spool.add(DomainName.of("d" + i + ".test"), false, List.of(given));
      }
      var _ = spool.seal();
      var _ = store.lists().replace(name, false, spool);
    }
  }

  private List<String> ofFirst() {
    selectors.refresh();
    return selectors.of(FIRST);
  }

  @Test
  void theyFollowImportsRemovalsAndErasures() {
    assertThat(ofFirst()).isEmpty();
    list("one", 1, "s1", "s2");
    list("two", 1, "k1");
    assertThat(ofFirst()).containsExactly("s1", "s2", "k1");
    list("one", 1, "s3");
    assertThat(ofFirst()).containsExactly("s3", "k1");
    assertThat(store.lists().remove("one")).isTrue();
    assertThat(ofFirst()).containsExactly("k1");
    store.erasure().optOut(new OptOut(Target.parse("d0.test"), OptOut.Scope.BOTH), "");
    assertThat(ofFirst()).isEmpty();
  }

  @Test
  void theMembersAreNotReadAgainWhileNoListChanges() {
    list("one", 1, "s1");
    assertThat(ofFirst()).containsExactly("s1");
    store.database().run(handle -> handle.execute("UPDATE list_member SET dkim_selectors = 'x'"));
    assertThat(ofFirst()).containsExactly("s1");
  }

  @Test
  void moreThanMemoryHoldsAreAllFound() {
    list("long", ListedSelectors.MOST_HELD + 2, "s1");
    assertThat(ofFirst()).containsExactly("s1");
    assertThat(selectors.of(DomainName.of("d" + (ListedSelectors.MOST_HELD + 1) + ".test")))
        .containsExactly("s1");
    assertThat(selectors.of(DomainName.of("other.test"))).isEmpty();
  }
}
