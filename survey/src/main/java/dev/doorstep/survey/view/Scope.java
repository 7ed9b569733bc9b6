package dev.doorstep.survey.view;

import dev.doorstep.policy.Profile;
import dev.doorstep.store.Dimension;
import org.jspecify.annotations.Nullable;

/**
 * The domains that a figure or a search is about.
 *
 * @param list a list's name, or null for all that the audience may see
 * @param value the TLD, mail host or DNS host; empty for the hosts that have no known provider
 */
public record Scope(
    Profile profile,
    Audience audience,
    @Nullable String list,
    Dimension dimension,
    String value,
    Among among) {

  public Scope {
    profile = audience.sightOf(profile);
  }

  public static Scope whole(Profile profile, Audience audience) {
    return new Scope(profile, audience, null, Dimension.ALL, "", Among.ALL);
  }

  public Scope inList(@Nullable String name) {
    return new Scope(profile, audience, name, dimension, value, among);
  }

  public Scope within(Dimension newDimension, String newValue) {
    return new Scope(profile, audience, list, newDimension, newValue, among);
  }

  public Scope among(Among newAmong) {
    return new Scope(profile, audience, list, dimension, value, newAmong);
  }
}
