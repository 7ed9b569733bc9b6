package dev.doorstep.server.pages;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import dev.doorstep.server.ServerSettings;
import dev.doorstep.server.auth.Viewer;
import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import io.javalin.http.Context;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;

/** Fills in the templates, which the build compiles into this package. They escape all text. */
final class Renderer {
  static final String HTML = "text/html; charset=utf-8";

  private static final String ASSETS = "/dev/doorstep/server/assets/";
  private static final TemplateEngine TEMPLATES =
      TemplateEngine.createPrecompiled(
          null, ContentType.Html, Renderer.class.getClassLoader(), Renderer.class.getPackageName());

  private final ServerSettings settings;

  Renderer(ServerSettings settings) {
    this.settings = settings;
  }

  static String render(String template, Map<String, Object> parameters) {
    StringOutput html = new StringOutput();
    TEMPLATES.render(template + ".jte", parameters, html);
    return html.toString();
  }

  /** The stylesheets as one element, for a file that may load nothing. */
  static String styleElement(String... stylesheets) {
    StringBuilder element = new StringBuilder("<style>\n");
    try {
      for (String name : stylesheets) {
        element.append(
            Resources.toString(Resources.getResource(Renderer.class, ASSETS + name), UTF_8));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return element.append("</style>").toString();
  }

  /** Answers with a page, which also gets its {@link Frame}. */
  void send(Context ctx, String template, Map<String, Object> parameters) {
    Map<String, Object> all = new HashMap<>(parameters);
    all.put("frame", new Frame(ctx.path(), Viewer.of(ctx), settings));
    ctx.contentType(HTML).result(render(template, all));
  }

  void message(Context ctx, String heading, String text) {
    send(ctx, "message", Map.of("heading", heading, "text", text));
  }
}
