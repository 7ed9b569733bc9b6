package dev.doorstep.server.pages;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AlertPagesTest {
  @Test
  void theOperatorSendsATestInspectsItAndRetriesIt(@TempDir Path folder) {
    try (Observed site = new Observed(folder, false);
        Reader reader = new Reader(site)) {
      reader.signIn();
      assertThat(reader.open("/operator").text("#alerts")).contains("No list has a webhook");
      String secret = site.node.webhooks().add(null, site.server.url() + "/s3cret", null).secret();

      Reader.Shown test = reader.submit("/operator", "/operator/webhooks/1/test");
      assertThat(test.text("dl")).contains("State failed", "Attempts 1", "status 404");
      assertThat(test.text("pre")).contains("webhook.test");
      assertThat(reader.submit("/operator/deliveries/1", "/operator/deliveries/1/retry").text("dl"))
          .contains("Attempts 2");

      Reader.Shown operator = reader.open("/operator");
      assertThat(operator.text("#deliveries tbody")).contains("This is a test", "failed");
      assertThat(operator.html().html() + test.html().html()).doesNotContain("s3cret", secret);
      assertThat(reader.open("/operator/deliveries/2").status()).isEqualTo(404);
    }
  }
}
