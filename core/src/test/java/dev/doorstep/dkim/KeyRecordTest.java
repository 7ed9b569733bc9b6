package dev.doorstep.dkim;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.math.BigInteger;
import java.util.Base64;
import java.util.HexFormat;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.bouncycastle.asn1.DERNull;
import org.bouncycastle.asn1.pkcs.PKCSObjectIdentifiers;
import org.bouncycastle.asn1.pkcs.RSAPublicKey;
import org.bouncycastle.asn1.x509.AlgorithmIdentifier;
import org.bouncycastle.asn1.x509.SubjectPublicKeyInfo;

class KeyRecordTest {
  private static KeyRecord parse(byte[] key) {
    return KeyRecord.parse("p=" + Base64.getEncoder().encodeToString(key));
  }

  @Property(tries = 2000, seed = "6376")
  void aDamagedKeyIsJudgedAndNeverThrows(@ForAll @IntRange(max = 40) int at, @ForAll byte value)
      throws IOException {
    AlgorithmIdentifier rsa =
        new AlgorithmIdentifier(PKCSObjectIdentifiers.rsaEncryption, DERNull.INSTANCE);
    byte[] key =
        new SubjectPublicKeyInfo(rsa, new RSAPublicKey(BigInteger.TWO.pow(2047), BigInteger.TEN))
            .getEncoded();
    boolean intact = key[at] == value;
    key[at] = value;

    KeyRecord record = parse(key);

    if (intact) {
      assertThat(record).isInstanceOf(KeyRecord.Sound.class);
    } else if (at < 17) { // the outer sequence and the algorithm
      assertThat(record).isInstanceOf(KeyRecord.Broken.class);
    }
  }

  @Example
  void deepNestingIsNoKey() {
    assertThat(parse(HexFormat.of().parseHex("3080".repeat(1250))))
        .isInstanceOf(KeyRecord.Broken.class);
  }
}
