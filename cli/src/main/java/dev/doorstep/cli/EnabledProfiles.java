package dev.doorstep.cli;

import com.google.common.collect.Iterables;
import dev.doorstep.Profiles;
import dev.doorstep.policy.Profile;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The profiles that a node offers beside that of its rounds. */
final class EnabledProfiles {
  private static final List<String> BY_DEFAULT = List.of("onboarding", "connect", "verify");

  @Option(
      names = "--enable-profile",
      split = ",",
      paramLabel = "NAME|FILE",
      hideParamSyntax = true,
      description =
          "A profile that requests may name, beside the rounds', onboarding, connect and verify."
              + " Repeatable.")
  private List<String> enabled = List.of();

  /** An operator's own profile for connections or proofs takes the place of the built-in one. */
  List<Profile> load(NetworkOptions network) {
    List<Profile> profiles = new ArrayList<>();
    for (String name : Iterables.concat(enabled, BY_DEFAULT)) {
      Profile profile = network.withResolvers(Profiles.load(name.trim()));
      if (profile.kind() == Profile.Kind.REPORT
          || profiles.stream().noneMatch(earlier -> earlier.kind() == profile.kind())) {
        profiles.add(profile);
      }
    }
    return profiles;
  }
}
