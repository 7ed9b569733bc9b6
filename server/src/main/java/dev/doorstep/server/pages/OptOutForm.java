package dev.doorstep.server.pages;

import static com.google.common.base.Strings.nullToEmpty;
import static java.util.Objects.requireNonNullElse;

import dev.doorstep.check.Words;
import dev.doorstep.gate.OptOut;
import dev.doorstep.gate.Target;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** An opt-out's fields as they were typed, so that a form that is refused comes back filled in. */
record OptOutForm(String target, String scope, String contact, String note) {
  static final OptOutForm BLANK = new OptOutForm("", "both", "", "");

  static OptOutForm read(Function<String, @Nullable String> field) {
    return new OptOutForm(
        nullToEmpty(field.apply("target")),
        requireNonNullElse(field.apply("scope"), BLANK.scope),
        nullToEmpty(field.apply("contact")),
        nullToEmpty(field.apply("note")));
  }

  /**
   * What is asked for.
   *
   * @throws IllegalArgumentException if the target or the scope cannot be read
   */
  OptOut optOut() {
    return new OptOut(
        Target.parse(target), Words.oneOf("scope", scope, List.of(OptOut.Scope.values())));
  }
}
