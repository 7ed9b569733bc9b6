package dev.doorstep.report;

import static java.util.Objects.requireNonNull;

import dev.doorstep.check.Check;
import dev.doorstep.check.Gap;
import dev.doorstep.check.Outcome;
import dev.doorstep.name.DomainName;
import dev.doorstep.policy.Step;
import dev.doorstep.report.Dossier.Entry;
import dev.doorstep.report.Dossier.LastRun;
import java.time.Instant;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.SerializableString;
import tools.jackson.core.io.SerializedString;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.annotation.JsonSerialize;
import tools.jackson.databind.json.JsonMapper;

/**
 * The stored form of a dossier: JSON, shortened by the {@link Phrasebook}. Stores outlive releases:
 * an observation's record may gain a component, but one that is renamed or given another meaning
 * needs a migration.
 */
public final class DossierJson {
  private static final JsonMapper JSON = Json.compact();

  /** A reader holds its deserializer, which the mapper would otherwise build again for each use. */
  private static final ClassValue<ObjectReader> READERS =
      new ClassValue<>() {
        @Override
        protected ObjectReader computeValue(Class<?> type) {
          return JSON.readerFor(type);
        }
      };

  private DossierJson() {}

  public static byte[] write(Dossier dossier) {
    return Phrasebook.shorten(JSON.writeValueAsBytes(new Stored(dossier)));
  }

  @JsonSerialize(using = Writer.class)
  record Stored(Dossier dossier) {}

  static final class Writer extends ValueSerializer<Stored> {
    private final List<Slot> slots =
        Checks.STANDARD.all().stream()
            .map(check -> new Slot(check, new SerializedString(check.name()), new Fragments()))
            .toList();

    private record Slot(Check<?, ?> check, SerializableString key, Fragments constants) {}

    @Override
    public void serialize(Stored stored, JsonGenerator out, SerializationContext context) {
      Dossier dossier = stored.dossier;
      out.writeStartObject().writeStringProperty("resolver", dossier.resolver());
      if (dossier.network() != null) {
        out.writeStringProperty("network", dossier.network());
      }
      out.writeObjectPropertyStart("steps");
      dossier
          .steps()
          .forEach(
              (step, run) ->
                  out.writeArrayPropertyStart(step.name())
                      .writeNumber(run.at().toEpochMilli())
                      .writeNumber(run.misses())
                      .writeEndArray());
      out.writeEndObject();
      for (int i = 0; i < slots.size(); i++) {
        Slot slot = slots.get(i);
        Entry entry = dossier.entries().get(slot.check.name());
        if (entry != null) {
          out.writeName(slot.key);
          Instant usualTime = requireNonNull(dossier.steps().get(slot.check.step())).at();
          Object seen = entry.outcome().observation();
          if (seen == null || entry.outcome().gap() != null || !entry.at().equals(usualTime)) {
            write(entry, usualTime, out, context);
          } else if (!slot.constants.copy(seen, out)) {
            write(entry, usualTime, out, context);
            slot.constants.note(seen, context, apart -> write(entry, usualTime, apart, context));
          }
        }
      }
      out.writeEndObject();
    }

    private static void write(
        Entry entry, Instant usualTime, JsonGenerator out, SerializationContext context) {
      out.writeStartObject();
      if (entry.outcome().observation() != null) {
        context.defaultSerializeProperty("seen", entry.outcome().observation(), out);
      }
      if (entry.outcome().gap() != null) {
        context.defaultSerializeProperty("gap", entry.outcome().gap(), out);
        out.writeNumberProperty("failures", entry.failures());
      }
      if (!entry.at().equals(usualTime)) {
        out.writeNumberProperty("at", entry.at().toEpochMilli());
      }
      if (entry.lastGood() != null) {
        write(entry.lastGood(), usualTime, out.writeName("good"), context);
      }
      out.writeEndObject();
    }
  }

  public static Dossier read(DomainName domain, byte[] stored) {
    String resolver = "";
    String network = null;
    Map<Step, LastRun> steps = new EnumMap<>(Step.class);
    Map<String, Entry> entries = new HashMap<>();
    try (JsonParser in = JSON.createParser(Phrasebook.expand(stored))) {
      in.nextToken();
      for (String key; (key = in.nextName()) != null; ) {
        in.nextToken();
        switch (key) {
          case "resolver" -> resolver = in.getString();
          case "network" -> network = in.getString();
          case "steps" -> readSteps(in, steps);
          default -> {
            Check<?, ?> check = Checks.STANDARD.named(key);
            entries.put(key, readEntry(in, check, requireNonNull(steps.get(check.step())).at()));
          }
        }
      }
    }
    return new Dossier(domain, resolver, network, steps, entries);
  }

  private static void readSteps(JsonParser in, Map<Step, LastRun> steps) {
    for (String step; (step = in.nextName()) != null; in.nextToken()) {
      in.nextToken();
      steps.put(
          Step.valueOf(step),
          new LastRun(Instant.ofEpochMilli(in.nextLongValue(0)), in.nextIntValue(0)));
    }
  }

  private static Entry readEntry(JsonParser in, Check<?, ?> check, Instant usualTime) {
    Object seen = null;
    Gap gap = null;
    Instant at = usualTime;
    Entry lastGood = null;
    int failures = 0;
    for (String key; (key = in.nextName()) != null; ) {
      in.nextToken();
      switch (key) {
        case "seen" -> seen = READERS.get(check.observationType()).readValue(in);
        case "gap" -> gap = READERS.get(Gap.class).readValue(in);
        case "at" -> at = Instant.ofEpochMilli(in.getLongValue());
        case "good" -> lastGood = readEntry(in, check, usualTime);
        case "failures" -> failures = in.getIntValue();
        default -> in.skipChildren();
      }
    }
    return new Entry(new Outcome<Object>(seen, gap), at, lastGood, failures);
  }
}
