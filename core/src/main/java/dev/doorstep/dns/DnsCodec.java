package dev.doorstep.dns;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import dev.doorstep.dns.Answer.Result;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.xbill.DNS.DClass;
import org.xbill.DNS.ExtendedFlags;
import org.xbill.DNS.Header;
import org.xbill.DNS.Name;
import org.xbill.DNS.Rcode;
import org.xbill.DNS.TextParseException;
import org.xbill.DNS.Type;

/** Turns questions into DNS messages, and tells whether a message is the reply to one. */
public final class DnsCodec {
  /** The largest UDP answer that we invite: it fits any path without fragments (RFC 9715). */
  private static final int UDP_PAYLOAD = 1232;

  // The header's flags: RFC 1035 §4.1.1, RFC 4035 §3.2.
  static final int RESPONSE = 0x8000;
  static final int AUTHORITATIVE = 0x0400;
  static final int TRUNCATED = 0x0200;
  static final int RECURSION_DESIRED = 0x0100;
  static final int RECURSION_AVAILABLE = 0x0080;
  static final int AUTHENTIC_DATA = 0x0020;
  static final int CHECKING_DISABLED = 0x0010;
  static final int RCODE = 0x000f;

  private static final int MAX_LABEL = 63;
  private static final int MAX_NAME = 255;
  private static final int TYPE_AND_CLASS = 4;
  private static final int EDNS_LENGTH = 11;

  private DnsCodec() {}

  /** The query, with id 0; empty if no DNS name is written like that. */
  public static Optional<byte[]> encode(Question<?> question) {
    byte[] name = wireName(question.name());
    if (name == null) {
      return Optional.empty();
    }
    int type = question.type().code();
    // RFC 6840 §5.7: AD in a query asks for the verdict without the signatures.
    int flags =
        RECURSION_DESIRED | AUTHENTIC_DATA | (question.unvalidated() ? CHECKING_DISABLED : 0);
    ByteBuffer query =
        ByteBuffer.allocate(Header.LENGTH + name.length + TYPE_AND_CLASS + EDNS_LENGTH);
    query.putInt(flags).putShort((short) 1).putInt(0).putShort((short) 1);
    query.put(name).putShort((short) type).putShort((short) DClass.IN);
    query.put((byte) 0).putShort((short) Type.OPT).putShort((short) UDP_PAYLOAD);
    // The NS question decides whether a name exists, which may take its NSEC record (RFC 9824).
    query.putInt(type == Type.NS ? ExtendedFlags.DO : 0);
    return Optional.of(query.array());
  }

  private static byte @Nullable [] wireName(String name) {
    if (name.isEmpty() || name.indexOf('\\') >= 0) {
      return nameOf(name).map(Name::toWire).orElse(null);
    }
    // With no escapes, each dot only turns into the length of the label after it.
    byte[] text = name.getBytes(UTF_8);
    byte[] wire = new byte[text.length + 2];
    System.arraycopy(text, 0, wire, 1, text.length);
    for (int start = 0, end; start <= text.length; start = end + 1) {
      end = start;
      while (end < text.length && text[end] != '.') {
        end++;
      }
      if (end == start || end - start > MAX_LABEL) {
        return null;
      }
      wire[start] = (byte) (end - start);
    }
    return wire.length > MAX_NAME ? null : wire;
  }

  /** Whether {@code reply} is a response that repeats the question of {@code query}. */
  public static boolean answers(byte[] query, byte[] reply) {
    if (reply.length < Header.LENGTH || (flagsOf(reply) & RESPONSE) == 0) {
      return false;
    }
    int questions = reply[4] << Byte.SIZE | reply[5];
    if (questions == 0) {
      // Resolvers refuse with a bare header. Forging one can cause a retry, never a wrong record.
      int rcode = flagsOf(reply) & RCODE;
      return rcode == Rcode.REFUSED || rcode == Rcode.FORMERR || rcode == Rcode.NOTIMP;
    }
    int end = query.length - EDNS_LENGTH;
    if (questions != 1 || reply.length < end) {
      return false;
    }
    int from = Header.LENGTH;
    return Arrays.equals(query, from, end, reply, from, end)
        || Ascii.equalsIgnoreCase(
            new String(query, from, end - from, ISO_8859_1),
            new String(reply, from, end - from, ISO_8859_1));
  }

  public static boolean isTruncated(byte[] reply) {
    return (flagsOf(reply) & TRUNCATED) != 0;
  }

  /**
   * Reads a reply that {@link #answers} the question.
   *
   * @param ageSeconds how long an HTTP cache held it (RFC 8484 §5.1)
   */
  public static <R> Answer<R> decode(Question<R> question, byte[] reply, long ageSeconds) {
    int flags = flagsOf(reply);
    int rcode = flags & RCODE;
    if (rcode == Rcode.SERVFAIL) {
      return Answer.without(question, Result.SERVFAIL);
    }
    // A server that does not recurse sends a referral, which looks like "no such record".
    if ((rcode != Rcode.NOERROR && rcode != Rcode.NXDOMAIN)
        || (flags & (RECURSION_AVAILABLE | AUTHORITATIVE)) == 0) {
      return Answer.without(question, Result.REFUSED);
    }
    try {
      return new ReplyReader<>(question, reply).read(ageSeconds);
    } catch (IOException | IllegalArgumentException e) {
      return Answer.without(question, Result.MALFORMED);
    }
  }

  private static int flagsOf(byte[] message) {
    return (message[2] & 0xff) << Byte.SIZE | (message[3] & 0xff);
  }

  /** The name that a {@link Question} writes like that, if there is one. */
  public static Optional<Name> nameOf(String text) {
    try {
      return Optional.of(text.isEmpty() ? Name.root : Name.fromString(text, Name.root));
    } catch (TextParseException e) {
      return Optional.empty();
    }
  }

  /** A name as a {@link Question} writes it. */
  public static String text(Name name) {
    return name.labels() == 1 ? "" : Ascii.toLowerCase(name.toString(true));
  }
}
