package dev.doorstep.zone;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import okio.Buffer;
import okio.ByteString;

/** The strings of TXT and CAA records, from their written form (RFC 1035 §5.1) to the wire. */
final class CharacterStrings {
  static final int MAX_LENGTH = 255;
  private static final int ESCAPE_DIGITS = 3;

  private CharacterStrings() {}

  /** The bytes that a word stands for, without its quotes. */
  static ByteString unquote(String word) {
    Buffer plain = new Buffer();
    byte[] text = word.getBytes(UTF_8);
    for (int i = 0; i < text.length; i++) {
      if (text[i] != '\\') {
        if (text[i] != '"') {
          plain.writeByte(text[i]);
        }
      } else if (++i < text.length && Character.isDigit(text[i])) {
        String digits = new String(text, i, Math.min(ESCAPE_DIGITS, text.length - i), UTF_8);
        checkArgument(
            digits.matches("[01][0-9]{2}|2[0-4][0-9]|25[0-5]"),
            "a backslash before a digit takes three digits, from 000 to 255");
        plain.writeByte(Integer.parseInt(digits));
        i += ESCAPE_DIGITS - 1;
      } else {
        checkArgument(i < text.length, "the text ends in a backslash");
        plain.writeByte(text[i]);
      }
    }
    return plain.readByteString();
  }

  /** Each string after its length. One that is too long for that is cut into several. */
  static ByteString counted(List<ByteString> strings) {
    Buffer wire = new Buffer();
    for (ByteString string : strings) {
      int start = 0;
      do {
        int length = Math.min(MAX_LENGTH, string.size() - start);
        wire.writeByte(length).write(string, start, length);
        start += length;
      } while (start < string.size());
    }
    return wire.readByteString();
  }
}
