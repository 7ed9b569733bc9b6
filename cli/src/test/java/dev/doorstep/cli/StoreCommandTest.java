package dev.doorstep.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorstep.testkit.Backend;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class StoreCommandTest {
  @AutoClose private Shell shell;

  @BeforeEach
  void scan(@TempDir Path home) throws IOException {
    shell = new Shell(home);
    shell.environment.put("DOORSTEP_DB", home.resolve("first.db").toString());
    shell.internet.dns().zone("a.test", "@ TXT \"v=spf1 -all\"");
    shell.write("list.txt", "a.test\nb.test\n");
    assertThat(shell.run("import ~/list.txt").status()).isZero();
    assertThat(shell.run("scan ~/list.txt --profile mail").status()).isZero();
    assertThat(shell.run("token create reader").status()).isZero();
  }

  private List<String> contentsOf(String store) {
    return Stream.of("export", "list show", "token list")
        .map(command -> shell.run(command + " --db " + store).out())
        .toList();
  }

  @ParameterizedTest
  @MethodSource("dev.doorstep.testkit.Backend#available")
  void aCopyAndABackupOfItReadLikeTheOriginal(Backend backend) {
    String target = backend.storeOf(shell.home);

    assertThat(shell.run("store copy " + target).status()).isZero();
    assertThat(shell.run("store backup ~/backup.db --db " + target).status()).isZero();

    assertThat(contentsOf("~/first.db"))
        .noneMatch(String::isEmpty)
        .isEqualTo(contentsOf(target))
        .isEqualTo(contentsOf("~/backup.db"));
    assertThat(shell.run("store copy " + target).err()).contains("not empty");
  }

  @ParameterizedTest
  @CsvSource({
    "store copy ~/first.db, the store itself",
    "store copy ~/new.db --db ~/typo.db, no store at",
    "store backup ~/list.txt, replaces nothing",
    "store backup ~/missing/backup.db, not writable",
    "store backup postgresql://me:secret@127.0.0.1/db, a backup is a file",
    "list show --bd=postgresql://me:secret@127.0.0.1/db, Unknown option",
    "import postgresql://me:secret@127.0.0.1/db, 127.0.0.1/db",
    "list show --db postgresql://me:secret@127.0.0.1, HOST:PORT/DATABASE"
  })
  void wrongUseIsExplainedWithoutAPassword(String command, String message) {
    Shell.Result result = shell.run(command);

    assertThat(result.status()).isEqualTo(Exit.WRONG_USE);
    assertThat(result.err()).contains(message).doesNotContain("secret");
  }
}
