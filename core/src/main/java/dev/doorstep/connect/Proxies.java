package dev.doorstep.connect;

import dev.doorstep.name.Network;
import dev.doorstep.provider.HostPatterns;
import dev.doorstep.provider.ProviderTable;
import java.net.InetAddress;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Recognises proxies and CDNs by their published networks, and by the names of their aliases. */
final class Proxies {
  private static final Proxies TABLE = new Proxies();

  private final Map<Network, String> networks = new LinkedHashMap<>();
  private final HostPatterns<String> aliases;

  private Proxies() {
    HostPatterns.Builder<String> hosts = HostPatterns.builder();
    ProviderTable.resource(Proxies.class, "proxies.txt")
        .forEachRow(
            (provider, words) -> {
              for (String word : words) {
                if (word.contains("/")) {
                  networks.put(Network.parse(word), provider);
                } else {
                  hosts.add(word, provider);
                }
              }
            });
    aliases = hosts.build();
  }

  static Optional<String> named(String alias) {
    return TABLE.aliases.match(alias);
  }

  static Optional<String> at(List<InetAddress> addresses) {
    return TABLE.networks.entrySet().stream()
        .filter(entry -> addresses.stream().anyMatch(entry.getKey()::contains))
        .map(Map.Entry::getValue)
        .findFirst();
  }
}
