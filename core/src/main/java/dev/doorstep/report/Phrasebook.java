package dev.doorstep.report;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.google.common.base.Splitter;
import java.util.Arrays;
import tools.jackson.core.util.ByteArrayBuilder;

/**
 * Shortens stored JSON by writing one byte for each of the phrases that most dossiers hold. Deflate
 * has to set up its tables for each dossier, which would slow a scan down.
 */
final class Phrasebook {
  /**
   * A phrase's place is its code, and stores hold those codes. So phrases may be added at the end,
   * up to 128, and never changed. An apostrophe stands for a quotation mark.
   */
  private static final String PHRASES =
      """
      {'resolver':'|','network':'|','steps':{'DNS':[|,0]},'dns':{'seen':{'exists':|true,'a':['|\
      '],'aaaa':['|'],'ns':['|']}},'mx':{'seen':{|'hosts':[{'preference':|{'preference':|,'name':'|\
      '}]}},'spf':{'seen':{'txt':{|}},'spf':{'seen':{'txt':{|'records':['v=spf1 |include:|\
       ~all']},'followed':true| -all']},'followed':true|,'tree':[{'term':'include:|\
      ','all':'softfail'|','all':'fail'|,'below':[{'term':'include:|{'term':'|}]}|\
      }},'dmarc':{'seen':{|'published':[{'name':'|','txt':{'records':['v=DMARC1; p=|\
      ; rua=mailto:|; ruf=mailto:|reject|quarantine|none|']}}]|}},'mta_sts':{'seen':{'txt':{|\
      }}},'tls_rpt':{'seen':{}},'bimi':{'seen':{'txt':{}}},'dnssec':{'seen':'|\
      insecure'},'dane':{'seen':{}},'caa':{'seen':{|'},'dane':{'seen':{|}},'caa':{'seen':{|\
      }},'tls_rpt':{'seen':{|}},'bimi':{'seen':{'txt':{|}},'dnssec':{'seen':'|secure|\
      'records':['|'found_at':'|{'flags':0,'tag':'issue|','value':'|':{'seen':{|\
      ':{'gap':{'reason':'|','detail':'|'},'failures':|','flaw':'not_looked_up|\
      'policy':{'mode':'|','max_age':|,'mx':['|v=TLSRPTv1|v=STSv1; id=|v=BIMI1; l=https://|\
      'host':'|','|':'|'},|']|}}}|':true|':{|':['|\
      .com|.net|.org|.co.uk|.de|mail|dmarc|dns|spf|ip4:|ip6:|ns1.|ns2.|server|domain|\
      google|.protection.outlook.com|.ns.cloudflare.com|.domaincontrol.com|.awsdns-|aspmx.l.|\
      letsencrypt.org|https://|www.|2606:4700:\
      """;

  private static final int ASCII = 128;

  /** Comes before a byte that is not ASCII. JSON never holds it unescaped. */
  private static final byte LITERAL = 1;

  private static final byte[][] BY_CODE =
      Splitter.on('|')
          .splitToStream(PHRASES.replace('\'', '"'))
          .map(phrase -> phrase.getBytes(US_ASCII))
          .toArray(byte[][]::new);

  /** A trie. A node is a row, and the column for the byte 0 holds the code of what ends there. */
  private static final short[] TRIE = trie();

  private Phrasebook() {}

  private static short[] trie() {
    short[] trie = new short[PHRASES.length() * ASCII];
    short nodes = 1;
    for (int code = 0; code < BY_CODE.length; code++) {
      int node = 0;
      for (byte next : BY_CODE[code]) {
        if (trie[node * ASCII + next] == 0) {
          trie[node * ASCII + next] = nodes++;
        }
        node = trie[node * ASCII + next];
      }
      trie[node * ASCII] = (short) (ASCII + code);
    }
    return trie;
  }

  static byte[] shorten(byte[] json) {
    byte[] out = new byte[2 * json.length];
    int length = 0;
    for (int at = 0; at < json.length; ) {
      byte code = json[at];
      int end = at + 1;
      if (code < 0) {
        out[length++] = LITERAL;
      }
      for (int i = at, node = 0; i < json.length && json[i] > 0; i++) {
        node = TRIE[node * ASCII + json[i]];
        if (node == 0) {
          break;
        }
        if (TRIE[node * ASCII] != 0) {
          code = (byte) TRIE[node * ASCII];
          end = i + 1;
        }
      }
      out[length++] = code;
      at = end;
    }
    return Arrays.copyOf(out, length);
  }

  static byte[] expand(byte[] shortened) {
    ByteArrayBuilder json = new ByteArrayBuilder(4 * shortened.length);
    boolean literal = false;
    for (byte next : shortened) {
      if (next < 0 && !literal) {
        json.write(BY_CODE[next + ASCII]);
      } else if (next != LITERAL) {
        json.append(next);
      }
      literal = next == LITERAL;
    }
    return json.toByteArray();
  }
}
