package dev.doorstep.packaging;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.doorstep.testkit.Internet;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.Collections;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TrimmedRuntimeTest {
  @TempDir Path folder;

  @Test
  void theTrustStoreHoldsTheGivenRootsAndNoOthers() throws Exception {
    Path cacerts =
        Files.copy(
            Path.of(System.getProperty("java.home"), "lib/security/cacerts"),
            folder.resolve("cacerts"));
    Path roots = Files.createDirectory(folder.resolve("roots"));
    try (Internet internet = Internet.start()) {
      internet.authority().writeRoot(roots.resolve("test.crt"));

      TrimmedRuntime.writeRoots(roots, cacerts);

      KeyStore store = KeyStore.getInstance(cacerts.toFile(), (char[]) null);
      assertThat(Collections.list(store.aliases()))
          .map(store::getCertificate)
          .containsExactly(internet.authority().root());
    }
  }

  @Test
  void noRuntimeIsMadeWithoutRoots() {
    Path cacerts = folder.resolve("cacerts");

    assertThatIllegalArgumentException()
        .isThrownBy(() -> TrimmedRuntime.writeRoots(folder.resolve("none"), cacerts))
        .withMessageContaining("-Droots=");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> TrimmedRuntime.writeRoots(folder, cacerts))
        .withMessageContaining("holds no roots");
  }
}
