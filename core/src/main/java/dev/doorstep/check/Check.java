package dev.doorstep.check;

import dev.doorstep.dns.Question;
import dev.doorstep.name.DomainName;
import dev.doorstep.policy.Step;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One section of the report, from the wire to its findings. Implementations are thread-safe.
 *
 * @param <O> the observation: plain data, which is stored as JSON and must hold no page body
 * @param <D> the section's fields in the report
 */
public abstract class Check<O, D extends Details> {
  private static final Gap NOT_DUE = Gap.of(Reason.NOT_DUE);

  private final Rules rules;
  private final String title;
  private final Step step;
  private final Class<O> observationType;
  private final Class<D> detailsType;

  protected Check(
      Rules rules, String title, Step step, Class<O> observationType, Class<D> detailsType) {
    this.rules = rules;
    this.title = title;
    this.step = step;
    this.observationType = observationType;
    this.detailsType = detailsType;
  }

  /** The questions that every domain gets. Those of all checks go out together. */
  public List<Question<?>> openingQuestions(DomainName domain) {
    return List.of();
  }

  /** Sections that {@link #assess} cannot do without. They are observed even if not shown. */
  public List<String> needs() {
    return List.of();
  }

  /** What the section says while no outcome is held for it. */
  public Gap gapWithoutOutcome() {
    return NOT_DUE;
  }

  /** Whether what is held, if anything, covers all that {@link #observe} would now look at. */
  public boolean isAnsweredBy(@Nullable Outcome<?> held, DomainName domain) {
    return held != null;
  }

  /** Whether this DNS check also fetches the files that its records point to. */
  public boolean fetchesFiles() {
    return false;
  }

  /** Looks. Blocking is fine: the other checks go on meanwhile. */
  public abstract Outcome<O> observe(Visit visit);

  /** Judges, without I/O, so that a stored observation can be judged again by better rules. */
  public abstract Section<D> assess(O observation, Assessment assessment);

  /** The section's key in reports, profiles and options. */
  public final String name() {
    return rules.section();
  }

  /** The section's name for people. */
  public final String title() {
    return title;
  }

  public final Rules rules() {
    return rules;
  }

  public final Step step() {
    return step;
  }

  public final Class<O> observationType() {
    return observationType;
  }

  public final Class<D> detailsType() {
    return detailsType;
  }
}
