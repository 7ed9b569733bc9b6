package dev.doorstep.cli;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Ascii;
import dev.doorstep.Profiles;
import dev.doorstep.policy.Profile;
import dev.doorstep.report.Checks;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which profile, and how it is narrowed. */
final class ProfileOptions {
  @Option(
      names = "--profile",
      paramLabel = "NAME|FILE",
      description = "What is checked, and within which limits. See 'doorstep profile list'.")
  private @Nullable String profile;

  @Option(
      names = "--only",
      split = ",",
      paramLabel = "SECTION",
      description = "Check only these of the profile's sections.")
  private List<String> only = List.of();

  @Option(
      names = "--skip",
      split = ",",
      paramLabel = "SECTION",
      description = "Leave these sections out.")
  private List<String> skip = List.of();

  @Option(
      names = "--rate",
      paramLabel = "N|unlimited",
      description = "Domains a second. It lifts no other limit.")
  private @Nullable String rate;

  String nameOr(String byDefault) {
    return requireNonNullElse(profile, byDefault);
  }

  Profile load(String byDefault) {
    Profile whole = Profiles.load(nameOr(byDefault));
    whole.requireKind(Profile.Kind.REPORT);
    List<String> wanted = sections(only);
    List<String> unwanted = sections(skip);
    for (String section : wanted) {
      checkArgument(
          whole.sections().contains(section),
          "the %s profile does not check %s, and --only cannot add to a profile",
          whole.name(),
          section);
    }
    Profile narrowed =
        whole.narrowed(
            section ->
                (wanted.isEmpty() || wanted.contains(section)) && !unwanted.contains(section));
    checkArgument(!narrowed.sections().isEmpty(), "no section is left to check");
    return rate == null ? narrowed : narrowed.withRate(Profile.parseRate(rate));
  }

  private static List<String> sections(List<String> typed) {
    return typed.stream()
        .map(
            name ->
                Checks.STANDARD
                    .named(Ascii.toLowerCase(name.trim()).replaceAll("[-.]", "_"))
                    .name())
        .toList();
  }
}
