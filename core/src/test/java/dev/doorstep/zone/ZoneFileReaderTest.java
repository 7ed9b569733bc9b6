package dev.doorstep.zone;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.doorstep.dns.Answer;
import dev.doorstep.dns.Dns;
import dev.doorstep.dns.Question;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class ZoneFileReaderTest {
  private static final Dns NO_DNS =
      new Dns() {
        @Override
        public <R> Answer<R> lookup(Question<R> question) {
          return Answer.without(question, Answer.Result.NOT_ASKED);
        }

        @Override
        public void prefetch(Question<?> question) {}
      };

  @TempDir private Path folder;

  private Draft read(String text) throws IOException {
    return Draft.of("shop.test").zoneFile(Files.writeString(folder.resolve("db"), text)).build();
  }

  private static String ask(Draft draft, String question) {
    return Asking.ask(draft.over(NO_DNS)::lookup, question);
  }

  static Stream<String> exports() {
    return Stream.of(
        """
        \uFEFF$ttl 1h30m\r
        $origin SHOP.test.\r
        @ in soa ns1 admin ( 1 ; serial (of sorts\r
           2h 1h 1w 5m )\r
          IN 300 mx 10 MAIL\r
        Mail a 192.0.2.25\r
        _dmarc TXT ( "v=DMARC1;"\r
            " p=reject" )\r
        """,
        """
        @ MX 10 mail
        mail A 192.0.2.25
        _dmarc TXT "v=DMARC1\\059""\\ p=reject\"\
        """,
        // BIND's own dump
        """
        $ORIGIN .
        shop.test IN SOA ns1.shop.test. admin.shop.test. 1 2 3 4 5
          MX 10 mail.shop.test.
        $ORIGIN shop.test.
        mail A 192.0.2.25
          RRSIG A 13 3 300 20300101000000 20200101000000 1 shop.test. AAAA
        _dmarc TXT "v=DMARC1\\; p=reject"
        """,
        // Cloudflare
        """
        ;; SOA Record
        shop.test\t3600\tIN\tSOA\ta.ns.host.test. dns.host.test. 2 10000 2400 604800 3600
        shop.test.\t1\tIN\tCNAME\tpages.host.test. ; cf_tags=cf-proxied:false
        shop.test.\t1\tIN\tMX\t10 mail.shop.test
        shop.test.\t1\tIN\tHTTPS\t1 . alpn="h3,h2"
        mail.shop.test\t1\tIN\tA\t192.0.2.25 ; cf_tags=cf-proxied:false
        _dmarc.shop.test.\t1\tIN\tTXT\tv=DMARC1; p=reject
        """,
        // Cloudflare, years ago
        """
        $ORIGIN .
        @ 3600 IN SOA shop.test. root.shop.test. ( 1 2 3 4 5)
        shop.test. 300 IN MX 10 mail.shop.test.
        mail.shop.test. 300 IN A 192.0.2.25
        _dmarc.shop.test. 300 IN TXT "v=DMARC1; p=reject"
        """,
        // cli53
        """
        $ORIGIN shop.test.
        @ 300 IN MX 10 mail
        mail 86400 AWS ALIAS A real $self false
        real 60 IN A 192.0.2.25
        www 60 IN CNAME a.host.test. ; AWS routing="WEIGHTED" weight=1 identifier="a"
        www 60 IN CNAME b.host.test. ; AWS routing="WEIGHTED" weight=1 identifier="b"
        _dmarc 300 IN TXT "v=DMARC1; p=reject"
        """,
        """
        ; Exported zone file from Azure DNS
        $TTL 300
        $ORIGIN shop.test
        @ 3600 IN SOA ns1.host.test. hostmaster.host.test (
            1 3600 300 2419200 300
            )
          3600 IN MX 10 mail.shop.test
        mail 3600 IN A 192.0.2.25
        _dmarc 3600 IN TXT "v=DMARC1; p=reject"
        """,
        // DigitalOcean
        """
        $ORIGIN shop.test.
        $TTL 1800
        shop.test. IN SOA ns1.digitalocean.com. hostmaster.shop.test. 1 10800 3600 604800 1800
        shop.test. 1800 IN MX 10 mail.shop.test.
        mail.shop.test. 1800 IN A 192.0.2.25
        _dmarc.shop.test. 1800 IN TXT v=DMARC1; p=reject
        """,
        // Google Cloud DNS
        """
        mail.shop.test. 300 IN A 192.0.2.25
        shop.test. 21600 IN SOA ns.host.test. hostmaster.host.test. 1 21600 3600 259200 300
        shop.test. 300 IN MX 10 mail.shop.test.
        _dmarc.shop.test. 300 IN TXT "v=DMARC1;" " p=reject"
        """,
        // GoDaddy
        """
        $ORIGIN shop.test.
        @\t600\t IN \tA\tWebsiteBuilder Site
        @\t3600\t IN \tMX\t10\tmail.shop.test.
        mail\t600\t IN \tA\t192.0.2.25
        www\t3600\t IN \tCNAME\t@
        _dmarc\t3600\t IN \tTXT\t"v=DMARC1; p=reject"
        """);
  }

  @ParameterizedTest
  @MethodSource("exports")
  void readsTheSameZoneInEveryDialect(String text) throws IOException {
    Draft draft = read(text);

    assertThat(draft.source().zone()).isEqualTo("shop.test");
    assertThat(ask(draft, "MX shop.test")).isEqualTo("NOERROR 10 mail.shop.test");
    assertThat(ask(draft, "A mail.shop.test")).isEqualTo("NOERROR 192.0.2.25");
    assertThat(ask(draft, "TXT _dmarc.shop.test")).isEqualTo("NOERROR v=DMARC1; p=reject");
    assertThat(draft.notes()).allMatch(note -> note.contains("CNAME at the apex"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          @ CAA 0 ISSUE "ca.test"                        | CAA shop.test      | NOERROR 0 issue "ca.test"
          @ TYPE257 \\# 8 0005 4953535545 3b             | CAA shop.test      | NOERROR 0 issue ";"
          @ MX \\# 1 00                                  | MX shop.test       | MALFORMED
          @ CLASS1 TYPE1 192.0.2.1                       | A shop.test        | NOERROR 192.0.2.1
          @ MX 0 .                                       | MX shop.test       | NOERROR 0 .
          @ TXT "caf\\195\\169 é \\"x\\""                | TXT shop.test      | NOERROR café é "x"
          @ TLSA 3 1 1 AB CD                             | TLSA shop.test     | NOERROR 3 1 1 abcd
          bücher A 192.0.2.1                             | A xn--bcher-kva.shop.test | NOERROR 192.0.2.1
          \\052.shop.test. A 192.0.2.1                   | A any.shop.test    | NOERROR 192.0.2.1
          @ ALIAS a & a AAAA 2001:db8::1                 | AAAA shop.test     | NOERROR 2001:db8::1
          @ ANAME gone                                   | A shop.test        | NOERROR
          @ ALIAS @                                      | A shop.test        | SERVFAIL
          @ A 192.0.2.1 ; cf_tags=cf-proxied:true        | A shop.test        | NOT_ASKED
          $GENERATE 1-9/2 h$ A 192.0.2.${10}             | A h3.shop.test     | NOERROR 192.0.2.13
          $GENERATE 1-9/2 h$ A 192.0.2.$                 | A h2.shop.test     | NXDOMAIN
          $GENERATE 26-26 ${0,3,n} 60 MX "1 m${0,4,x}"   | MX a.1.shop.test   | NOERROR 1 m001a.shop.test
          $GENERATE 8-8 t TXT "$$ \\$ ${0,0,o} ${3,0,X}" | TXT t.shop.test    | NOERROR $ $ 10 B
          @ A 192.0.2.1 & $ORIGIN sub & x A 192.0.2.2    | A x.sub.shop.test  | NOERROR 192.0.2.2
          """)
  void reads(String lines, String question, String answer) throws IOException {
    assertThat(ask(read(lines.replace(" & ", "\n")), question)).isEqualTo(answer);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
              @ TXT v=spf1 -all            | TXT shop.test | NOERROR v=spf1-all | double quotes
              @ MX 1 mx.shop.test          | MX shop.test  | NOERROR 1 mx.shop.test.shop.test | has no final dot
              mx.shop.test A 192.0.2.1     | A mx.shop.test | NXDOMAIN | has no final dot
              @ SPF "v=spf1 -all"          | TXT shop.test | NOERROR | only from TXT
          _dmarc. TXT "v=DMARC1"       | TXT _dmarc.shop.test | NXDOMAIN | outside the zone
          """)
  void readsASlipAsBindWouldAndNotesIt(String line, String question, String answer, String note)
      throws IOException {
    Draft draft = read("@ NS ns1\n" + line);

    assertThat(ask(draft, question)).isEqualTo(answer);
    assertThat(draft.notes()).singleElement().asString().contains("db:2: ", note);
  }

  @Test
  void splitsALongString() throws IOException {
    Draft draft = read("@ TXT \"" + "k".repeat(600) + "\"");

    assertThat(ask(draft, "TXT shop.test")).isEqualTo("NOERROR " + "k".repeat(600));
    assertThat(draft.notes()).singleElement().asString().contains("BIND refuses it");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          a A 192.0.2.256                | 3: A takes an IPv4 address, not '192.0.2.256'
          @ MX mail                      | 3: MX takes a preference and a host
          @ MX 70000 mail                | 3: MX takes a number from 0 to 65535
          a TXXT "x"                     | 3: 'TXXT' is no record type
          `# mail host`                  | 3: a comment begins with a semicolon
          // A record                    | 3: a comment begins with a semicolon
          a 3x00 A 192.0.2.1             | 3: '3x00' is not a TTL
          a A                            | 3: a record needs a name, a type and data
          a..b A 192.0.2.1               | 3: 'a..b' is not a DNS name
          a TXT "open                    | 3: a quote is not closed
          a TXT "\\300"                  | 3: a backslash before a digit
          a TXT ( "x" & b A 192.0.2.1    | 3: a parenthesis is not closed
          a TXT ( "x" & "y" ) & b A )    | 5: a parenthesis is not opened
          a CNAME b & a TXT "x"          | 4: a.shop.test. is an alias
          a CNAME b & a CNAME c          | 4: a.shop.test. is an alias
          a DNAME b & a DNAME c          | 4: a.shop.test. already has a DNAME
          $GENERATE 1-2 a$ A "("         | 3: a parenthesis is not closed
          a Nſ b                         | 3: 'Nſ' is no record type
          sub SOA a b 1 2 3 4 5          | 3: the SOA record is not that of shop.test.
          $FROB x                        | 3: '$FROB' is none of
          $GENERATE 5-1 a A 192.0.2.$    | 3: the range of $GENERATE runs backwards
          $GENERATE 0-999999999 a$ NS b  | 3: the zone has over 250,000 records
          $INCLUDE ../secret             | 3: $INCLUDE reads only files in or below
          $INCLUDE none                  | 3: cannot be read: there is no such file
          $INCLUDE db                    | 3: $INCLUDE leads in a circle
          """)
  void namesTheLineOfAMistake(String lines, String message) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> read("; a zone\n@ NS ns1\n" + lines.replace(" & ", "\n")))
        .withMessageStartingWith(folder.resolve("db") + ":" + message);
  }

  @Test
  void includesFilesOfItsOwnFolderOnly(@TempDir Path elsewhere) throws IOException {
    Files.writeString(folder.resolve("mail keys"), "s TXT \"key\"");
    Files.createSymbolicLink(
        folder.resolve("link"), Files.writeString(elsewhere.resolve("x"), "x TXT y"));

    Draft draft = read("@ NS ns1\n$INCLUDE \"mail keys\" _domainkey\n  TXT \"apex\"");

    assertThat(ask(draft, "TXT s._domainkey.shop.test")).isEqualTo("NOERROR key");
    assertThat(ask(draft, "TXT shop.test")).isEqualTo("NOERROR apex");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> read("$INCLUDE link"))
        .withMessageContaining("reads only files in or below");
  }

  @Test
  void refusesWhatIsNotThisZone() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> read("; nothing"))
        .withMessageContaining("holds no record");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> read("$ORIGIN other.test.\n@ NS ns1"))
        .withMessageContaining("does not hold shop.test");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> read("@\0 \0"))
        .withMessageContaining("not UTF-8");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> read(" ".repeat(17 << 20)))
        .withMessageContaining("over 16 MiB");
  }

  @Test
  void findsTheNameOfAZoneThatStatesNone() throws IOException {
    Path whole = Files.writeString(folder.resolve("export.txt"), "shop.test. NS ns1.shop.test.");
    assertThat(Draft.of("www.shop.test").zoneFile(whole).build().source().zone())
        .isEqualTo("shop.test");

    Path file = Files.writeString(folder.resolve("db.shop.test"), "www A 192.0.2.1");

    assertThat(Draft.of("www.shop.test").zoneFile(file).build().source().zone())
        .isEqualTo("shop.test");
  }
}
