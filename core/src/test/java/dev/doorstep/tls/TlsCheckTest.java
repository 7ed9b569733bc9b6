package dev.doorstep.tls;

import static dev.doorstep.Scene.ADDRESS;
import static dev.doorstep.Scene.HOME;
import static dev.doorstep.Scene.SHOP;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorstep.Scene;
import dev.doorstep.Seen;
import dev.doorstep.testkit.Flaw;
import dev.doorstep.testkit.Handshake;
import dev.doorstep.testkit.Internet;
import dev.doorstep.testkit.Page;
import java.time.Duration;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TlsCheckTest {
  @AutoClose private final Scene scene = new Scene();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          NONE             | tls.status=valid; tls.problem=null; tls.version=TLSv1.3; tls.names=[shop.test] | ''
          EXPIRED          | tls.status=invalid; tls.problem=expired; site.state=live | invalid_certificate
          NOT_YET_VALID    | tls.status=invalid; tls.problem=not_yet_valid            | invalid_certificate
          WRONG_NAME       | tls.status=invalid; tls.problem=wrong_name               | invalid_certificate
          SELF_SIGNED      | tls.status=invalid; tls.problem=untrusted                | invalid_certificate
          NO_INTERMEDIATE  | tls.status=invalid; tls.problem=untrusted                | invalid_certificate
          MAIL_ONLY_ISSUER | tls.status=invalid; tls.problem=untrusted                | invalid_certificate
          REFUSE_HANDSHAKE | tls.status=error; tls.reason=tls_not_negotiated          | ''
          """)
  void namesWhatIsWrong(Flaw flaw, String fields, String findings) {
    scene.web.certificate(SHOP, flaw);
    scene.inspect(SHOP).has(fields).finds("tls", findings);
  }

  @Test
  void aloneItIsOneHandshakeAndNoRequest() {
    scene.web.tlsVersion(SHOP, "TLSv1.2");
    Seen seen = scene.check(Scene.website("").narrowed("tls"::equals), SHOP);

    seen.has("tls.status=valid; tls.version=TLSv1.2").finds("tls", "no_tls_1_3");
    assertThat(seen.at("tls.fingerprint")).matches("[0-9a-f]{64}");
    assertThat(scene.web.handshakes()).extracting(Handshake::host).containsExactly(SHOP);
    assertThat(scene.urls()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"90, 70, ''", "90, 80, expiring", "7, 2, ''", "7, 6, expiring"})
  void givesNoticeInProportionToTheLifetime(int lifeDays, int ageDays, String findings) {
    scene.web.certificateLifetime(Duration.ofDays(lifeDays));
    scene.inspect(SHOP);
    scene.clock.advance(Duration.ofDays(ageDays));
    scene.inspect(SHOP).has("tls.status=valid").finds("tls", findings);
  }

  @Test
  void isAbsentWhereThePortIsClosed() {
    scene.web.close(ADDRESS, 443);
    scene.inspect(SHOP).has("tls.status=absent; security_txt.status=absent").finds("tls", "");
  }

  @Test
  void isTheHostsOwnWhereverItRedirects() {
    scene.internet.site("other.test", Internet.address(2, 1), "Other");
    scene.web.page(HOME, Page.redirect(301, "https://other.test/"));
    scene.web.certificate("other.test", Flaw.EXPIRED);
    scene.inspect(SHOP).has("tls.status=valid; tls.names=[shop.test]; site.title=Other");
  }
}
