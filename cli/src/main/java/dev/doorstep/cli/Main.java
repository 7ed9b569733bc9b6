package dev.doorstep.cli;

import com.google.common.base.Throwables;
import dev.doorstep.Profiles;
import dev.doorstep.fault.LimitException;
import dev.doorstep.fault.OutageException;
import dev.doorstep.gate.Target;
import dev.doorstep.gate.dns.ResolverUnavailableException;
import dev.doorstep.name.DomainName;
import dev.doorstep.policy.Durations;
import dev.doorstep.policy.Identity;
import dev.doorstep.store.sql.Location;
import dev.doorstep.survey.list.UnusableListException;
import java.io.IOException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.SequencedMap;
import java.util.function.Function;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParameterException;

/**
 * The entry point: finds the subcommand, and turns whatever goes wrong into a message and a status.
 */
@Command(
    name = "doorstep",
    version = "doorstep " + Identity.VERSION,
    mixinStandardHelpOptions = true,
    scope = CommandLine.ScopeType.INHERIT,
    sortOptions = false,
    usageHelpWidth = 100,
    description = "A polite domain observatory: what a domain publishes, and whether it is alive.")
public final class Main {
  private static final SequencedMap<String, Function<Console, Object>> COMMANDS = commands();

  private Main() {}

  private static SequencedMap<String, Function<Console, Object>> commands() {
    SequencedMap<String, Function<Console, Object>> commands = new LinkedHashMap<>();
    commands.put("check", CheckCommand::new);
    commands.put("scan", ScanCommand::new);
    commands.put("spf", SpfCommand::new);
    commands.put("connect", ConnectCommand::new);
    commands.put("verify", VerifyCommand::new);
    commands.put("demo", DemoCommand::new);
    commands.put("import", ImportCommand::new);
    commands.put("list", ListCommand::new);
    commands.put("stats", StatsCommand::new);
    commands.put("export", ExportCommand::new);
    commands.put("report", ReportCommand::new);
    commands.put("history", HistoryCommand::new);
    commands.put("serve", ServeCommand::new);
    commands.put("init", InitCommand::new);
    commands.put("token", TokenCommand::new);
    commands.put("webhook", WebhookCommand::new);
    commands.put("store", StoreCommand::new);
    commands.put("optout", OptOutCommand::new);
    commands.put("contacts", ContactsCommand::new);
    commands.put("website", WebsiteCommand::new);
    commands.put("profile", ProfileCommand::new);
    commands.put("findings", FindingsCommand::new);
    return commands;
  }

  public static void main(String[] args) {
    // Nearly every command needs a profile, whose classes take as long to set up as the options do.
    Thread.ofPlatform().daemon().start(() -> Profiles.load("mail"));
    System.exit(run(Console.ofProcess(), args));
  }

  /** Every command with its options, from which the man pages and the completion are made. */
  public static CommandLine.Model.CommandSpec commandTree() {
    return commandLine(Console.ofProcess()).getCommandSpec();
  }

  /** Runs one command, and returns its exit status. */
  static int run(Console console, String... args) {
    try {
      CommandLine line = commandLine(console, args);
      if (args.length == 0) {
        line.usage(console.err());
        return Exit.WRONG_USE;
      }
      int status = line.execute(args);
      return console.out().checkError()
          ? explain(new IOException("standard output is closed or full"), console)
          : status;
    } catch (RuntimeException | OutOfMemoryError e) {
      return explain(e, console);
    } finally {
      console.flush();
    }
  }

  static CommandLine commandLine(Console console, String... args) {
    CommandLine line = new CommandLine(new Main());
    // Reading every command's options would take longer than a check.
    boolean named = args.length > 0 && COMMANDS.containsKey(args[0]);
    COMMANDS.forEach(
        (name, command) -> {
          if (!named || name.equals(args[0])) {
            line.addSubcommand(name, command.apply(console));
          }
        });
    return line.setOut(console.out())
        .setErr(console.err())
        .setExpandAtFiles(false) // @example.com is a sender, not a file of options
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setOverwrittenOptionsAllowed(true)
        .registerConverter(Duration.class, converter(Durations::parse))
        .registerConverter(Target.class, converter(Target::parse))
        .registerConverter(DomainName.class, converter(DomainName::parse))
        .setDefaultValueProvider(
            Settings.load(console, args, () -> commandLine(console).getCommandSpec()))
        .setParameterExceptionHandler((e, _) -> explainUse(e, console))
        .setExecutionExceptionHandler((e, _, _) -> explain(e, console));
  }

  private static <T> CommandLine.ITypeConverter<T> converter(Function<String, T> parse) {
    return text -> {
      try {
        return parse.apply(text);
      } catch (IllegalArgumentException e) {
        throw new CommandLine.TypeConversionException(e.getMessage());
      }
    };
  }

  private static int explainUse(ParameterException e, Console console) {
    console.say(Location.withoutPasswords("" + e.getMessage()));
    CommandLine.UnmatchedArgumentException.printSuggestions(e, console.err());
    console
        .err()
        .println("See '" + e.getCommandLine().getCommandSpec().qualifiedName() + " --help'.");
    return Exit.WRONG_USE;
  }

  private static int explain(Throwable thrown, Console console) {
    if (console.variable("DOORSTEP_DEBUG").isPresent()) {
      thrown.printStackTrace(console.err());
    }
    for (Throwable e : Throwables.getCausalChain(thrown)) {
      if (e instanceof IllegalArgumentException || e instanceof UnusableListException) {
        console.say(Location.withoutPasswords("" + e.getMessage()));
        return Exit.WRONG_USE;
      }
      if (e instanceof LimitException limit) {
        console.say(limit.inWords());
        return Exit.COULD_NOT_WORK;
      }
      if (e instanceof OutageException) {
        boolean dns = e instanceof ResolverUnavailableException;
        console.say(
            e.getMessage() + (dns ? ". Check the network, or name another with --resolver." : ""));
        return Exit.COULD_NOT_WORK;
      }
      if (e instanceof IOException) {
        if (!"Broken pipe".equals(e.getMessage())) { // the reader has what it wanted
          console.say("cannot write: " + e.getMessage());
        }
        return Exit.COULD_NOT_WORK;
      }
    }
    console.say(
        "internal error: " + thrown + ". Please report it; DOORSTEP_DEBUG=1 shows where it arose.");
    return Exit.COULD_NOT_WORK;
  }
}
