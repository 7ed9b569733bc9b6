package dev.doorstep.report;

import static java.util.Objects.requireNonNull;

import dev.doorstep.check.Finding;
import dev.doorstep.check.Gap;
import dev.doorstep.check.Section;
import dev.doorstep.check.Status;
import dev.doorstep.check.Words;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.SerializableString;
import tools.jackson.core.io.SerializedString;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.util.NameTransformer;

/** A report as JSON: one key per section, which holds its status and its fields side by side. */
final class ReportJson extends ValueSerializer<Report> {
  private static final SerializableString STATUS = new SerializedString("status");
  private static final SerializableString CODE = new SerializedString("code");
  private static final SerializableString SEVERITY = new SerializedString("severity");
  private static final SerializableString MESSAGE = new SerializedString("message");
  private static final SerializableString FIX = new SerializedString("fix");
  private static final SerializableString REFERENCE = new SerializedString("reference");

  private final Map<Class<?>, ValueSerializer<Object>> fieldWriters = new ConcurrentHashMap<>();
  private final Map<String, SerializableString> words = new ConcurrentHashMap<>();
  private final Map<String, Slot> slots = new ConcurrentHashMap<>();

  /** What is the same for one section of all reports. */
  private record Slot(SerializableString key, Fragments constants) {}

  @Override
  public void serialize(Report report, JsonGenerator out, SerializationContext context) {
    out.writeStartObject().writeStringProperty("domain", report.domain().toString());
    context.defaultSerializeProperty("checked_at", report.checkedAt(), out);
    out.writeStringProperty("profile", report.profile())
        .writeStringProperty("resolver", report.resolver());
    if (report.draft() != null) {
      context.defaultSerializeProperty("draft", report.draft(), out);
    }
    for (Map.Entry<String, Section<?>> entry : report.sections().entrySet()) {
      Section<?> section = entry.getValue();
      Report.Stale stale = report.stale().get(entry.getKey());
      Slot slot = slots.get(entry.getKey());
      if (slot == null) {
        slot =
            slots.computeIfAbsent(
                entry.getKey(), key -> new Slot(new SerializedString(key), new Fragments()));
      }
      out.writeName(slot.key);
      Object value = section.details() == null ? requireNonNull(section.gap()) : section;
      if (stale != null) {
        write(section, stale, out, context);
      } else if (!slot.constants.copy(value, out)) {
        write(section, null, out, context);
        if (section.status() == Status.ABSENT || section.status() == Status.SKIPPED) {
          slot.constants.note(value, context, apart -> write(section, null, apart, context));
        }
      }
    }
    out.writeArrayPropertyStart("findings");
    for (Finding finding : report.findings()) {
      write(finding, out);
    }
    out.writeEndArray();
    out.writeEndObject();
  }

  private void write(
      Section<?> section,
      Report.@Nullable Stale stale,
      JsonGenerator out,
      SerializationContext context) {
    out.writeStartObject();
    out.writeName(STATUS).writeString(word(Words.of(section.status())));
    if (section.gap() != null) {
      write(section.gap(), out, context);
    }
    if (section.details() != null) {
      fieldWriters
          .computeIfAbsent(
              section.details().getClass(),
              type -> context.findValueSerializer(type).unwrappingSerializer(NameTransformer.NOP))
          .serialize(section.details(), out, context);
    }
    if (stale != null) {
      context.defaultSerializeProperty("as_of", stale.asOf(), out);
      out.writeObjectPropertyStart("last_error");
      write(stale.lastError(), out, context);
      context.defaultSerializeProperty("at", stale.lastErrorAt(), out);
      out.writeEndObject();
    }
    out.writeEndObject();
  }

  /** Findings are half of a report's bytes, and all but their message and fix come from a rule. */
  private void write(Finding finding, JsonGenerator out) {
    out.writeStartObject();
    out.writeName(CODE).writeString(word(finding.code()));
    out.writeName(SEVERITY).writeString(word(Words.of(finding.severity())));
    out.writeName(MESSAGE).writeString(finding.message());
    out.writeName(FIX).writeString(finding.fix());
    out.writeName(REFERENCE).writeString(word(finding.reference()));
    out.writeEndObject();
  }

  /** One of a fixed set of strings, encoded once. */
  private SerializableString word(String constant) {
    SerializableString encoded = words.get(constant);
    return encoded != null ? encoded : words.computeIfAbsent(constant, SerializedString::new);
  }

  private static void write(Gap gap, JsonGenerator out, SerializationContext context) {
    context.defaultSerializeProperty("reason", gap.reason(), out);
    if (gap.detail() != null) {
      out.writeStringProperty("detail", gap.detail());
    }
  }
}
