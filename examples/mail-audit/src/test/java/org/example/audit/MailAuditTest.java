package org.example.audit;

import static org.junit.jupiter.api.Assertions.assertLinesMatch;

import dev.doorstep.Doorstep;
import dev.doorstep.testkit.DnsFault;
import dev.doorstep.testkit.Internet;
import java.util.List;
import org.junit.jupiter.api.Test;

class MailAuditTest {
  @Test
  void tellsProtectedFromOpenFromUnknown() throws Exception {
    try (Internet internet = Internet.start();
        Doorstep doorstep =
            Doorstep.builder()
                .profile("mail")
                .resolver(internet.resolver())
                .trust(internet.authority().root())
                .allowNetwork(Internet.NETWORK)
                .route(internet::route)
                .build()) {
      internet.dns().zone("bank.test", "_dmarc TXT \"v=DMARC1; p=reject\"");
      internet.dns().zone("shop.test", "@ MX 10 mx.shop.test.");
      internet.dns().zone("flaky.test", "@ MX 10 mx.shop.test.");
      internet.dns().fault("_dmarc.flaky.test", DnsFault.SERVFAIL);

      List<String> lines =
          new MailAudit(doorstep).audit(List.of("bank.test", "shop.test", "flaky.test", "a b"));

      assertLinesMatch(
          List.of(
              "bank.test: protected",
              "shop.test: open to spoofing\\. .*_dmarc\\.shop\\.test\\. TXT .*",
              "flaky.test: unknown; try again",
              "a b: not a domain"),
          lines);
    }
  }
}
