package dev.doorstep.zone;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.google.common.base.Splitter;
import com.google.common.collect.Maps;
import dev.doorstep.Doorstep;
import dev.doorstep.MailBed;
import dev.doorstep.Profiles;
import dev.doorstep.TestBed;
import dev.doorstep.check.Severity;
import dev.doorstep.check.Words;
import dev.doorstep.name.DomainName;
import dev.doorstep.report.Archive;
import dev.doorstep.report.Report;
import dev.doorstep.testkit.Internet;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class DraftTest {
  @RegisterExtension static final MailBed BED = new MailBed("spf");

  private static final String PUBLISHED =
      """
      @ TXT "v=spf1 +all"
      @ TXT "token=1"
      @ MX 10 old
      @ MX 20 older
      @ CAA 0 issue "old.test"
      @ CAA 0 iodef "mailto:a@shop.test"
      _dmarc CNAME policy.other.test.
      _mta-sts TXT "v=STSv1; id=1"
      gone A 192.0.2.9
      proxied A 192.0.2.80
      policy.other.test. TXT "v=DMARC1; p=none"
      host.other.test. A 192.0.2.7
      back.other.test. CNAME host.shop.test.
      spf.other.test. TXT "v=spf1 -all"
      """;

  private static final String ZONE =
      """
      @ TXT "v=spf1 -all"
      host A 192.0.2.1
      host A 192.0.2.1
      *.wild TXT "any"
      own.wild A 192.0.2.2
      deep.empty.wild A 192.0.2.3
      *.alias CNAME host
      out CNAME host.other.test.
      round CNAME back.other.test.
      dangling CNAME nothing
      loop CNAME loop
      moved DNAME other.test.
      child NS ns.child
      ns.child A 192.0.2.53
      flat ALIAS host.other.test.
      proxied CNAME origin.other.test. ; cf_tags=cf-proxied:true
      fresh A 192.0.2.4 ; cf_tags=cf-proxied:true
      """;

  @TempDir private Path folder;

  private Draft.Builder zone(String lines) throws IOException {
    return Draft.of("shop.test").zoneFile(Files.writeString(folder.resolve("db"), lines));
  }

  private static Draft with(Draft.Builder draft, String records) {
    Splitter.on(" & ").split(records).forEach(draft::record);
    return draft.build();
  }

  private static String ask(Draft draft, String question) {
    try (Doorstep doorstep = BED.builder("mail").draft(draft).build()) {
      return Asking.ask(doorstep.engine().gate().dns()::lookup, question);
    }
  }

  private static JsonNode check(Doorstep.Builder builder) {
    try (Doorstep doorstep = builder.build()) {
      return TestBed.json(doorstep.check("shop.test"));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          A host.shop.test           | NOERROR 192.0.2.1
          MX host.shop.test          | NOERROR
          A gone.shop.test           | NXDOMAIN
          TXT a.b.wild.shop.test     | NOERROR any
          A a.wild.shop.test         | NOERROR
          TXT wild.shop.test         | NOERROR
          TXT own.wild.shop.test     | NOERROR
          TXT empty.wild.shop.test   | NOERROR
          TXT x.empty.wild.shop.test | NXDOMAIN
          A x.alias.shop.test        | NOERROR >host.shop.test 192.0.2.1
          CNAME out.shop.test        | NOERROR host.other.test
          A out.shop.test            | NOERROR >host.other.test 192.0.2.7
          A back.other.test          | NOERROR >host.shop.test 192.0.2.1
          A round.shop.test          | NOERROR >back.other.test >host.shop.test 192.0.2.1
          A dangling.shop.test       | NXDOMAIN >nothing.shop.test
          A loop.shop.test           | SERVFAIL
          A host.moved.shop.test     | NOERROR >host.other.test 192.0.2.7
          A moved.shop.test          | NOERROR
          A ns.child.shop.test       | NOERROR 192.0.2.54
          A flat.shop.test           | NOERROR 192.0.2.7
          A proxied.shop.test        | NOERROR 192.0.2.80
          CNAME proxied.shop.test    | NOERROR
          A fresh.shop.test          | UNPUBLISHED
          """)
  void answersAZoneAsItsServerAndAResolverWould(String question, String answer) throws IOException {
    BED.publish(PUBLISHED + "ns.child A 192.0.2.54");

    assertThat(ask(zone(ZONE).build(), question)).isEqualTo(answer);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          @ TXT "v=spf1 -all"                     | TXT shop.test | NOERROR token=1, v=spf1 -all
          shop.test TXT V=SPF1-all                | TXT shop.test | NOERROR V=SPF1-all, token=1
          @ TXT token=2                           | TXT shop.test | NOERROR token=1, token=2, v=spf1 +all
          @ TXT v=spf1 a & @ TXT v=spf1 mx        | TXT shop.test | NOERROR token=1, v=spf1 a, v=spf1 mx
          @ MX 1 a & @ 300 IN MX 2 mx.other.test  | MX shop.test  | NOERROR 1 a.shop.test, 2 mx.other.test
          @ MX 1 a                                | TXT shop.test | NOERROR token=1, v=spf1 +all
          @ CAA 0 issue "new.test"                | CAA shop.test | NOERROR 0 iodef "mailto:a@shop.test", 0 issue "new.test"
          _dmarc TXT v=DMARC1; p=reject           | TXT _dmarc.shop.test   | NOERROR v=DMARC1; p=reject
          _dmarc TXT v=DMARC1; p=reject           | CNAME _dmarc.shop.test | NOERROR
          _mta-sts TXT "id=2"                     | TXT _mta-sts.shop.test | NOERROR id=2
          _mta-sts CNAME spf.other.test.          | TXT _mta-sts.shop.test | NOERROR >spf.other.test v=spf1 -all
          policy.other.test. TXT "v=DMARC1; p=reject" | TXT _dmarc.shop.test | NOERROR >policy.other.test v=DMARC1; p=reject
          a.new A 192.0.2.1                       | TXT a.new.shop.test | NOERROR
          a.new A 192.0.2.1                       | A new.shop.test     | NOERROR
          a.new A 192.0.2.1                       | A b.new.shop.test   | NXDOMAIN
          """)
  void aRecordReplacesTheSameInDnsAsInAFile(String records, String question, String answer)
      throws IOException {
    BED.publish(PUBLISHED);

    assertThat(ask(with(Draft.of("shop.test"), records), question)).isEqualTo(answer);
    assertThat(ask(with(zone(PUBLISHED), records), question)).isEqualTo(answer);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          v=spf1 -all          | write a name, a type and data
          @ TXT "open          | a quote is not closed
          * A 192.0.2.1        | needs its zone's file
          a CNAME b & a MX 1 c | can have no other record
          """)
  void refusesARecordThatCannotBeTried(String records, String message) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> with(Draft.of("shop.test"), records))
        .withMessageStartingWith("the record '")
        .withMessageContaining(message);
  }

  @Test
  void mendsAZoneWhoseServersFail() throws IOException {
    BED.publish(PUBLISHED + "servfail shop.test");

    assertThat(ask(zone(ZONE).build(), "A back.other.test"))
        .isEqualTo("NOERROR >host.shop.test 192.0.2.1");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "@ MX 10 mx & mx A 192.0.2.1 & @ TXT \"v=spf1 mx include:spf.other.test -all\" & _dmarc TXT"
            + " \"v=DMARC1; p=reject; rua=mailto:a@other.test\"",
        "@ MX 10 mx & mx CNAME host.other.test. & * TXT \"v=spf1 -all\" & @ TXT \"v=spf1"
            + " a:x.shop.test include:y.shop.test\"",
        "@ MX 0 . & @ CAA 128 odd \"x\" & _dmarc TXT \"v=DMARC1; p=none\" & _dmarc TXT \"v=DMARC1;"
            + " p=reject\" & _mta-sts TXT \"v=STSv1; id=1\"",
        "@ A 192.0.2.1 & @ TXT \"v=spf1 include:loop.shop.test\" & loop CNAME shop.test. &"
            + " s._domainkey TXT \"p=\""
      })
  void reportsAsALiveCheckOfTheSameZoneDoes(String lines) throws IOException {
    String others = " & spf.other.test. TXT \"v=spf1 a -all\" & host.other.test. A 192.0.2.7";
    String own = lines + " & @ NS a.other.test. & @ NS b.other.test.";
    BED.publish(own + others);
    JsonNode live = check(BED.builder("mail").dkimSelector("s"));

    BED.publish("@ TXT \"v=spf1 +all\"" + others);
    JsonNode draft =
        check(BED.builder("mail").dkimSelector("s").draft(zone(own.replace(" & ", "\n")).build()));

    assertThat(draft.at("/draft/zone").asString()).isEqualTo("shop.test");
    assertThat(((ObjectNode) draft).without(List.of("checked_at", "draft")))
        .isEqualTo(((ObjectNode) live).without("checked_at"));
  }

  @ParameterizedTest
  @CsvSource({
    "signed shop.test, skipped, valid",
    "gone A 192.0.2.1, absent, absent",
    "bogus shop.test, skipped, skipped"
  })
  void goesByThePublishedZoneForDnssecAndDane(String published, String dnssec, String dane)
      throws IOException {
    BED.publish(published);
    Draft draft =
        zone("@ MX 1 mx\nmx A 192.0.2.1\n_25._tcp.mx TLSA 3 1 1 " + "ab".repeat(32)).build();

    JsonNode report = check(BED.builder("mail").draft(draft));

    assertThat(report.at("/dnssec/status").asString()).isEqualTo(dnssec);
    assertThat(report.at("/dane/status").asString()).isEqualTo(dane);
  }

  @Test
  void vetsTheAddressesOfADraft() {
    BED.publish("mta-sts A " + Internet.address(1, 10) + " & _mta-sts TXT \"v=STSv1; id=1\"");

    JsonNode report =
        check(BED.builder("mail").draft(with(Draft.of("shop.test"), "mta-sts A 10.0.0.1")));

    assertThat(report.at("/findings").toString())
        .contains("mta-sts.shop.test has no public address");
    assertThat(BED.internet().web().connections()).isEmpty();
  }

  @Test
  void offlineSkipsWhatLiesOutsideAndAsksNobody() throws IOException {
    BED.publish(PUBLISHED);
    Draft draft =
        zone("""
        @ A %1$s
        @ MX 10 host.other.test.
        @ TXT "v=spf1 include:spf.other.test -all"
        _dmarc TXT "v=DMARC1; p=reject; rua=mailto:in@other.test"
        _mta-sts TXT "v=STSv1; id=1"
        mta-sts A %1$s
        default._bimi TXT "v=BIMI1; l=https://%1$s/logo.svg"
        s._domainkey CNAME key.other.test.
        """
                .formatted(Internet.address(1, 10)))
            .build();

    Report report;
    try (Doorstep doorstep =
        BED.builder("inspect").dkimSelector("s").draft(draft).offline().build()) {
      report = doorstep.check("shop.test");
    }

    Map<String, String> verdicts =
        Maps.transformValues(
            report.sections(),
            section ->
                section.gap() == null
                    ? Words.of(section.status())
                    : Words.of(section.gap().reason()));
    assertThat(Maps.filterValues(verdicts, verdict -> !verdict.equals("offline")))
        .isEqualTo(
            Map.of(
                "dns", "valid", "dmarc", "valid", "tls_rpt", "absent", "dnssec", "draft", "dane",
                "draft"));
    assertThat(report.hasFinding(Severity.WARNING)).as(report.toJson()).isFalse();
    assertThat(report.resolver()).isEqualTo("none");
    assertThat(BED.questions()).isEmpty();
    assertThat(BED.internet().web().connections()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          shop.test     | @ TXT "v=spf1 include:other.test +all"     | spf.allows_everyone
          shop.test     | @ TXT "v=spf1 include:other.test include:typo.shop.test" | spf.broken_reference
          shop.test     | @ A 192.0.2.1                              | dmarc.missing_without_mail
          sub.shop.test | _dmarc TXT "v=DMARC1; p=none" & _dmarc TXT "v=DMARC1; p=reject" | dmarc.several_records
          """)
  void offlineStillFindsWhatIsWrongInTheFile(String name, String lines, String code)
      throws IOException {
    Draft draft =
        Draft.of(name)
            .zoneFile(Files.writeString(folder.resolve("db"), lines.replace(" & ", "\n")))
            .build();

    try (Doorstep doorstep = BED.builder("mail").draft(draft).offline().build()) {
      assertThat(TestBed.codes(doorstep.check(name))).contains(code);
    }
  }

  @Test
  void isNeverStored() {
    Draft draft = with(Draft.of("shop.test"), "@ TXT v=spf1 -all");
    Archive archive = Archive.inMemory();

    assertThat(check(BED.builder("mail").archive(archive).draft(draft)).at("/spf/all").asString())
        .isEqualTo("fail");
    assertThat(archive.load(Profiles.load("mail"), DomainName.of("shop.test")).entries()).isEmpty();
    assertThatIllegalArgumentException()
        .isThrownBy(BED.builder("survey").draft(draft)::build)
        .withMessageContaining("never stored");
  }
}
