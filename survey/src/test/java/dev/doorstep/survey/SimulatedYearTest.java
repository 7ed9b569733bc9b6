package dev.doorstep.survey;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorstep.Profiles;
import dev.doorstep.testkit.Connection;
import dev.doorstep.testkit.Flaw;
import dev.doorstep.testkit.Handshake;
import dev.doorstep.testkit.Internet;
import dev.doorstep.testkit.Page;
import dev.doorstep.testkit.Request;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * A year of survey-web over 10,000 domains, a third of them on five networks, with a restart every
 * month. Each limit is held against what the hosts received. To fit into a build, DNS rounds ask
 * only for addresses, and twice a year; every website setting is the profile's own.
 */
class SimulatedYearTest {
  private static final int DOMAINS = 10_000;
  private static final int CROWDED_NETWORKS = 5;
  private static final Duration CERTIFICATE_LIFE = Duration.ofDays(200);
  private static final Instant FILES_EXPIRE = Bench.START.plus(Duration.ofDays(100));
  private static final String ROBOTS = "/robots.txt";
  private static final String SECURITY = "/.well-known/security.txt";

  private static final List<Connection> connections =
      Collections.synchronizedList(new ArrayList<>());
  private static final Map<String, List<Instant>> handshakes = new ConcurrentHashMap<>();
  private static final Map<String, List<Request>> requests = new ConcurrentHashMap<>();
  private static final Map<String, List<Handshake>> byNetwork = new ConcurrentHashMap<>();

  enum Kind {
    PLAIN,
    NO_TLS,
    EXPIRED,
    CLOSED_TO_BOTS,
    DATED_SECURITY_TXT;

    static Kind of(int number) {
      return switch (number % 20) {
        case 0 -> PLAIN;
        case 1 -> CLOSED_TO_BOTS;
        case 2 -> DATED_SECURITY_TXT;
        case 3 -> EXPIRED;
        default -> NO_TLS;
      };
    }
  }

  private static boolean isCrowded(int number) {
    return number % 3 == 0;
  }

  private static String name(int number) {
    return "d" + number + ".test";
  }

  private static IntStream numbers(Kind kind) {
    return IntStream.range(0, DOMAINS).filter(number -> Kind.of(number) == kind);
  }

  @BeforeAll
  static void runForAYear(@TempDir Path folder) throws Exception {
    Path file =
        Files.writeString(
            folder.resolve("year.toml"),
            """
            extends = "survey-web"
            sections = ["tls", "robots", "security_txt"]
            dns.rate = "unlimited"
            revisit.every = "180d"
            """);
    try (Bench bench = new Bench(folder)) {
      populate(bench.internet);
      bench.importList(
          "year", false, IntStream.range(0, DOMAINS).mapToObj(SimulatedYearTest::name).toList());
      // A node may wake late, and doing so lets this one work in batches.
      UnaryOperator<Instant> wake =
          until ->
              until.isAfter(bench.clock.instant().plusSeconds(5))
                  ? until
                      .truncatedTo(ChronoUnit.HOURS)
                      .plusSeconds((until.getEpochSecond() % 3600 / 600 + 1) * 600)
                  : until;
      for (int month = 0; month < 12; month++) {
        bench.rounds(
            Profiles.load(file.toString()), Duration.ofHours(730), wake, new Rounds.Listener() {});
      }
    }
  }

  private static void populate(Internet internet) {
    internet.dns().onQuestion(_ -> {});
    internet.web().certificateLifetime(CERTIFICATE_LIFE);
    internet.web().onConnection(connections::add);
    internet.web().onRequest(request -> note(requests, request.host(), request));
    internet
        .web()
        .onHandshake(
            handshake -> {
              note(handshakes, handshake.host(), handshake.at());
              note(
                  byNetwork,
                  handshake.address().substring(0, handshake.address().lastIndexOf('.')),
                  handshake);
            });
    for (int number = 0; number < DOMAINS; number++) {
      String name = name(number);
      int network = isCrowded(number) ? number % CROWDED_NETWORKS : CROWDED_NETWORKS + number;
      internet.dns().add(name + ". A " + Internet.address(network, 1 + number % 250));
      switch (Kind.of(number)) {
        case EXPIRED -> internet.web().certificate(name, Flaw.EXPIRED);
        case CLOSED_TO_BOTS ->
            internet
                .web()
                .page("https://" + name + ROBOTS, Page.text("User-agent: *\nDisallow: /\n"));
        case DATED_SECURITY_TXT ->
            internet
                .web()
                .page(
                    "https://" + name + SECURITY,
                    Page.text("Contact: mailto:a@" + name + "\nExpires: " + FILES_EXPIRE + "\n"));
        case NO_TLS -> internet.web().certificate(name, Flaw.REFUSE_HANDSHAKE);
        case PLAIN -> {}
      }
    }
  }

  private static <T> void note(Map<String, List<T>> log, String key, T event) {
    log.computeIfAbsent(key, _ -> new CopyOnWriteArrayList<>()).add(event);
  }

  /** Connections within a minute of the one before are one visit. */
  private static List<Instant> visitsOf(int number) {
    List<Instant> times = handshakes.get(name(number));
    return IntStream.range(0, times.size())
        .filter(i -> i == 0 || times.get(i).isAfter(times.get(i - 1).plusSeconds(60)))
        .mapToObj(times::get)
        .toList();
  }

