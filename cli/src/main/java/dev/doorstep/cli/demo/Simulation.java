package dev.doorstep.cli.demo;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import com.google.common.io.Resources;
import dev.doorstep.Doorstep;
import dev.doorstep.name.DomainName;
import dev.doorstep.policy.Identity;
import dev.doorstep.policy.Time;
import dev.doorstep.store.Spool;
import dev.doorstep.store.Store;
import dev.doorstep.survey.Rounds;
import dev.doorstep.testkit.FakeClock;
import dev.doorstep.testkit.Internet;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/**
 * The real engine, on a made-up internet and with a store in a temporary folder. Its clock begins
 * in the past and jumps a day whenever nothing is due; from today on it is the real one.
 */
public final class Simulation implements AutoCloseable {
  public static final int DAYS = World.DAYS;

  private static final String CONTACT = "https://observatory.example/bot";
  private static final String ABUSE_ADDRESS = "abuse@observatory.example";
  private static final int ONE_IN_SO_MANY_IS_A_SUPPLIER = 9;

  /** Covers the pause between visits, and leaves checks to gather into a day's batch. */
  private static final Duration LONGEST_WAIT = Duration.ofSeconds(5);

  /** Early enough for the last day's visits to end before the real clock takes over. */
  private final Instant today = Time.SYSTEM.now().minus(Duration.ofMinutes(10));

  private final FakeClock clock = new FakeClock(startOf(0));
  private final Path folder;
  private final Internet internet;
  private final World world;
  private final Store store;
  private final Doorstep doorstep;
  private final Rounds rounds;
  private IntConsumer onDay = _ -> {};
  private volatile int day;

  public Simulation(int domains) throws IOException {
    folder = Files.createTempDirectory("doorstep-demo");
    Path profile = folder.resolve("demo.toml");
    Files.write(profile, Resources.toByteArray(Resources.getResource(getClass(), "demo.toml")));
    Time time = new Time(this::now, this::sleepUntil);
    internet = Internet.start(time.clock());
    world = new World(internet, domains, today);
    store = Store.open(folder.resolve("demo.db"), time);
    doorstep =
        store
            .attach(onlyHere(Doorstep.builder()))
            .profile(profile.toString())
            .identity(
                new Identity(
                    Identity.DEFAULT_BOT_NAME, CONTACT, ABUSE_ADDRESS, Identity.DEFAULT_NODE))
            .build();
    rounds = new Rounds(doorstep.engine(), store, Duration.ofDays(1), new Rounds.Listener() {});
  }

  /** Has a Doorstep reach the made-up internet, and nothing else. */
  private Doorstep.Builder onlyHere(Doorstep.Builder builder) {
    return builder
        .resolver(internet.resolver())
        .trust(internet.authority().root())
        .allowNetwork(Internet.NETWORK)
        .route(internet::route);
  }

  /**
   * Imports the lists and surveys them until today, on this thread.
   *
   * @param progress hears how many days have been surveyed
   * @param givesUp is asked at the end of each day
   */
  public void catchUp(IntConsumer progress, BooleanSupplier givesUp) throws InterruptedException {
    onDay =
        days -> {
          progress.accept(days);
          if (days == DAYS || givesUp.getAsBoolean()) {
            rounds.stop(Duration.ZERO);
          }
        };
    List<String> names = world.names();
    importList("Top sites", true, names.subList(0, names.size() * 19 / 20), List.of());
    importList(
        "Our suppliers",
        false,
        IntStream.range(0, names.size())
            .filter(i -> i % ONE_IN_SO_MANY_IS_A_SUPPLIER == 0 || i >= names.size() * 19 / 20)
            .mapToObj(names::get)
            .toList(),
        List.of(MailSetUp.DKIM_SELECTOR));
    world.liveThrough(0);
    rounds.run();
  }

  private void importList(
      String name, boolean isPublic, List<String> domains, List<String> dkimSelectors) {
    try (Spool spool = new Spool(store.time())) {
      domains.forEach(domain -> spool.add(DomainName.of(domain), false, dkimSelectors));
      var _ = spool.seal();
      var _ = store.lists().replace(name, isPublic, spool);
    }
  }

  private Instant now() {
    return day == DAYS ? Time.SYSTEM.now() : clock.instant();
  }

  private Instant startOf(int someDay) {
    return today.minus(Duration.ofDays(DAYS - 1 - someDay));
  }

  /** Rounds sleep only when nothing is under way, so no check sees the world change. */
  private void sleepUntil(Instant until) throws InterruptedException {
    if (day == DAYS) {
      Time.SYSTEM.sleepUntil(until);
      return;
    }
    if (until.isBefore(now().plus(LONGEST_WAIT))) {
      clock.advanceTo(until);
      return;
    }
    int next = day + 1;
    onDay.accept(next);
    if (next < DAYS) {
      world.liveThrough(next);
      clock.advanceTo(startOf(next));
    }
    day = next;
  }

  public Store store() {
    return store;
  }

  public Doorstep doorstep() {
    return doorstep;
  }

  /** Leaves nothing behind. */
  @Override
  public void close() throws IOException {
    doorstep.close();
    store.close();
    internet.close();
    MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
  }
}
