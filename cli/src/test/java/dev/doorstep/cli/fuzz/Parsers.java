package dev.doorstep.cli.fuzz;

import static com.google.common.base.Verify.verify;
import static dev.doorstep.cli.fuzz.Published.DOMAIN;
import static dev.doorstep.cli.fuzz.Published.NOW;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import dev.doorstep.Profiles;
import dev.doorstep.bimi.logo.Logo;
import dev.doorstep.bimi.mark.MarkVerifier;
import dev.doorstep.check.Check;
import dev.doorstep.check.Outcome;
import dev.doorstep.check.Reason;
import dev.doorstep.check.Visit;
import dev.doorstep.connect.Expectations;
import dev.doorstep.connect.Expected;
import dev.doorstep.dns.CaaProperty;
import dev.doorstep.dns.DnsCodec;
import dev.doorstep.dns.Question;
import dev.doorstep.dns.RecordType;
import dev.doorstep.dns.TagList;
import dev.doorstep.dns.TxtRecords;
import dev.doorstep.name.DomainName;
import dev.doorstep.name.InvalidNameException;
import dev.doorstep.name.Network;
import dev.doorstep.policy.Durations;
import dev.doorstep.rdap.RdapParser;
import dev.doorstep.rdap.RdapServers;
import dev.doorstep.report.Assessor;
import dev.doorstep.report.Checks;
import dev.doorstep.report.Dossier;
import dev.doorstep.report.DossierJson;
import dev.doorstep.report.Report;
import dev.doorstep.report.Update;
import dev.doorstep.robots.RobotsTxt;
import dev.doorstep.securitytxt.SecurityTxtFile;
import dev.doorstep.site.HtmlPage;
import dev.doorstep.site.Parking;
import dev.doorstep.spf.SpfEvaluator;
import dev.doorstep.survey.list.ListEntry;
import dev.doorstep.survey.list.ListOptions;
import dev.doorstep.survey.list.ListReader;
import dev.doorstep.survey.list.UnusableListException;
import dev.doorstep.web.RetryAfter;
import dev.doorstep.zone.Draft;
import dev.doorstep.zone.DraftDns;
import java.io.ByteArrayInputStream;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Every parser that we wrote, reached as the product reaches it. */
@SuppressWarnings({"CheckReturnValue", "ReturnValueIgnored"}) // only that they return matters
final class Parsers {
  private static final List<Class<? extends RuntimeException>> MISTAKE =
      List.of(IllegalArgumentException.class, InvalidNameException.class);
  private static final List<RecordType<?>> TYPES =
      List.of(
          RecordType.A,
          RecordType.AAAA,
          RecordType.CAA,
          RecordType.CNAME,
          RecordType.MX,
          RecordType.NS,
          RecordType.SOA,
          RecordType.TLSA,
          RecordType.TXT);

  private final Checks checks = new Checks(List.of(), Parking.builtIn(), null, _ -> List.of("s"));
  private final MarkVerifier marks = new MarkVerifier(List.of());
  private final Path file;

  /** Parsers that read only files get theirs in {@code directory}. */
  Parsers(Path directory) {
    file = directory.resolve("input");
  }

  List<Parser> all() {
    return List.of(
        new Parser("dns-reply", Parsers::dnsReply),
        new Parser("spf", this::spf),
        new Parser("dmarc", in -> report("dmarc", Published.texts(in))),
        new Parser("tag-list", in -> TagList.parse(text(in)).withLowerCaseNames().repeatedName()),
        new Parser("mta-sts", this::stsPolicy),
        new Parser("tls-rpt", in -> report("tls_rpt", Published.texts(in))),
        new Parser("caa", this::caa),
        new Parser("bimi", in -> report("bimi", Published.texts(in))),
        new Parser("svg", Logo::inspect),
        new Parser("mark", this::markCertificate),
        new Parser("dkim", in -> report("dkim", Published.texts(in))),
        new Parser("robots", in -> RobotsTxt.parse(in, false, "Doorstep").allows("/a/b%2f?c=d")),
        new Parser("security-txt", SecurityTxtFile::parse),
        new Parser("html", Parsers::html),
        new Parser("rdap", RdapParser::parse),
        new Parser("rdap-servers", in -> RdapServers.parse(in).ifPresent(s -> s.urlFor(DOMAIN))),
        new Parser("retry-after", in -> RetryAfter.parse(text(in), NOW)),
        new Parser("name", Parsers::name).refusingWith(List.of(InvalidNameException.class)),
        new Parser("network", in -> Network.parse(text(in)).last()).refusingWith(MISTAKE),
        new Parser("list", Parsers::list).refusingWith(List.of(UnusableListException.class)),
        new Parser("zone", in -> ask(draft().zoneFile(Files.write(file, in))))
            .refusingWith(MISTAKE),
        new Parser("record", in -> ask(draft().record(text(in)))).refusingWith(MISTAKE),
        new Parser("expected", Parsers::expected).refusingWith(MISTAKE),
        new Parser("profile", in -> Profiles.toToml(Files.write(file, in).toString()))
            .refusingWith(MISTAKE),
        new Parser("duration", in -> Durations.parseSince(text(in), NOW).toEpochMilli())
            .refusingWith(MISTAKE),
        new Parser("dossier", Parsers::dossier));
  }

