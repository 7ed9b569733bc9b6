package dev.doorstep.rdap;

import static dev.doorstep.rdap.LenientJson.items;

import com.google.common.base.Ascii;
import dev.doorstep.name.DomainName;
import dev.doorstep.provider.ProviderTable;
import dev.doorstep.web.Urls;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import okhttp3.HttpUrl;
import tools.jackson.databind.JsonNode;

/** Which RDAP server answers for a domain (RFC 9224 §4). */
public final class RdapServers {
  /** How the bootstrap file writes the root of the name space. */
  private static final String ROOT = "";

  private final Map<String, HttpUrl> baseBySuffix;

  private RdapServers(Map<String, HttpUrl> baseBySuffix) {
    this.baseBySuffix = Map.copyOf(baseBySuffix);
  }

  /**
   * Reads IANA's {@code dns.json}, and adds the country registries that it lacks. Empty if it names
   * no server, so that a broken download never reads as "no registry has RDAP".
   */
  public static Optional<RdapServers> parse(byte[] ianaBootstrapJson) {
    Map<String, HttpUrl> bases = new HashMap<>();
    for (JsonNode service : LenientJson.read(ianaBootstrapJson).path("services")) {
      items(service.path(1))
          .flatMap(url -> Stream.ofNullable(Urls.parse(LenientJson.text(url))))
          .min(Comparator.comparing(url -> !url.isHttps()))
          .ifPresent(base -> suffixes(service).forEach(suffix -> bases.putIfAbsent(suffix, base)));
    }
    if (bases.isEmpty()) {
      return Optional.empty();
    }
    ProviderTable.resource(RdapServers.class, "country-registries.txt")
        .forEachRow(
            (registry, row) -> {
              HttpUrl base = HttpUrl.get(row.getFirst());
              row.stream().skip(1).forEach(suffix -> bases.putIfAbsent(suffix, base));
            });
    return Optional.of(new RdapServers(bases));
  }

  private static Stream<String> suffixes(JsonNode service) {
    return items(service.path(0))
        .filter(JsonNode::isString)
        .map(suffix -> Ascii.toLowerCase(suffix.asString()));
  }

  /**
   * Where to ask about a registered name; empty if its registry has no RDAP. The URL is plain HTTP
   * only where the registry offers nothing else.
   */
  public Optional<HttpUrl> urlFor(DomainName registered) {
    return Stream.concat(
            registered.andParents().stream().map(DomainName::toString), Stream.of(ROOT))
        .flatMap(suffix -> Stream.ofNullable(baseBySuffix.get(suffix)))
        .findFirst()
        .map(base -> base.newBuilder().addPathSegments("domain/" + registered).build());
  }
}
