package dev.doorstep.server.auth;

import static java.util.Objects.requireNonNullElse;

import dev.doorstep.ownership.Account;
import dev.doorstep.survey.view.Audience;
import io.javalin.http.Context;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Whoever made a request, and what they may do. */
public final class Viewer {
  private static final String ATTRIBUTE = Viewer.class.getName();
  private static final Duration FORM_LIFETIME = Duration.ofDays(1);

  private final Context ctx;
  private final @Nullable Token token;
  private final boolean sentToken;
  private @Nullable String formSecret;

  private Viewer(
      Context ctx, @Nullable Token token, boolean sentToken, @Nullable String formSecret) {
    this.ctx = ctx;
    this.token = token;
    this.sentToken = sentToken;
    this.formSecret = formSecret;
  }

  /** An anonymous viewer, for a request that was refused before it was authenticated. */
  public static Viewer of(Context ctx) {
    Viewer known = ctx.attribute(ATTRIBUTE);
    return known != null
        ? known
        : new Viewer(ctx, null, false, Cookies.VISITOR.read(ctx).orElse(null)).remembered();
  }

  static Viewer withToken(Context ctx, Token token) {
    return new Viewer(ctx, token, true, null).remembered();
  }

  static Viewer inSession(Context ctx, Token token, String session) {
    return new Viewer(ctx, token, false, session).remembered();
  }

  private Viewer remembered() {
    ctx.attribute(ATTRIBUTE, this);
    return this;
  }

  public Optional<String> tokenName() {
    return Optional.ofNullable(token).map(Token::name);
  }

  public boolean isSignedIn() {
    return token != null;
  }

  public boolean canRead() {
    return token != null && token.allows(Token.Scope.READ);
  }

  public boolean canCheck() {
    return token != null && token.allows(Token.Scope.CHECK);
  }

  /** The account that the viewer's token is bound to. */
  public Optional<Account> account() {
    return Optional.ofNullable(token).map(Token::account);
  }

  public boolean canOperate() {
    return token != null && token.allows(Token.Scope.OPERATE);
  }

  public Audience audience() {
    return canRead() ? Audience.OPERATOR : Audience.PUBLIC;
  }

  /** The value of a form's {@code csrf} field. A browser without a session gets a cookie for it. */
  public String csrfToken() {
    if (formSecret == null) {
      formSecret = Secrets.random();
      Cookies.VISITOR.set(ctx, formSecret, FORM_LIFETIME);
    }
    return Secrets.hash("csrf " + formSecret);
  }

  /** Whether a change was meant: no other site can make a browser send a token, or our field. */
  public boolean meantThisRequest() {
    if (sentToken) {
      return true;
    }
    // Other ports and sibling hosts can plant cookies, so the browser's own word is heard too.
    String site = requireNonNullElse(ctx.header("Sec-Fetch-Site"), "none");
    String field = ctx.formParam("csrf");
    return (site.equals("same-origin") || site.equals("none"))
        && formSecret != null
        && field != null
        && Secrets.same(field, csrfToken());
  }
}
