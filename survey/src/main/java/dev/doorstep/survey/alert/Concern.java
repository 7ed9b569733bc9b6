package dev.doorstep.survey.alert;

import com.google.common.base.Ascii;
import dev.doorstep.check.Finding;
import dev.doorstep.name.DomainName;
import dev.doorstep.policy.Profile;
import dev.doorstep.store.Alert;
import dev.doorstep.store.AlertBook.Fact;
import org.jspecify.annotations.Nullable;

/**
 * Something about one section of a domain that is worth an alert.
 *
 * @param include the included SPF record in which the change lies, if it does
 * @param finding what the report now says of it
 */
record Concern(
    Alert.Kind kind,
    String section,
    Fact fact,
    String was,
    String became,
    @Nullable Finding finding,
    @Nullable Include include) {
  private static final int LONGEST_TEXT = 500;

  /** A date was read from a certificate or a registry, and is no hiccup of the network. */
  boolean needsSecondLook() {
    return kind != Alert.Kind.CERTIFICATE_EXPIRING && kind != Alert.Kind.REGISTRATION_EXPIRING;
  }

  Alert.Topic topic(Profile profile) {
    return new Alert.Topic(kind, profile.name(), section, include == null ? null : include.name());
  }

  Alert.Subject about(DomainName domain, boolean confirmed) {
    return new Alert.Subject(
        domain,
        new Alert.Particulars(
            shortened(was),
            shortened(became),
            finding == null ? null : shortened(finding.message()),
            finding == null ? null : shortened(finding.fix()),
            confirmed,
            null));
  }

  static String shortened(String text) {
    return Ascii.truncate(text, LONGEST_TEXT, "…");
  }
}
