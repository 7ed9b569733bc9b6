package dev.doorstep.survey.alert;

import com.google.common.base.Joiner;
import com.google.common.collect.Lists;
import com.google.common.escape.Escaper;
import com.google.common.escape.Escapers;
import dev.doorstep.check.Words;
import dev.doorstep.report.Checks;
import dev.doorstep.report.Json;
import dev.doorstep.store.Alert;
import dev.doorstep.store.Webhook;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** An alert in words, and in the two forms that webhooks take. */
final class Messages {
  /** Keeps a message under the megabyte or so at which receivers stop reading. */
  static final int MOST_DOMAINS = 500;

  private static final int MOST_DOMAINS_IN_CHAT = 100;
  private static final Escaper SLACK =
      Escapers.builder()
          .addEscape('&', "&amp;")
          .addEscape('<', "&lt;")
          .addEscape('>', "&gt;")
          .addEscape('`', "'")
          .build();
  private static final Pattern UNSEEN = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]");

  /** Chats that imitate Slack's hooks ring everyone for these, even without Slack's brackets. */
  private static final Pattern MENTION = Pattern.compile("(?i)@(?=(all|channel|everyone|here)\\b)");

  private Messages() {}

  static ObjectNode body(Alert alert, Webhook.Format format) {
    return switch (format) {
      case STANDARD -> standard(alert);
      // Slack links a domain's name, and would visit its site to show a stranger's preview.
      case SLACK ->
          Json.PUBLIC
              .createObjectNode()
              .put("text", chat(alert))
              .put("unfurl_links", false)
              .put("unfurl_media", false);
    };
  }

  /** One line, which may quote the name of a stranger's include. */
  static String summary(Alert alert) {
    return summary(alert, UnaryOperator.identity());
  }

  private static String summary(Alert alert, UnaryOperator<String> quote) {
    Alert.Topic topic = alert.topic();
    String who =
        alert.domains() == 1
            ? alert.subjects().getFirst().domain().toString()
            : Words.count(alert.domains(), "domain");
    String title = topic.section() == null ? "" : Checks.STANDARD.named(topic.section()).title();
    String what =
        switch (topic.kind()) {
          case POLICY_WEAKENED -> title + " became weaker for " + who;
          case RECORD_INVALID -> title + " became invalid for " + who;
          case MX_CHANGED -> "The mail hosts of " + who + " changed";
          case NS_CHANGED -> "The nameservers of " + who + " changed";
          case DOMAIN_GONE -> who + " no longer exists in DNS";
          case SITE_DIED -> "The website of " + who + " is dead or parked";
          case CERTIFICATE_INVALID -> "The certificate of " + who + " became invalid";
          case CERTIFICATE_EXPIRING -> "The certificate of " + who + " is about to expire";
          case REGISTRATION_EXPIRING -> "The registration of " + who + " is running out";
          case PROOF_CHANGED ->
              "A proof of ownership of "
                  + who
                  + " is now "
                  + alert.subjects().getFirst().particulars().became();
          case WEBHOOK_TEST -> "This is a test of Doorstep's alerts";
        };
    return topic.cause() == null
        ? what
        : what + ", through the include " + quote.apply(topic.cause());
  }

  private static ObjectNode standard(Alert alert) {
    Alert.Topic topic = alert.topic();
    ObjectNode body =
        Json.PUBLIC
            .createObjectNode()
            .put("type", topic.kind().type())
            .put("timestamp", alert.raisedAt().truncatedTo(ChronoUnit.SECONDS).toString());
    ArrayNode domains =
        body.putObject("data")
            .put("summary", summary(alert))
            .put("list", alert.list())
            .put("profile", topic.profile())
            .put("section", topic.section())
            .put("cause", topic.cause())
            .put("domain_count", alert.domains())
            .putArray("domains");
    for (Alert.Subject subject : alert.subjects()) {
      ObjectNode particulars = Json.PUBLIC.valueToTree(subject.particulars());
      domains.addObject().put("domain", subject.domain().toString()).setAll(particulars);
    }
    return body;
  }

  private static String chat(Alert alert) {
    StringJoiner text = new StringJoiner("\n");
    text.add(
        summary(alert, Messages::quoted)
            + (alert.list() == null ? "" : " (list " + quoted(alert.list()) + ")"));
    List<Alert.Subject> subjects = alert.subjects();
    if (subjects.size() == 1) {
      Alert.Particulars only = subjects.getFirst().particulars();
      addLine(text, "Proof", only.proof());
      addLine(text, "Was", only.was());
      addLine(text, only.confirmed() ? "Now" : "Now (not confirmed)", only.became());
    } else if (!subjects.isEmpty()) {
      int shown = Math.min(subjects.size(), MOST_DOMAINS_IN_CHAT);
      int more = alert.domains() - shown;
      text.add(
          Joiner.on(", ").join(Lists.transform(subjects.subList(0, shown), Alert.Subject::domain))
              + (more > 0 ? " and " + more + " more" : ""));
    }
    subjects.stream()
        .map(Alert.Subject::particulars)
        .filter(particulars -> particulars.problem() != null)
        .findFirst()
        .ifPresent(
            particulars -> {
              addLine(text, "Problem", particulars.problem());
              addLine(text, "Fix", particulars.fix());
            });
    return text.toString();
  }

  private static void addLine(StringJoiner text, String label, @Nullable String value) {
    if (value != null) {
      text.add(label + ": " + quoted(value));
    }
  }

  /** Strangers' text as one code span, in which nothing is a link, a mention or markup. */
  private static String quoted(String text) {
    String line = UNSEEN.matcher(text).replaceAll(" ");
    return "`" + SLACK.escape(MENTION.matcher(line).replaceAll("@\u200b")) + "`";
  }
}
