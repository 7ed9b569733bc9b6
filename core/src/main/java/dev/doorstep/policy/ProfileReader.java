package dev.doorstep.policy;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import com.google.common.base.Enums;
import com.google.common.io.Resources;
import dev.doorstep.dns.ResolverAddress;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/** Reads built-in profiles and users' files. Every mistake is an IllegalArgumentException. */
public final class ProfileReader {
  public static final List<String> BUILT_IN =
      List.of(
          "inspect", "mail", "survey", "survey-web", "onboarding", "facts", "verify", "connect");

  private static final String EXTENDS = "extends";
  private static final String FAMILY = "family";
  private static final int MAX_DEPTH = 8;
  private static final int MAX_COUNT = 100_000_000;

  private final List<String> knownSections;
  private final TomlFile defaults = resource("defaults");

  public ProfileReader(List<String> knownSections) {
    this.knownSections = knownSections;
  }

  /** Reads the built-in profile of this name or, failing that, the file. */
  public Profile read(String nameOrFile) {
    Layers layers = layersOf(nameOrFile);
    String name = Path.of(nameOrFile).getFileName().toString().replaceFirst("(?i)\\.toml$", "");
    return bind(name, layers);
  }

  /** The profile as one commented file that extends nothing: every key with its value in force. */
  public String flattened(String nameOrFile) {
    var _ = read(nameOrFile);
    Layers layers = layersOf(nameOrFile);
    List<String> lines = new ArrayList<>(defaults.text().lines().toList());
    for (String key : defaults.values().keySet()) {
      String value = layers.get(key, ProfileReader::asToml);
      lines.set(defaults.lineOf(key) - 1, key.substring(key.indexOf('.') + 1) + " = " + value);
    }
    return String.join("\n", lines) + "\n";
  }

  private static String asToml(JsonNode value) {
    return value.isArray()
        ? value.valueStream().map(JsonNode::toString).collect(joining(", ", "[", "]"))
        : value.toString();
  }

  private Layers layersOf(String nameOrFile) {
    Set<String> keys = new LinkedHashSet<>(defaults.values().keySet());
    keys.add(EXTENDS);
    List<TomlFile> files = new ArrayList<>();
    for (String next = nameOrFile; ; ) {
      boolean builtIn = BUILT_IN.contains(next);
      if (!builtIn && !Files.exists(Path.of(next))) {
        String problem =
            "'%s' is neither a file nor a built-in profile (%s)"
                .formatted(next, String.join(", ", BUILT_IN));
        throw files.isEmpty()
            ? new IllegalArgumentException(problem)
            : files.getLast().mistake(EXTENDS, problem);
      }
      TomlFile file = builtIn ? resource(next) : TomlFile.read(Path.of(next));
      file.refuseUnknownKeys(keys);
      files.add(file);
      if (!file.values().containsKey(EXTENDS)) {
        if (!file.values().containsKey(FAMILY)) {
          throw file.mistake(EXTENDS, "is missing: name the profile that this one builds on");
        }
        files.add(defaults);
        return new Layers(files);
      }
      if (file.values().containsKey(FAMILY)) {
        throw file.mistake(FAMILY, "is inherited, so that limits carry over; remove this line");
      }
      if (files.size() > MAX_DEPTH) {
        throw file.mistake(EXTENDS, "these profiles extend each other in a circle");
      }
      String parent = new Layers(List.of(file)).text(EXTENDS);
      next = BUILT_IN.contains(parent) ? parent : Path.of(next).resolveSibling(parent).toString();
    }
  }

