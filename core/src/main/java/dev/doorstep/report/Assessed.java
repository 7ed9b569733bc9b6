package dev.doorstep.report;

import dev.doorstep.policy.Profile;
import java.time.Instant;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A dossier and its two reports, each made when first wanted. They are mostly one and the same,
 * which spares a scan judging every domain once for the store and once for its output.
 */
public final class Assessed {
  private final Dossier dossier;
  private final Profile profile;
  private @Nullable Report latest;

  public Assessed(Dossier dossier, Profile profile) {
    this.dossier = dossier;
    this.profile = profile;
  }

  public Dossier dossier() {
    return dossier;
  }

  /** The latest attempt, in the profile's sections. */
  public Report latest(Instant now) {
    if (latest == null) {
      latest = new Assessor(profile).latest(dossier, Set.of(), now);
    }
    return latest;
  }

  /** The stored view of every section that is held, whichever profile of the family observed it. */
  public Report held() {
    for (Map.Entry<String, Dossier.Entry> entry : dossier.entries().entrySet()) {
      if (entry.getValue().lastGood() != null || !profile.sections().contains(entry.getKey())) {
        return Assessor.ofAllSections(profile, dossier).stored(dossier);
      }
    }
    return latest(Instant.EPOCH);
  }
}
