package dev.doorstep.ownership;

import dev.doorstep.name.DomainName;
import dev.doorstep.policy.Profile;

/** What to publish, for each method. Any one of them will do. */
public record Instructions(MetaTag meta, TextFile file, TxtRecord dns) {
  /** {@code tag} goes into the head of the page at {@code url}. */
  public record MetaTag(String url, String tag) {}

  /** {@code line} is a line of the file at {@code url}, which may hold others. */
  public record TextFile(String url, String line) {}

  public record TxtRecord(String name, String type, String value) {}

  static Instructions of(DomainName domain, String token, Profile.Proof settings) {
    String origin = "https://" + domain;
    return new Instructions(
        new MetaTag(
            origin + "/", "<meta name=\"" + settings.metaName() + "\" content=\"" + token + "\">"),
        new TextFile(origin + settings.filePath(), token),
        new TxtRecord(settings.txtLabel() + "." + domain, "TXT", token));
  }
}
