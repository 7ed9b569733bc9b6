package dev.doorstep.web;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import okhttp3.HttpUrl;
import org.junit.jupiter.api.Test;

class UrlsTest {
  private static final HttpUrl HOME = HttpUrl.get("https://shop.test/");
  private static final String COSTLY = "https://" + "@".repeat(1000) + "shop.test/";

  @Test
  void aRecordsUrlWithARunOfAtSignsIsNotRead() {
    assertThat(RecordUri.httpsUrl(COSTLY)).isEmpty();
    assertThat(RecordUri.httpsUrl("https://a@shop.test/@b")).isPresent();
  }

  @Test
  void aRedirectToACostlyUrlLeadsNowhere() {
    assertThat(targets(COSTLY)).isEmpty();
    assertThat(targets("/" + "a".repeat(16_000))).isEmpty();
    assertThat(targets("/@b")).containsExactly(HttpUrl.get("https://shop.test/@b"));
  }

  @Test
  void anIpv6AddressWithTooManyGroupsIsNoUrl() {
    String url = "https://[2001:db8:3:4:5:6:7::8]/";

    assertThat(Urls.parse(url)).isNull();
    assertThat(targets(url)).isEmpty();
  }

  private static List<HttpUrl> targets(String location) {
    Reply redirect =
        new Reply.Response(
            HOME, 302, null, location, null, 0, new byte[0], Reply.BodyEnd.NOT_READ, null);
    return Chain.follow(new Fetch(HOME, Purpose.MAIL_FILE, 1), 0, _ -> redirect).targets();
  }
}
