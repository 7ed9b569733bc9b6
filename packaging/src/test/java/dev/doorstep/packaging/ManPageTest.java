package dev.doorstep.packaging;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorstep.cli.Main;
import java.io.IOException;
import java.time.LocalDate;
import org.junit.jupiter.api.Test;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

class ManPageTest {
  private static final LocalDate DATE = LocalDate.of(2027, 1, 31);

  @Command(name = "knock", description = "Knocks. Then waits.")
  static final class Knock {
    @Option(names = "--at-door", required = true, paramLabel = "N", description = ".so \\ 'ü'")
    int door;

    @Parameters(arity = "0..*", paramLabel = "NAME", description = "Who.")
    String[] names = {};
  }

  @Test
  void helpTextIsNeverTakenForMarkup() throws IOException {
    assertThat(ManPage.of(new Usage(CommandSpec.forAnnotatedObject(new Knock())), DATE))
        .startsWith(".TH KNOCK 1 2027-01-31 ")
        .contains(
            "\nknock \\- Knocks\n",
            "\n"
                + "\\fBknock\\fR \\fB\\-\\-at\\-door\\fR \\fIN\\fR [\\fIOPTIONS\\fR]"
                + " [\\fINAME\\fR...]\n",
            "\n\\&.so \\e \\(aq\\[u00FC]\\(aq\n");
  }

  @Test
  void pagesLeadDownToSubcommandsAndBack() throws IOException {
    CommandSpec token = Main.commandTree().subcommands().get("token").getCommandSpec();

    assertThat(ManPage.of(new Usage(token), DATE))
        .contains("\\fBdoorstep\\-token\\-create\\fR(1)\nMakes a token and prints it.\n")
        .endsWith(".SH SEE ALSO\n\\fBdoorstep\\fR(1)\n");
  }
}
