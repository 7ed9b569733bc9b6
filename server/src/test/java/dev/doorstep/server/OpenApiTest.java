package dev.doorstep.server;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Ascii;
import dev.doorstep.gate.OptOut;
import dev.doorstep.gate.Target;
import dev.doorstep.ownership.Method;
import java.net.InetAddress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class OpenApiTest {
  @TempDir Path folder;
  @AutoClose Site site;
  private JsonNode description;

  @BeforeEach
  void start() {
    site = new Site(folder, false);
    description = site.read("/openapi.json");
  }

  @Test
  void theDescriptionAndTheRoutesAgreeOnMethodPathAndAccess() {
    List<String> described = new ArrayList<>();
    description
        .get("paths")
        .forEachEntry(
            (path, item) ->
                item.forEachEntry(
                    (method, operation) -> {
                      JsonNode security = operation.get("security");
                      String access =
                          security.size() == 1
                              ? security.at("/0/token/0").asString()
                              : security.get(1).isEmpty() ? "public_read" : "prove";
                      described.add(Ascii.toUpperCase(method + " " + path + " " + access));
                    }));
    assertThat(site.server.routes())
        .filteredOn(route -> route.path().startsWith("/api/"))
        .map(
            route ->
                Ascii.toUpperCase(
                    route.method().name() + " " + route.path() + " " + route.access()))
        .containsExactlyInAnyOrderElementsOf(described);
  }

  @Test
  void everyReferenceResolves() {
    assertThat(description.findValuesAsString("$ref"))
        .isNotEmpty()
        .noneMatch(ref -> description.at(ref.substring(1)).isMissingNode());
  }

  @Test
  void everyJsonAnswerHasTheDescribedFields() {
    site.list("top", false, "a.test");
    site.check("a.test", "v=spf1 +all");
    site.node
        .webhooks()
        .test(site.node.webhooks().add("top", site.server.url(), null).webhook().id());
    site.store.erasure().optOut(new OptOut(Target.parse("b.test"), OptOut.Scope.WEB), "");
    site.node
        .optOutRequests()
        .file(Target.parse("c.test"), OptOut.Scope.WEB, "", "", InetAddress.getLoopbackAddress());
    String proof = site.node.desk().proofs().begin("acme", "a.test").id();
    site.node.desk().proofs().check(proof, Method.DNS);
    description
        .get("paths")
        .forEachEntry(
            (path, item) -> {
              JsonNode schema = item.at("/get/responses/200/content/application~1json/schema");
              if (!schema.isMissingNode()) {
                conforms(
                    site.asOperator(
                            "GET",
                            path.replace("{domain}", "a.test")
                                    .replace("{list}", "top")
                                    .replace("verifications/{id}", "verifications/" + proof)
                                    .replace("{id}", "1")
                                + "?by=tld&target=a.test&account=acme",
                            "")
                        .json(),
                    schema,
                    path);
              }
            });
  }

  private void conforms(JsonNode value, JsonNode given, String where) {
    JsonNode schema =
        given.has("$ref") ? description.at(given.get("$ref").asString().substring(1)) : given;
    schema.path("allOf").forEach(part -> conforms(value, part, where));
    if (value.isArray() && schema.has("items")) {
      value.forEach(item -> conforms(item, schema.get("items"), where));
    } else if (value.isObject()) {
      schema
          .path("required")
          .forEach(name -> assertThat(value.propertyNames()).as(where).contains(name.asString()));
      value.forEachEntry(
          (name, field) ->
              conforms(
                  field,
                  schema.path("properties").has(name)
                      ? schema.get("properties").get(name)
                      : schema.path("additionalProperties"),
                  where + "." + name));
    }
  }
}
