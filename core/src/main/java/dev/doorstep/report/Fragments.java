package dev.doorstep.report;

import java.io.StringWriter;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.SerializableString;
import tools.jackson.core.io.SerializedString;
import tools.jackson.databind.SerializationContext;

/**
 * The JSON of the constants with which one check says "nothing here". Most sections of most domains
 * are such, and copying their bytes is several times cheaper than walking their fields again. A
 * value counts as a constant once the same instance has come twice in a row.
 */
final class Fragments {
  private final AtomicReferenceArray<@Nullable Fragment> known = new AtomicReferenceArray<>(4);
  private final AtomicInteger added = new AtomicInteger();
  private volatile @Nullable Object last;

  private record Fragment(Object value, SerializableString json) {}

  /** Writes a value's JSON if it is at hand, and says whether it was. */
  @SuppressWarnings("ReferenceEquality") // comparing fields would cost what is saved
  boolean copy(Object value, JsonGenerator out) {
    for (int i = 0; i < known.length(); i++) {
      Fragment fragment = known.get(i);
      // Without a target a tree is being built, which takes no raw text.
      if (fragment != null && fragment.value == value && out.streamWriteOutputTarget() != null) {
        out.writeRawValue(fragment.json);
        return true;
      }
    }
    return false;
  }

  /**
   * Notes a value that {@link #copy} did not know. What {@code writer} writes must depend on it
   * alone.
   */
  @SuppressWarnings("ReferenceEquality")
  void note(Object value, SerializationContext context, Consumer<JsonGenerator> writer) {
    if (value == last) {
      StringWriter text = new StringWriter();
      try (JsonGenerator apart = context.createGenerator(text)) {
        writer.accept(apart);
      }
      known.set(
          Math.floorMod(added.getAndIncrement(), known.length()),
          new Fragment(value, new SerializedString(text.toString())));
    }
    last = value;
  }
}
