package dev.doorstep.connect;

import com.google.common.collect.ImmutableMap;
import dev.doorstep.provider.ProviderTable;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How a DNS host's form wants a record.
 *
 * @param apexHost the host field for the zone's own name
 * @param apexAliasType the type that points that name at another; null if the host has none
 * @param finalDot whether the zone is appended to a target that does not end in a dot
 */
record HostForm(String apexHost, @Nullable String apexAliasType, boolean finalDot) {
  private static final HostForm USUAL = new HostForm("@", "ALIAS", false);
  private static final Map<String, HostForm> BY_PROVIDER = read();

  static HostForm of(@Nullable String provider) {
    return provider == null ? USUAL : BY_PROVIDER.getOrDefault(provider, USUAL);
  }

  private static Map<String, HostForm> read() {
    ImmutableMap.Builder<String, HostForm> forms = ImmutableMap.builder();
    ProviderTable.resource(HostForm.class, "host-forms.txt")
        .forEachRow(
            (provider, words) ->
                forms.put(
                    provider,
                    new HostForm(
                        words.get(0).equals("blank") ? "" : words.get(0),
                        words.get(1).equals("none") ? null : words.get(1),
                        words.get(2).equals("dot"))));
    return forms.buildOrThrow();
  }
}
