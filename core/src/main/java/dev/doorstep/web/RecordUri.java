package dev.doorstep.web;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.doorstep.name.DomainName;
import java.util.List;
import java.util.Optional;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** The URIs in mail records: where reports go, and where files are. */
public final class RecordUri {
  private static final String MAILTO = "mailto:";
  private static final String HTTPS = "https://";
  private static final CharMatcher LETTER =
      CharMatcher.inRange('a', 'z').or(CharMatcher.inRange('A', 'Z'));
  private static final CharMatcher SCHEME = LETTER.or(CharMatcher.anyOf("0123456789+.-"));

  /** Those of RFC 3986 §2, less the comma and the semicolon, which part a record's values. */
  private static final CharMatcher URI_CHARACTER =
      CharMatcher.inRange('!', '~').and(CharMatcher.noneOf("\",;<>\\^`{|}")).precomputed();

  private static final Splitter LIST = Splitter.on(',').trimResults().omitEmptyStrings();

  private RecordUri() {}

  /** The elements of a comma-separated list, without the white space around them. */
  public static List<String> split(@Nullable String list) {
    return list == null ? List.of() : LIST.splitToList(list);
  }

  /** Whether the text is a URI; if its scheme is mailto, one that holds an address. */
  public static boolean isWellFormed(String uri) {
    if (begins(uri, MAILTO)) {
      return mailHost(uri).isPresent();
    }
    int colon = uri.indexOf(':');
    return colon > 0
        && colon < uri.length() - 1
        && LETTER.matches(uri.charAt(0))
        && SCHEME.matchesAllOf(uri.substring(0, colon))
        && URI_CHARACTER.matchesAllOf(uri);
  }

  /** The domain of a well-formed mailto URI's address. */
  public static Optional<DomainName> mailHost(String uri) {
    if (!begins(uri, MAILTO) || !URI_CHARACTER.matchesAllOf(uri)) {
      return Optional.empty();
    }
    int query = uri.indexOf('?');
    String address =
        uri.substring(MAILTO.length(), query < 0 ? uri.length() : query).replace("%40", "@");
    int at = address.indexOf('@');
    return at > 0 && address.indexOf(':') < 0 // a common slip is mailto:mailto:
        ? DomainName.tryOf(address.substring(at + 1)).filter(host -> host.labelCount() > 1)
        : Optional.empty();
  }

  /** The URL, if the text is a well-formed https: URI. */
  public static Optional<HttpUrl> httpsUrl(String uri) {
    return begins(uri, HTTPS) && URI_CHARACTER.matchesAllOf(uri)
        ? Optional.ofNullable(Urls.parse(uri))
        : Optional.empty();
  }

  /** The domain that receives what is sent to a mailto: or https: URI. */
  public static Optional<DomainName> host(String uri) {
    return mailHost(uri).or(() -> httpsUrl(uri).flatMap(url -> DomainName.tryOf(url.host())));
  }

  private static boolean begins(String uri, String scheme) {
    return uri.regionMatches(true, 0, scheme, 0, scheme.length());
  }
}
