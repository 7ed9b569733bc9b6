package dev.doorstep.survey;

import dev.doorstep.Doorstep;
import dev.doorstep.Profiles;
import dev.doorstep.name.DomainName;
import dev.doorstep.name.TypedInput;
import dev.doorstep.policy.Profile;
import dev.doorstep.policy.Time;
import dev.doorstep.report.Report;
import dev.doorstep.store.Spool;
import dev.doorstep.store.Store;
import dev.doorstep.store.sql.Location;
import dev.doorstep.testkit.Backend;
import dev.doorstep.testkit.FakeClock;
import dev.doorstep.testkit.Internet;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** A store on disk and an internet, on one fake clock. Each scan or run is a node's fresh start. */
final class Bench implements AutoCloseable {
  static final Instant START = Instant.parse("2030-01-01T00:00:00Z");

  final FakeClock clock = new FakeClock(START);
  final Internet internet = Internet.start(clock);
  final Location location;
  boolean stopAtFirstReport;
  volatile Time time = new Time(clock, clock::advanceTo);

  Bench(Path folder) {
    location = Location.parse(Backend.chosen().storeOf(folder));
  }

  Store open() {
    return Store.open(location, time);
  }

  Doorstep doorstep(Store store, Profile profile) {
    return builder(store, profile).build();
  }

  Doorstep.Builder builder(Store store, Profile profile) {
    return store
        .attach(Doorstep.builder())
        .profile(profile)
        .resolver(internet.resolver())
        .trust(internet.authority().root())
        .allowNetwork(Internet.NETWORK)
        .route(internet::route)
        .contact("https://operator.example/bot");
  }

  /** Sites named site0.test and up, each on a network of its own. */
  List<String> sites(int count) {
    List<String> names = IntStream.range(0, count).mapToObj(i -> "site" + i + ".test").toList();
    IntStream.range(0, count)
        .forEach(i -> internet.site(names.get(i), Internet.address(i + 1, 10), "Site " + i));
    return names;
  }

  Spool spool(List<String> names) {
    Spool spool = new Spool(time);
    names.forEach(name -> spool.add(DomainName.parse(name), TypedInput.isEmailAddress(name)));
    return spool;
  }

  record Scanned(List<Report> reports, Scan.End end) {
    List<String> domains() {
      return reports.stream().map(report -> report.domain().toString()).toList();
    }
  }

  Scanned scan(String profile, List<String> names) throws InterruptedException {
    return scan(Profiles.load(profile), names, new Scan.Options(false, null));
  }

  Scanned scan(Profile profile, List<String> names, Scan.Options options)
      throws InterruptedException {
    List<Report> reports = new ArrayList<>();
    AtomicReference<Scan> scan = new AtomicReference<>();
    try (Store store = open();
        Doorstep doorstep = doorstep(store, profile);
        Spool spool = spool(names)) {
      Scan.Listener listener =
          new Scan.Listener() {
            @Override
            public void report(Report report) {
              reports.add(report);
              if (stopAtFirstReport) {
                scan.get().stop(Duration.ZERO);
              }
            }

            @Override
            public void progress(Scan.Progress progress) {}
          };
      scan.set(new Scan(doorstep.engine(), store, spool, spool.seal(), options, listener));
      return new Scanned(reports, scan.get().run());
    }
  }

  void importList(String name, boolean isPublic, List<String> names) {
    try (Store store = open();
        Spool spool = spool(names)) {
      var _ = spool.seal();
      var _ = store.lists().replace(name, isPublic, spool);
    }
  }

  /**
   * Runs rounds for a simulated time. {@code wake} says when a sleep until some time really ends.
   */
  void rounds(
      Profile profile, Duration length, UnaryOperator<Instant> wake, Rounds.Listener listener)
      throws InterruptedException {
    Instant end = clock.instant().plus(length);
    AtomicReference<Rounds> rounds = new AtomicReference<>();
    time =
        new Time(
            clock,
            until -> {
              clock.advanceTo(wake.apply(until));
              if (!clock.instant().isBefore(end)) {
                rounds.get().stop(Duration.ofMinutes(1));
              }
            });
    try (Store store = open();
        Doorstep doorstep = doorstep(store, profile)) {
      rounds.set(new Rounds(doorstep.engine(), store, Duration.ofHours(1), listener));
      rounds.get().run();
    } finally {
      time = new Time(clock, clock::advanceTo);
    }
  }

  void rounds(Profile profile, Duration length) throws InterruptedException {
    rounds(profile, length, UnaryOperator.identity(), new Rounds.Listener() {});
  }

  /** When each domain's checks began: the times of its MX questions. */
  List<Instant> checksOf(String domain) {
    return internet.dns().questions().stream()
        .filter(asked -> asked.name().equals(domain) && asked.type().equals("MX"))
        .map(asked -> asked.at())
        .distinct()
        .toList();
  }

  @Override
  public void close() {
    internet.close();
  }
}
