package dev.doorstep.cli.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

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
  private Runnable whenIdle = () -> {};
  private volatile int day;

  public Simulation(int domains) throws IOException {
    folder = Files.createTempDirectory("doorstep-demo");
    Time time = new Time(this::now, this::sleepUntil);
    internet = Internet.start(time.clock());
    world = new World(internet, domains);
    store = Store.open(folder.resolve("demo.db"), time);
    doorstep = doorstepWith("");
    rounds = roundsOf(doorstep);
  }

  /**
   * A Doorstep under the demo's profile and these lines, which reaches only the made-up internet.
   */
  private Doorstep doorstepWith(String moreSettings) throws IOException {
    String settings = Resources.toString(Resources.getResource(getClass(), "demo.toml"), UTF_8);
    Path profile = Files.writeString(folder.resolve("demo.toml"), settings + moreSettings);
    return store
        .attach(Doorstep.builder())
        .resolver(internet.resolver())
        .trust(internet.authority().root())
        .allowNetwork(Internet.NETWORK)
        .route(internet::route)
        .profile(profile.toString())
        .identity(
            new Identity(Identity.DEFAULT_BOT_NAME, CONTACT, ABUSE_ADDRESS, Identity.DEFAULT_NODE))
        .build();
  }

  private Rounds roundsOf(Doorstep some) {
    return new Rounds(some.engine(), store, Duration.ofDays(1), new Rounds.Listener() {});
  }

  /**
   * Imports the lists and surveys them until today, on this thread.
   *
   * @param progress hears how many days have been surveyed
   * @param givesUp is asked at the end of each day
   */
  public void catchUp(IntConsumer progress, BooleanSupplier givesUp)
      throws IOException, InterruptedException {
    world.liveThrough(0);
    importLists(world.uncrowded());
    // Staged visits go one at a time, which is too slow for the first sight of every certificate.
    try (Doorstep hasty = doorstepWith("[website]\nstaged = false\n")) {
      Rounds opening = roundsOf(hasty);
      whenIdle = () -> opening.stop(Duration.ZERO);
      opening.run();
    }
    importLists(world.names().size());
    whenIdle =
        () -> {
          int next = day + 1;
          progress.accept(next);
          if (next == DAYS || givesUp.getAsBoolean()) {
            rounds.stop(Duration.ZERO);
          }
          begin(next);
        };
    rounds.run();
  }

  /** The lists, as far as they lie among the first so many domains. */
  private void importLists(int count) {
    List<String> names = world.names();
    int top = names.size() * 19 / 20;
    importList("Top sites", true, names.subList(0, Math.min(top, count)), List.of());
    importList(
        "Our suppliers",
        false,
        IntStream.range(0, count)
            .filter(i -> i % ONE_IN_SO_MANY_IS_A_SUPPLIER == 0 || i >= top)
            .mapToObj(names::get)
            .toList(),
        List.of(MailSetUp.DKIM_SELECTOR));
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
    } else if (until.isBefore(now().plus(LONGEST_WAIT))) {
      clock.advanceTo(until);
    } else {
      whenIdle.run();
    }
  }

  private void begin(int next) {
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
