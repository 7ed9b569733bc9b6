package dev.doorstep.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorstep.gate.OptOut;
import dev.doorstep.gate.Target;
import dev.doorstep.ownership.Account;
import dev.doorstep.server.Site.Answer;
import dev.doorstep.server.auth.Token;
import dev.doorstep.testkit.Internet;
import dev.doorstep.testkit.Page;
import dev.doorstep.testkit.Request;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ChecksApiTest {
  private static final List<String> SPELLINGS =
      List.of(
          "bücher.test",
          "BÜCHER.test.",
          "xn--bcher-kva.test",
          "https://bücher.test/a?b=c",
          "Ada <zq7ada@Bücher.TEST>");
  private static final String DOMAIN = "xn--bcher-kva.test";

  @TempDir Path folder;
  @AutoClose Site site;

  @BeforeEach
  void start() {
    site = new Site(folder, true);
    site.internet.site(DOMAIN, Internet.address(1, 10), "Books");
  }

  private Answer check(String input) {
    return site.post(Site.OPERATOR, "/checks", "{'input': '" + input + "'}");
  }

  private Set<String> thousandAtOnce() {
    try (ExecutorService callers = Executors.newVirtualThreadPerTaskExecutor()) {
      List<CompletableFuture<Answer>> answers =
          IntStream.range(0, 1000)
              .mapToObj(
                  i ->
                      CompletableFuture.supplyAsync(
                          () -> check(SPELLINGS.get(i % SPELLINGS.size())), callers))
              .toList();
      return answers.stream()
          .map(CompletableFuture::join)
          .map(answer -> answer.status() + " " + answer.text())
          .collect(Collectors.toSet());
    }
  }

  @Test
  void aThousandCallersShareOneVisitAlsoAcrossARestart() {
    site.internet
        .web()
        .page(
            "https://" + DOMAIN + "/",
            Page.html("<title>Books</title>").after(Duration.ofSeconds(1)));

    Set<String> answers = thousandAtOnce();

    assertThat(answers)
        .singleElement()
        .asString()
        .startsWith("200 ")
        .contains("\"title\":\"Books\"");
    assertThat(site.internet.web().requests())
        .map(Request::url)
        .containsExactly("https://" + DOMAIN + "/");

    site.close();
    site = new Site(folder, true);
    site.internet.site(DOMAIN, Internet.address(1, 10), "Changed");
    site.clock.advance(Duration.ofHours(23));

    assertThat(thousandAtOnce()).isEqualTo(answers);
    assertThat(check(DOMAIN).header("Age")).isEqualTo("82800");
    assertThat(site.internet.web().connections()).isEmpty();
    assertThat(site.internet.dns().questions()).isEmpty();
  }

  @Test
  void aDomainIsLookedAtAgainWhenTheAnswerSaid() {
    site.clock.advanceTo(Instant.parse(check(DOMAIN).json().get("next_check_at").asString()));
    site.internet.site(DOMAIN, Internet.address(1, 10), "Changed");

    assertThat(check(DOMAIN).json().at("/site/title").asString()).isEqualTo("Changed");
  }

  @Test
  void anOptOutHoldsFromTheNextRequest() {
    var _ = check(DOMAIN);
    site.store.erasure().optOut(new OptOut(Target.parse(DOMAIN), OptOut.Scope.BOTH), "");

    assertThat(check(DOMAIN).json().at("/site/reason").asString()).isEqualTo("opted_out");
  }

  @Test
  void nothingThatACustomerEnteredIsKeptOrPublic() throws IOException {
    assertThat(check("zq7ada@" + DOMAIN).status()).isEqualTo(200);
    assertThat(check("zq7ada@gmail.com").json().at("/site/reason").asString())
        .isEqualTo("mailbox_provider");
    assertThat(check("zq7ada@no good").status()).isEqualTo(400);
    assertThat(
            site.post(
                    Site.OPERATOR,
                    "/verifications",
                    "{'account': 'zq7ada@mail.test', 'domain': 'zq7ada@" + DOMAIN + "'}")
                .status())
        .isEqualTo(201);
    assertThat(
            site.asOperator("GET", "/domains/zq7ada@" + DOMAIN + "?profile=onboarding", "")
                .status())
        .isEqualTo(200);

    assertThat(site.everythingKept(folder)).contains(DOMAIN).doesNotContain("zq7ada");
    for (String path :
        List.of(
            "/",
            "/domains",
            "/api/v1/domains",
            "/api/v1/domains/" + DOMAIN,
            "/api/v1/domains/" + DOMAIN + "/history")) {
      for (String profile : List.of("survey", "onboarding", "facts", "verify")) {
        assertThat(
                site.get(path + "?profile=" + profile)
                    .text()
                    .replace("there is no report on " + DOMAIN, ""))
            .as(path + profile)
            .doesNotContain(DOMAIN, "Books");
      }
    }
    assertThat(site.get("/domains/" + DOMAIN + "?profile=onboarding").status()).isEqualTo(404);
    assertThat(site.get("/api/v1/stats?profile=onboarding").json().get("domains").asInt()).isZero();
    assertThat(site.send("POST", "/api/v1/checks", "{\"input\": \"a.test\"}").status())
        .isEqualTo(401);
  }

  @Test
  void theTwentyFirstHostUnderADomainIsRefused() {
    IntStream.range(0, 20)
        .forEach(i -> assertThat(check("h" + i + ".shop.test").status()).isEqualTo(200));

    Answer refused = check("h20.shop.test");

    assertThat(refused.status()).isEqualTo(429);
    assertThat(refused.header("Retry-After")).isEqualTo("3600");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "{}                                        | input is missing",
        "{'input': 'ada@gmail'}                    | lacks its ending",
        "{'input': 7}                              | must be a string",
        "{'input': '10.0.0.1'}                     | not a domain",
        "{'input': 'a.test', 'profile': 'inspect'} | no such profile",
        "{'input': 'a.test', 'profile': '/etc/x'}  | no such profile",
        "{'input': 'a.test', 'profile': 'verify'}  | checks proofs of ownership"
      })
  void aBadRequestReachesNobody(String body, String problem) {
    Answer answer = site.post(Site.OPERATOR, "/checks", body);

    assertThat(answer.status()).isEqualTo(400);
    assertThat(answer.text()).contains(problem);
    assertThat(site.internet.dns().questions()).isEmpty();
  }

  @Test
  void onlyTheScopeCheckAsksForChecks() {
    String body = "{'input': 'a.test'}";

    assertThat(
            site.post(site.node.tokens().create("r", Set.of(Token.Scope.READ)), "/checks", body)
                .status())
        .isEqualTo(403);
    assertThat(
            site.post(site.node.tokens().createFor(new Account("acme"), "o"), "/checks", body)
                .status())
        .isEqualTo(403);
    assertThat(
            site.post(site.node.tokens().create("c", Set.of(Token.Scope.CHECK)), "/checks", body)
                .status())
        .isEqualTo(200);
  }
}