  private Profile bind(String name, Layers keys) {
    return new Profile(
        name,
        keys.matching(FAMILY, "[a-z0-9-]{1,40}", "a-z, 0-9 and -"),
        keys.get("kind", ProfileReader::kind),
        keys.text("description"),
        Set.copyOf(keys.list("sections", this::section)),
        keys.number("domains_without_contact", -1, MAX_COUNT),
        new Profile.Dns(
            keys.list("dns.resolvers", ProfileReader::resolver),
            keys.get("dns.rate", v -> Profile.parseRate(v.isString() ? v.asString() : "" + v)),
            keys.flag("dns.follow_references")),
        new Profile.Fetching(
            Set.copyOf(keys.list("fetch.ports", ProfileReader::port)),
            keys.duration("fetch.timeout", Duration.ofMillis(100), Duration.ofMinutes(2)),
            keys.number("fetch.max_bytes", 1, 16 << 20),
            keys.number("fetch.max_redirects", 0, 20),
            keys.number("fetch.connections_per_network", 1, 64),
            keys.number("fetch.hosts_per_registrable_domain", 1, MAX_COUNT)),
        new Profile.Site(
            keys.flag("site.obey_robots"),
            keys.flag("site.one_time_limit"),
            keys.flag("site.bare_handshake"),
            keys.flag("site.for_sale_record"),
            keys.flag("site.skip_mailbox_providers")),
        new Profile.Revisit(
            keys.duration("revisit.every"),
            keys.number("revisit.jitter_percent", 0, 50),
            keys.duration("revisit.after_error"),
            keys.duration("revisit.after_no_answer"),
            keys.duration("revisit.second_look")),
        new Profile.Website(
            keys.flag("website.staged"),
            keys.duration("website.connection_every"),
            keys.duration("website.network_every"),
            keys.number("website.connections_per_visit", 1, 100),
            keys.duration("website.domain_every"),
            keys.duration("website.files_after"),
            keys.duration("website.refresh_every"),
            keys.duration("website.refresh_gap"),
            keys.duration("website.without_https_every")),
        new Profile.Budget(
            keys.number("budget.per_hour", 0, MAX_COUNT),
            keys.number("budget.per_day", 0, MAX_COUNT),
            keys.number("budget.per_30_days", 0, MAX_COUNT)),
        new Profile.Requests(
            keys.number("requests.per_domain_per_hour", 0, MAX_COUNT),
            keys.number("requests.per_account_per_hour", 0, MAX_COUNT),
            keys.flag("requests.on_view")),
        new Profile.Proof(
            keys.matching("proof.meta_name", "[A-Za-z0-9._:-]{1,64}", "letters, digits and ._:-"),
            keys.matching(
                "proof.file_path",
                "(/\\.?[A-Za-z0-9_~-][A-Za-z0-9._~-]{0,63}){1,8}",
                "a path such as /.well-known/proof.txt"),
            keys.matching(
                "proof.txt_label",
                "_[a-z0-9_-]{0,61}[a-z0-9]",
                "one label in lower case that begins with _"),
            keys.duration("proof.recheck_every", Duration.ofHours(1), Duration.ofDays(3650)),
            keys.duration("proof.grace", Duration.ofHours(1), Duration.ofDays(3650))),
        new Profile.Rdap(
            keys.duration("rdap.request_every"), keys.duration("rdap.pause_without_retry_after")),
        new Profile.Keep(
            keys.flag("keep.results"),
            keys.flag("keep.page_details"),
            keys.duration("keep.contacts"),
            keys.duration("keep.history"),
            keys.duration("keep.viewed", Duration.ofDays(1), Duration.ofDays(36_500))));
  }

  private static Profile.Kind kind(JsonNode value) {
    return Enums.getIfPresent(Profile.Kind.class, Ascii.toUpperCase(Layers.asText(value)))
        .toJavaUtil()
        .orElseThrow(() -> new IllegalArgumentException("must be report, connection or proof"));
  }

  private static String resolver(JsonNode value) {
    String text = Layers.asText(value);
    var _ = ResolverAddress.parse(text);
    return text;
  }

  private static int port(JsonNode value) {
    int port = Layers.asNumber(value, 1, 65_535);
    checkArgument(port == 80 || port == 443, "may hold only 80 and 443");
    return port;
  }

  private String section(JsonNode value) {
    String section = Layers.asText(value);
    checkArgument(
        knownSections.contains(section),
        "'%s' is not one of %s",
        section,
        String.join(", ", knownSections));
    return section;
  }

  private static TomlFile resource(String name) {
    try {
      var url = Resources.getResource(ProfileReader.class, name + ".toml");
      return new TomlFile("built-in profile " + name, Resources.toString(url, UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
