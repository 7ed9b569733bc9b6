package dev.doorstep.server.pages;

import com.google.common.base.Strings;
import dev.doorstep.report.Json;
import dev.doorstep.server.Access;
import dev.doorstep.server.Node;
import dev.doorstep.server.Routes;
import dev.doorstep.server.api.Api;
import dev.doorstep.server.auth.Sessions;
import dev.doorstep.server.auth.Token;
import dev.doorstep.server.http.Problem;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.util.Map;

/** The pages that people read. */
public final class Pages {
  private final Node node;
  private final Renderer renderer;

  public Pages(Node node) {
    this.node = node;
    this.renderer = new Renderer(node.settings());
  }

  public void register(Routes routes) {
    new Dashboard(node, renderer).register(routes);
    new ListPages(node, renderer).register(routes);
    new DomainPages(node, renderer).register(routes);
    new OwnerPages(node, renderer).register(routes);
    new OperatorPages(node, renderer).register(routes);
    new AlertPages(node, renderer).register(routes);
    new BotPages(node, renderer).register(routes);
    ApiPage api = new ApiPage(Json.PUBLIC.readTree(Api.description()));
    routes.get(
        ApiPage.PATH, Access.PUBLIC_READ, ctx -> renderer.send(ctx, "api", Map.of("api", api)));
    routes.get("/sign-in", Access.OPEN, ctx -> showSignIn(ctx, false));
    routes.post("/sign-in", Access.OPEN, this::signIn);
    routes.post("/sign-out", Access.OPEN, Pages::signOut);
    routes.onPageError(this::showProblem);
  }

  private void showSignIn(Context ctx, boolean refused) {
    renderer.send(ctx, "signIn", Map.of("refused", refused));
  }

  private void signIn(Context ctx) {
    Token token = Sessions.signIn(ctx, Strings.nullToEmpty(ctx.formParam("token"))).orElse(null);
    if (token != null) {
      ctx.redirect(token.account() == null ? "/" : OwnerPages.PATH, HttpStatus.SEE_OTHER);
    } else {
      showSignIn(ctx.status(HttpStatus.FORBIDDEN), true);
    }
  }

  private static void signOut(Context ctx) {
    Sessions.signOut(ctx);
    ctx.redirect("/", HttpStatus.SEE_OTHER);
  }

  private void showProblem(Context ctx, Problem problem) {
    renderer.message(ctx, problem.title(), Show.sentence(problem.detail()));
  }
}
