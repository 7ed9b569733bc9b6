package dev.doorstep.dns;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import dev.doorstep.name.DomainName;
import java.io.IOException;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.Optional;
import org.xbill.DNS.DNSInput;
import org.xbill.DNS.Name;
import org.xbill.DNS.Type;

/**
 * A kind of DNS record.
 *
 * @param <R> what one record's data is read as
 */
public final class RecordType<R> {
  public static final RecordType<InetAddress> A =
      new RecordType<>(Type.A, "A", in -> InetAddress.getByAddress(in.readByteArray(4)));

  /** An IPv4-mapped address stays as it was published. */
  public static final RecordType<InetAddress> AAAA =
      new RecordType<>(
          Type.AAAA, "AAAA", in -> Inet6Address.getByAddress(null, in.readByteArray(16), -1));

  public static final RecordType<String> NS = new RecordType<>(Type.NS, "NS", RecordType::name);
  public static final RecordType<String> CNAME =
      new RecordType<>(Type.CNAME, "CNAME", RecordType::name);
  public static final RecordType<String> PTR = new RecordType<>(Type.PTR, "PTR", RecordType::name);

  /** Read as the zone's primary nameserver. */
  public static final RecordType<String> SOA = new RecordType<>(Type.SOA, "SOA", RecordType::name);

  /** Read as the record's strings, joined with nothing between them (RFC 7208 §3.3). */
  public static final RecordType<String> TXT = new RecordType<>(Type.TXT, "TXT", RecordType::txt);

  public static final RecordType<MailExchange> MX = new RecordType<>(Type.MX, "MX", RecordType::mx);
  public static final RecordType<CaaProperty> CAA =
      new RecordType<>(Type.CAA, "CAA", RecordType::caa);
  public static final RecordType<Tlsa> TLSA = new RecordType<>(Type.TLSA, "TLSA", RecordType::tlsa);

  /** Reads one record's data, which is all that is left of the input. */
  private interface Reader<R> {
    R read(DNSInput in) throws IOException;
  }

  private final int code;
  private final String mnemonic;
  private final Reader<R> reader;

  private RecordType(int code, String mnemonic, Reader<R> reader) {
    this.code = code;
    this.mnemonic = mnemonic;
    this.reader = reader;
  }

  /** The question for records of this type at a name, given as {@link Question#name} says. */
  public Question<R> at(String name) {
    return new Question<>(name, this, false);
  }

  public Question<R> at(DomainName name) {
    return at(name.toString());
  }

  /** Reads one record's uncompressed data; empty if it is not of this type's form. */
  public Optional<R> decode(byte[] data) {
    try {
      return Optional.of(read(new DNSInput(data)));
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  public int code() {
    return code;
  }

  R read(DNSInput in) throws IOException {
    return reader.read(in);
  }

  @Override
  public String toString() {
    return mnemonic;
  }

  private static String name(DNSInput in) throws IOException {
    return DnsCodec.text(new Name(in));
  }

  private static String txt(DNSInput in) throws IOException {
    ByteBuffer joined = ByteBuffer.allocate(in.remaining());
    while (in.remaining() > 0) {
      joined.put(in.readCountedString());
    }
    return new String(joined.array(), 0, joined.position(), UTF_8);
  }

  private static MailExchange mx(DNSInput in) throws IOException {
    int preference = in.readU16();
    String host = name(in);
    return new MailExchange(preference, host.isEmpty() ? MailExchange.NOWHERE : host);
  }

  private static CaaProperty caa(DNSInput in) throws IOException {
    int flags = in.readU8();
    String tag = Ascii.toLowerCase(new String(in.readCountedString(), UTF_8));
    return new CaaProperty(flags, tag, new String(in.readByteArray(), UTF_8));
  }

  private static Tlsa tlsa(DNSInput in) throws IOException {
    return new Tlsa(
        in.readU8(), in.readU8(), in.readU8(), HexFormat.of().formatHex(in.readByteArray()));
  }
}
