package dev.doorstep.store.sql;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import java.net.URLDecoder;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Where a store is. Its text never holds a password. */
public sealed interface Location {
  /**
   * Reads the path of a SQLite file, or a {@code postgresql://} URL as libpq spells it.
   *
   * @throws IllegalArgumentException with a message that does not repeat the text
   */
  static Location parse(String text) {
    boolean isUrl = text.contains("://") || (text.startsWith("postgres") && text.contains(":"));
    return isUrl ? Postgres.parse(text) : new Sqlite(Path.of(text));
  }

  /**
   * For a message that quotes an argument, which may be a URL that was typed in the wrong place.
   */
  static String withoutPasswords(String message) {
    return message
        .replaceAll("(postgres(?:ql)?:/+)\\S*@", "$1")
        .replaceAll("(password=)[^&\\s]*", "$1…");
  }

  /** A SQLite file. */
  record Sqlite(Path file) implements Location {
    @Override
    public String toString() {
      return file.toString();
    }
  }

  /**
   * A PostgreSQL database.
   *
   * @param address the hosts with their ports, a slash and the database
   * @param properties for the JDBC driver, the user and the password among them
   */
  record Postgres(String address, Map<String, String> properties) implements Location {
    private static final String FORM =
        "a store is the path of a SQLite file, or postgresql://USER:PASSWORD@HOST:PORT/DATABASE"
            + " with any / ? @ % in the password percent-encoded";
    private static final Pattern URL =
        Pattern.compile(
            "postgres(?:ql)?://(?:(?<user>[^:/?@]*)(?::(?<password>[^/?]*))?@)?"
                + "(?<address>[\\w.:,\\[\\]-]+/[^/?@]+)(?:\\?(?<query>[^@]*))?");

    private static Postgres parse(String text) {
      Matcher url = URL.matcher(text);
      checkArgument(url.matches(), FORM);
      Map<String, String> properties = new HashMap<>();
      for (String part : List.of("user", "password")) {
        if (url.group(part) != null) {
          properties.put(part, decode(url.group(part)));
        }
      }
      if (url.group("query") != null) {
        for (String pair : Splitter.on('&').omitEmptyStrings().split(url.group("query"))) {
          List<String> sides = Splitter.on('=').limit(2).splitToList(pair);
          checkArgument(sides.size() == 2, FORM);
          properties.put(sides.getFirst(), decode(sides.getLast()));
        }
      }
      return new Postgres(url.group("address"), Map.copyOf(properties));
    }

    @SuppressWarnings("UnusedException") // the decoder's message quotes the password
    private static String decode(String text) {
      try {
        return URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
      } catch (IllegalArgumentException e) {
        throw new IllegalArgumentException(FORM);
      }
    }

    @Override
    public String toString() {
      return "postgresql://" + address;
    }
  }
}