  private static List<Instant> fetches(int number, String path) {
    return requests.getOrDefault(name(number), List.of()).stream()
        .filter(request -> request.target().equals(path))
        .map(Request::at)
        .toList();
  }

  private static List<Duration> gaps(List<Instant> times) {
    return IntStream.range(1, times.size())
        .mapToObj(i -> Duration.between(times.get(i - 1), times.get(i)))
        .toList();
  }

  private static void assertAllAtLeast(Duration least, Stream<Duration> gaps) {
    assertThat(gaps.min(Duration::compareTo).orElseThrow()).isGreaterThanOrEqualTo(least);
  }

  @Test
  void oneConnectionEveryTwoSecondsAndOnlyToPort443() {
    assertAllAtLeast(
        Duration.ofSeconds(2), gaps(connections.stream().map(Connection::at).toList()).stream());
    assertThat(connections.stream().map(Connection::port).distinct()).containsExactly(443);
  }

  @Test
  void oneCheckPerNetworkEveryFiveMinutes() {
    assertAllAtLeast(
        Duration.ofMinutes(5),
        byNetwork.values().stream()
            .flatMap(
                seen ->
                    IntStream.range(1, seen.size())
                        .filter(i -> !seen.get(i).host().equals(seen.get(i - 1).host()))
                        .mapToObj(i -> Duration.between(seen.get(i - 1).at(), seen.get(i).at()))));
  }

  @Test
  void theFirstVisitIsAHandshakeAndTheFilesComeThreeDaysLater() {
    assertAllAtLeast(
        Duration.ofDays(3),
        numbers(Kind.PLAIN)
            .mapToObj(
                number ->
                    Duration.between(
                        visitsOf(number).getFirst(), fetches(number, ROBOTS).getFirst())));
  }

  @Test
  void afterTheFilesVisitsAreThirtyDaysApart() {
    assertAllAtLeast(
        Duration.ofDays(30),
        IntStream.range(0, DOMAINS)
            .boxed()
            .flatMap(number -> gaps(visitsOf(number)).stream().skip(1)));
  }

  @Test
  void onlyTheTwoFilesAreFetchedAndRobotsTxtIsObeyed() {
    assertThat(requests.values().stream().flatMap(List::stream).map(Request::target).distinct())
        .containsExactlyInAnyOrder(ROBOTS, SECURITY);
    assertThat(numbers(Kind.CLOSED_TO_BOTS))
        .allMatch(
            number -> fetches(number, SECURITY).isEmpty() && fetches(number, ROBOTS).size() == 2);
  }

  @Test
  void theFilesAreReadAgainAfter182Days() {
    assertThat(numbers(Kind.PLAIN)).allMatch(number -> fetches(number, SECURITY).size() == 2);
    assertAllAtLeast(
        Duration.ofDays(182),
        numbers(Kind.PLAIN).boxed().flatMap(number -> gaps(fetches(number, ROBOTS)).stream()));
  }

  @Test
  void securityTxtIsReadAgainWhenItHasExpired() {
    assertThat(
            numbers(Kind.DATED_SECURITY_TXT).mapToObj(number -> fetches(number, SECURITY).get(1)))
        .allSatisfy(
            at -> assertThat(at).isBetween(FILES_EXPIRE, FILES_EXPIRE.plus(Duration.ofDays(2))));
  }

  @Test
  void theHandshakeIsRepeatedAboutWhenTheCertificateExpires() {
    assertThat(numbers(Kind.PLAIN).mapToObj(SimulatedYearTest::visitsOf))
        .allSatisfy(
            visits -> {
              assertThat(visits).hasSize(4);
              assertThat(Duration.between(visits.getFirst(), visits.getLast()))
                  .isBetween(CERTIFICATE_LIFE.minusDays(2), CERTIFICATE_LIFE.plusDays(35));
            });
  }

  @ParameterizedTest
  @ValueSource(strings = {"EXPIRED", "NO_TLS"})
  void aSiteWithoutWorkingHttpsIsLeftAloneFor182Days(Kind kind) {
    assertThat(numbers(kind))
        .allMatch(number -> !requests.containsKey(name(number)) && visitsOf(number).size() >= 2);
    assertAllAtLeast(
        Duration.ofDays(182),
        numbers(kind).boxed().flatMap(number -> gaps(visitsOf(number)).stream()));
  }

  @Test
  void crowdedNetworksHoldNobodyElseUp() {
    Function<Boolean, Instant> lastFirstVisit =
        crowded ->
            IntStream.range(0, DOMAINS)
                .filter(number -> isCrowded(number) == crowded)
                .mapToObj(number -> visitsOf(number).getFirst())
                .max(Instant::compareTo)
                .orElseThrow();

    // 6,666 handshakes two seconds apart take 3.7 hours; a crowded network's 666 take over 55.
    assertThat(lastFirstVisit.apply(false)).isBefore(Bench.START.plus(Duration.ofHours(4)));
    assertThat(lastFirstVisit.apply(true)).isAfter(Bench.START.plus(Duration.ofHours(55)));
  }
}