  private static void dnsReply(byte[] reply) {
    for (RecordType<?> type : TYPES) {
      Question<?> question = type.at(DOMAIN);
      if (DnsCodec.answers(DnsCodec.encode(question).orElseThrow(), reply)) {
        DnsCodec.decode(question, reply, 0);
      }
    }
  }

  private void spf(byte[] records) {
    Published<String> published = Published.texts(records);
    report("spf", published);
    SpfEvaluator.evaluate(
        "a.b-c@" + DOMAIN, InetAddress.ofLiteral("2001:db8::1"), "h", published, NOW);
  }

  private void stsPolicy(byte[] policy) {
    report("mta_sts", new Published<>(RecordType.TXT, List.of("v=STSv1; id=1"), policy));
  }

  private void caa(byte[] data) {
    List<CaaProperty> records = RecordType.CAA.decode(data).stream().toList();
    report("caa", new Published<>(RecordType.CAA, records, new byte[0]));
  }

  /** Observes, stores and assesses one section. */
  private void report(String section, Visit visit) {
    Check<?, ?> check = checks.named(section);
    Dossier dossier = stored(check, check.observe(visit));
    Report report = new Assessor(Published.PROFILE).stored(dossier);
    // The assessor turns an exception into a gap.
    report.gaps().values().forEach(gap -> verify(gap.reason() != Reason.INTERNAL, "%s", gap));
    report.toJson();
  }

  private static Dossier stored(Check<?, ?> check, Outcome<?> outcome) {
    Update update =
        new Update(DOMAIN, check.step(), NOW, false, "", null, Map.of(check.name(), outcome));
    return DossierJson.read(DOMAIN, DossierJson.write(Dossier.empty(DOMAIN).with(update)));
  }

  /** Only our own writer makes stored dossiers, so the test is that any text comes back. */
  private static void dossier(byte[] text) {
    Outcome<?> outcome = Outcome.seen(new TxtRecords(List.of(text(text)), null));
    Dossier back = stored(Checks.STANDARD.named("tls_rpt"), outcome);
    verify(Iterables.getOnlyElement(back.entries().values()).outcome().equals(outcome));
  }

  /** The input is DER, as nearly any change to PEM would stop at its Base64. */
  private void markCertificate(byte[] der) {
    String pem =
        "-----BEGIN CERTIFICATE-----\n%s\n-----END CERTIFICATE-----\n"
            .formatted(Base64.getMimeEncoder().encodeToString(der));
    marks.inspect(pem.getBytes(US_ASCII), List.of("example.com"), NOW);
  }

  private static void html(byte[] body) {
    HtmlPage page = HtmlPage.read(body, "text/html");
    page.title();
    page.language();
    page.headMeta("proof");
    Parking.builtIn()
        .judge(
            new Parking.Signals(DOMAIN, List.of(), List.of(), List.of(), List.of(), page, false));
  }

  private static void name(byte[] typed) {
    DomainName name = DomainName.parse(text(typed));
    verify(DomainName.tryOf(name.toString()).equals(Optional.of(name)));
    name.toUnicode();
    name.registered();
  }

  private static void list(byte[] list) {
    ListReader.read(
        new ByteArrayInputStream(list),
        ListOptions.DEFAULT,
        new ListReader.Sink() {
          @Override
          public void entry(ListEntry entry) {}

          @Override
          public void badLine(long line, String cause) {}
        });
  }

  private static Draft.Builder draft() {
    return Draft.of("example.com");
  }

  private static void ask(Draft.Builder draft) {
    DraftDns dns = draft.build().over(Published.texts(new byte[0]));
    for (String name : List.of("", "www.", "mail.", "a.b.old.", "a.wild.", "a.sub.", "host2.")) {
      TYPES.forEach(type -> dns.lookup(type.at(name + "example.com")));
    }
  }

  /** A type, a name, an authority and a value, each on a line. */
  private static void expected(byte[] lines) {
    List<String> parts = Splitter.on('\n').limit(4).splitToList(text(lines));
    if (parts.size() == 4) {
      Expectations.of(new Expected(Expected.Type.parse(parts.get(0)), parts.get(1), parts.get(3)))
          .issuedBy(parts.get(2));
    }
  }

  private static String text(byte[] input) {
    return new String(input, UTF_8);
  }
}
