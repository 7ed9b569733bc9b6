package dev.doorstep;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.MoreFiles;
import dev.doorstep.check.Check;
import dev.doorstep.connect.Diagnosis;
import dev.doorstep.engine.Result;
import dev.doorstep.ownership.Instructions;
import dev.doorstep.ownership.Proof;
import dev.doorstep.report.Checks;
import dev.doorstep.spf.SpfVerdict;
import java.io.IOException;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The public API is the classes that pom.xml gives to Javadoc. */
class PublicApiTest {
  private final Set<String> api;

  PublicApiTest() throws IOException {
    api = namesIn(Path.of("pom.xml"), "<include>(.*)\\.java</include>");
  }

  @Test
  void everyListedClassIsThere() {
    assertThat(api).isNotEmpty().allSatisfy(name -> assertThat(Class.forName(name)).isPublic());
  }

  @Test
  void aResultHoldsNothingButListedClasses() {
    Set<Class<?>> reached = new HashSet<>();
    List.of(Result.class, Diagnosis.class, Proof.class, Instructions.class, SpfVerdict.class)
        .forEach(type -> reach(type, reached));
    for (Check<?, ?> check : Checks.STANDARD.all()) {
      reach(check.detailsType(), reached);
    }

    assertThat(reached).map(type -> type.getNestHost().getName()).isSubsetOf(api);
  }

  @Test
  void theDocsAndTheExampleImportNothingElse() throws IOException {
    Set<String> imported = new HashSet<>();
    List<Path> folders = List.of(Path.of("../docs"), Path.of("../examples"));
    for (Path file : MoreFiles.fileTraverser().breadthFirst(folders)) {
      if (file.toString().matches(".*\\.(md|java)")) {
        imported.addAll(
            namesIn(file, "import (dev\\.doorstep\\.(?!testkit|store)[a-z.]*[A-Z]\\w*)"));
      }
    }

    assertThat(imported).isNotEmpty().isSubsetOf(api);
  }

  private static void reach(Type type, Set<Class<?>> reached) {
    if (type instanceof ParameterizedType generic) {
      reach(generic.getRawType(), reached);
      Stream.of(generic.getActualTypeArguments()).forEach(argument -> reach(argument, reached));
    } else if (type instanceof Class<?> plain
        && !plain.isPrimitive()
        && !plain.getName().startsWith("java.")
        && reached.add(plain)
        && plain.isRecord()) {
      for (RecordComponent component : plain.getRecordComponents()) {
        reach(component.getGenericType(), reached);
      }
    }
  }

  private static Set<String> namesIn(Path file, String pattern) throws IOException {
    return Pattern.compile(pattern)
        .matcher(Files.readString(file))
        .results()
        .map(match -> match.group(1).replace('/', '.'))
        .collect(toSet());
  }
}
