package dev.doorstep.survey.view;

import dev.doorstep.policy.Profile;
import java.util.Set;

/** Who is looking. */
public enum Audience {
  OPERATOR,
  /** Sees the domains of public lists, and by name the {@code facts} of those in no list. */
  PUBLIC;

  private static final String PUBLISHED_FAMILY = "facts";

  /** That these hold a domain at all tells that a customer entered it. */
  private static final Set<String> CUSTOMERS_FAMILIES = Set.of("onboarding", "connect", "verify");

  /** Whether a profile's result may be looked up by name for a domain that is in no list at all. */
  boolean seesUnlistedOf(Profile profile) {
    return this == OPERATOR || profile.family().equals(PUBLISHED_FAMILY);
  }

  /**
   * The profile without the sections that this audience may not see. A domain has one result, so
   * its DKIM selectors may be those of a private list, or of one that is gone.
   */
  Profile sightOf(Profile profile) {
    return this == OPERATOR ? profile : profile.narrowed(section -> !section.equals("dkim"));
  }

  public boolean seesAnyOf(Profile profile) {
    return this == OPERATOR || !CUSTOMERS_FAMILIES.contains(profile.family());
  }
}
