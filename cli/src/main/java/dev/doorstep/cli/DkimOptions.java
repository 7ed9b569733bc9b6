package dev.doorstep.cli;

import static com.google.common.base.Preconditions.checkArgument;

import dev.doorstep.Doorstep;
import dev.doorstep.dkim.Selector;
import dev.doorstep.policy.Profile;
import java.util.List;
import picocli.CommandLine.Option;

/** The DKIM selectors that hold for every domain of a command. */
final class DkimOptions {
  @Option(
      names = "--dkim-selector",
      split = ",",
      paramLabel = "NAME",
      hideParamSyntax = true,
      description = "Check this DKIM key: the s= of a mail's DKIM-Signature header. Repeatable.")
  private List<String> selectors = List.of();

  void addTo(Doorstep.Builder builder, Profile profile, Console console) {
    checkArgument(
        selectors.size() <= Selector.MAX_PER_DOMAIN,
        "--dkim-selector takes at most %s selectors",
        Selector.MAX_PER_DOMAIN);
    selectors.forEach(builder::dkimSelector);
    if (!selectors.isEmpty() && !profile.sections().contains("dkim")) {
      console.say("--dkim-selector has no effect, since the dkim section is not checked");
    }
  }
}
