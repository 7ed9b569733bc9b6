package dev.doorstep.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class WebhooksApiTest {
  @AutoClose Site site;

  @BeforeEach
  void start(@TempDir Path folder) {
    site = new Site(folder, false);
    site.list("top", false, "a.test");
  }

  private Site.Answer post(String path, String body) {
    return site.asOperator("POST", "/api/v1" + path, body.replace('\'', '"'));
  }

  @Test
  void aWebhookIsAddedTestedAndRemovedAndItsSecretsAreShownOnce() {
    String url = site.server.url() + "/no-hook/s3cret";
    Site.Answer added = post("/webhooks", "{'url': '" + url + "', 'list': 'top'}");
    assertThat(added.status()).isEqualTo(201);
    String secret = added.json().get("secret").asString();
    assertThat(secret).startsWith("whsec_").hasSize(50);

    JsonNode test = post("/webhooks/1/test", "").json();
    assertThat(test.get("state").asString()).isEqualTo("failed");
    assertThat(test.get("outcome").asString()).isEqualTo("status 404");
    assertThat(post("/deliveries/1/retry", "").json().get("attempts").asInt()).isEqualTo(2);
    assertThat(site.read("/deliveries/1").at("/body/type").asString()).isEqualTo("webhook.test");
    assertThat(site.read("/deliveries?webhook=1").get("deliveries")).hasSize(1);
    assertThat(site.read("/deliveries?webhook=2").get("deliveries")).isEmpty();
    assertThat(site.read("/webhooks") + " " + site.read("/deliveries/1") + site.log)
        .doesNotContain("s3cret", secret);

    assertThat(site.asOperator("DELETE", "/api/v1/webhooks/1", "").status()).isEqualTo(204);
    assertThat(post("/webhooks/1/test", "").status()).isEqualTo(404);
    assertThat(post("/deliveries/1/retry", "").status()).isEqualTo(404);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'url': 'ftp://h.test/s3cret', 'list': 'top'}",
        "{'url': 'https://h.test/s3cret', 'list': 'none'}",
        "{'url': 'https://h.test/s3cret'}",
        "{'url': 'https://h.test/s3cret', 'list': 'top', 'proofs': true}",
        "{'url': 'https://h.test/s3cret', 'list': 'top', 'format': 'xml'}",
        "{'list': 'top'}"
      })
  void aRefusalDoesNotRepeatTheUrl(String body) {
    Site.Answer refusal = post("/webhooks", body);
    assertThat(refusal.status()).isEqualTo(400);
    assertThat(refusal.text()).doesNotContain("s3cret");
    assertThat(site.node.webhooks().all()).isEmpty();
  }
}
