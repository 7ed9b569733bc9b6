package dev.doorstep.server.api;

import static com.google.common.base.Preconditions.checkArgument;

import dev.doorstep.report.Json;
import io.javalin.http.Context;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** JSON in and out, spelt as the command line spells it. */
final class Bodies {
  static final String JSON = "application/json";

  private Bodies() {}

  static void send(Context ctx, Object value) {
    ctx.contentType(JSON).result(Json.PUBLIC.writeValueAsBytes(value));
  }

  /** The request's object. A misspelt field is refused, since it might have narrowed a change. */
  static Fields read(Context ctx, String... known) {
    JsonNode body;
    try {
      body = Json.PUBLIC.readTree(ctx.bodyAsBytes());
    } catch (JacksonException e) {
      throw new IllegalArgumentException("the body is not valid JSON", e);
    }
    checkArgument(body.isObject(), "the body must be a JSON object");
    checkArgument(
        List.of(known).containsAll(body.propertyNames()),
        "the body may hold only %s",
        String.join(", ", known));
    return new Fields(body);
  }

  /** A field that is null counts as left out. */
  record Fields(JsonNode body) {
    Optional<String> text(String name) {
      return field(name, JsonNode::isString, "a string").map(JsonNode::asString);
    }

    String required(String name) {
      return text(name).orElseThrow(() -> new IllegalArgumentException(name + " is missing"));
    }

    Optional<Boolean> flag(String name) {
      return field(name, JsonNode::isBoolean, "true or false").map(JsonNode::asBoolean);
    }

    private Optional<JsonNode> field(String name, Predicate<JsonNode> fits, String kind) {
      JsonNode value = body.hasNonNull(name) ? body.get(name) : null;
      checkArgument(value == null || fits.test(value), "%s must be %s", name, kind);
      return Optional.ofNullable(value);
    }
  }
}
