package dev.doorstep.gate.tls;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorstep.web.ServerCertificate.Problem;
import java.math.BigInteger;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.cert.Certificate;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Date;
import java.util.List;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class ChainJudgeTest {
  private static final String ADDRESS = "192.0.2.1";
  private static final Instant NOW = Instant.parse("2030-01-01T00:00:00Z");

  @Test
  void aDnsNameNeverStandsForAnAddress() throws Exception {
    assertThat(problemWith(GeneralName.iPAddress, ADDRESS)).isNull();
    assertThat(problemWith(GeneralName.dNSName, ADDRESS)).isEqualTo(Problem.WRONG_NAME);
    assertThat(problemWith(GeneralName.dNSName, "*.0.2.1")).isEqualTo(Problem.WRONG_NAME);
  }

  /** Judges a certificate that is its own trusted root, as presented by {@link #ADDRESS}. */
  private static @Nullable Problem problemWith(int type, String name) throws Exception {
    KeyPair keys = KeyPairGenerator.getInstance("EC").generateKeyPair();
    var subject = new X500Name("CN=Example");
    Date date = Date.from(NOW);
    var signed =
        new JcaX509v3CertificateBuilder(
                subject, BigInteger.ONE, date, date, subject, keys.getPublic())
            .addExtension(
                Extension.subjectAlternativeName,
                false,
                new GeneralNames(new GeneralName(type, name)))
            .build(new JcaContentSignerBuilder("SHA256withECDSA").build(keys.getPrivate()));
    X509Certificate certificate = new JcaX509CertificateConverter().getCertificate(signed);
    return new ChainJudge(new Roots(List.of(certificate)), InstantSource.fixed(NOW))
        .judge(new Certificate[] {certificate}, ADDRESS, "TLSv1.3")
        .problem();
  }
}
