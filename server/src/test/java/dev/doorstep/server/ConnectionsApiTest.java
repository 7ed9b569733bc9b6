package dev.doorstep.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorstep.Profiles;
import dev.doorstep.name.DomainName;
import dev.doorstep.testkit.DnsFault;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class ConnectionsApiTest {
  private static final String PATH = "/api/v1/connections";
  private static final String BODY =
      """
      {"domain": "Shop.C.test", "ca": "letsencrypt.org",
       "expect": [{"type": "cname", "value": "edge.platform.test"}]}
      """;

  @TempDir Path folder;
  @AutoClose Site site;

  @BeforeEach
  void start() {
    site = new Site(folder, true);
    site.internet.dns().zone("platform.test", "edge A 240.0.1.1");
    site.internet.dns().zone("c.test", "@ NS ns01.domaincontrol.com.");
  }

  private JsonNode diagnose() {
    Site.Answer answer = site.asOperator("POST", PATH, BODY);
    assertThat(answer.status()).as(answer.text()).isEqualTo(200);
    return answer.json();
  }

  @Test
  void theAnswerFollowsTheCustomersEditsAndNothingIsKept() {
    JsonNode before = diagnose();
    assertThat(before.get("connected").toString()).isEqualTo("false");
    assertThat(before.at("/findings/0/code").asString()).isEqualTo("connect.missing");
    assertThat(before.at("/dns_host/provider").asString()).isEqualTo("GoDaddy");
    JsonNode described = site.read("/openapi.json").at("/components/schemas/Diagnosis/properties");
    assertThat(before.propertyNames()).containsExactlyElementsOf(described.propertyNames());

    site.internet.dns().add("shop.c.test. CNAME edge.platform.test.");
    assertThat(diagnose().get("connected").toString()).isEqualTo("true");

    site.internet.dns().fault("c.test", DnsFault.SERVFAIL);
    assertThat(diagnose().get("connected").isNull()).isTrue();

    for (String profile : List.of("connect", "onboarding")) {
      assertThat(
              site.store
                  .results()
                  .load(Profiles.load(profile), DomainName.of("shop.c.test"))
                  .entries())
          .isEmpty();
    }
    assertThat(site.log).noneMatch(line -> line.contains("c.test"));
  }

  @Test
  void aPublicServerStillWantsAToken() {
    assertThat(site.send("POST", PATH, BODY).status()).isEqualTo(401);
    assertThat(site.internet.dns().questions()).isEmpty();
  }

  @Test
  void pastTheLimitNothingIsAsked() {
    for (int i = 0; i < 60; i++) {
      diagnose();
    }
    site.internet.dns().clearLog();
    Site.Answer answer = site.asOperator("POST", PATH, BODY);
    assertThat(answer.status()).isEqualTo(429);
    assertThat(answer.header("Retry-After")).isEqualTo("3600");
    assertThat(site.internet.dns().questions()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {"expect": [{"type": "A", "value": "192.0.2.1"}]}                             | domain
          {"domain": "c.test"}                                                          | from 1 to 20
          {"domain": "c.test", "expect": {"type": "A"}}                                 | expect must be a list of objects
          {"domain": "c.test", "expect": [null]}                                        | expect must be a list of objects
          {"domain": "c.test", "expect": [{"type": "A"}]}                               | value
          {"domain": "c.test", "expect": [{"type": "A", "host": "www"}]}                | only type, name, value
          {"domain": "c.test", "expect": [{"type": "TXT", "value": "x"}], "ca": [1]}    | ca must be a string or
          {"domain": "c.test", "expect": [{"type": "TXT", "value": "x"}], "ca": "a b"}  | the CA must be a host name
          """)
  void badInputIsExplained(String body, String detail) {
    Site.Answer answer = site.asOperator("POST", PATH, body);
    assertThat(answer.status()).isEqualTo(400);
    assertThat(answer.json().get("detail").asString()).contains(detail);
  }
}
