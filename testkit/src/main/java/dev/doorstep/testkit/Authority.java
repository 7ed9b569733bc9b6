package dev.doorstep.testkit;

import com.google.common.base.Ascii;
import com.google.common.net.InetAddresses;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyStore;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.Base64;
import java.util.Date;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x500.X500NameBuilder;
import org.bouncycastle.asn1.x500.style.BCStyle;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.ExtendedKeyUsage;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.asn1.x509.KeyPurposeId;
import org.bouncycastle.asn1.x509.KeyUsage;
import org.bouncycastle.cert.X509v3CertificateBuilder;
import org.bouncycastle.cert.jcajce.JcaX509ExtensionUtils;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.operator.OperatorCreationException;
import org.jspecify.annotations.Nullable;

/**
 * A certificate authority with a root and an intermediate. Its keys are new, and stay in memory.
 */
public final class Authority {
  private record Party(X500Name name, KeyPair key) {}

  /** The widest dates of RFC 5280 section 4.1.2.5, so that any clock suits the authority. */
  private static final Instant EARLIEST = Instant.parse("1950-01-02T00:00:00Z");

  private static final Instant LATEST = Instant.parse("9999-12-31T23:59:59Z");
  private static final int LONGEST_COMMON_NAME = 64;

  private final AtomicLong serials = new AtomicLong();
  private final KeyPair hostKey = Crypto.newKey();
  private final Party issuer = new Party(name("Testkit Intermediate"), Crypto.newKey());
  private final X509Certificate root;
  private final X509Certificate intermediate;
  private final X509Certificate mailOnlyIntermediate;

  Authority() {
    var top = new Party(name("Testkit Root"), Crypto.newKey());
    root = decode(sign(top, top, EARLIEST, LATEST, null, null));
    intermediate = decode(sign(issuer, top, EARLIEST, LATEST, null, null));
    mailOnlyIntermediate =
        decode(sign(issuer, top, EARLIEST, LATEST, null, KeyPurposeId.id_kp_emailProtection));
  }

  public X509Certificate root() {
    return root;
  }

  /** Writes the root certificate as PEM. */
  public void writeRoot(Path file) {
    try {
      String base64 =
          Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(root.getEncoded());
      Files.writeString(
          file, "-----BEGIN CERTIFICATE-----\n" + base64 + "\n-----END CERTIFICATE-----\n");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (CertificateException e) {
      throw new AssertionError("the certificate came from its encoding", e);
    }
  }

  /** Trusts only the root. It checks dates by the system's clock. */
  public X509TrustManager trustManager() {
    try {
      var roots = KeyStore.getInstance(KeyStore.getDefaultType());
      roots.load(null, null);
      roots.setCertificateEntry("root", root);
      var trust = TrustManagerFactory.getInstance("PKIX");
      trust.init(roots);
      return (X509TrustManager) trust.getTrustManagers()[0];
    } catch (GeneralSecurityException | IOException e) {
      throw new IllegalStateException("cannot build a trust store", e);
    }
  }

  /** A new context for clients, with {@link #trustManager}. */
  public SSLContext clientContext() {
    try {
      var context = SSLContext.getInstance("TLS");
      context.init(null, new TrustManager[] {trustManager()}, null);
      return context;
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("cannot set up TLS", e);
    }
  }

  /** A host's certificate in DER, a fraction of the size of a parsed one. */
  byte[] issue(String host, Instant notBefore, Instant notAfter, boolean selfSigned) {
    var subject = new Party(name(host), hostKey);
    return sign(
        subject,
        selfSigned ? subject : issuer,
        notBefore,
        notAfter,
        host,
        KeyPurposeId.id_kp_serverAuth);
  }

  Identity identity(byte[] certificate, Flaw flaw) {
    X509Certificate leaf = decode(certificate);
    return new Identity(
        hostKey.getPrivate(),
        switch (flaw) {
          case SELF_SIGNED, NO_INTERMEDIATE -> List.of(leaf);
          case MAIL_ONLY_ISSUER -> List.of(leaf, mailOnlyIntermediate);
          default -> List.of(leaf, intermediate);
        });
  }

  /** Certifies a host, or an authority if {@code host} is null. */
  private byte[] sign(
      Party subject,
      Party signer,
      Instant notBefore,
      Instant notAfter,
      @Nullable String host,
      @Nullable KeyPurposeId purpose) {
    try {
      var keyIds = new JcaX509ExtensionUtils();
      X509v3CertificateBuilder builder =
          new JcaX509v3CertificateBuilder(
                  signer.name(),
                  BigInteger.valueOf(serials.incrementAndGet()),
                  Date.from(notBefore),
                  Date.from(notAfter),
                  subject.name(),
                  subject.key().getPublic())
              .addExtension(
                  Extension.subjectKeyIdentifier,
                  false,
                  keyIds.createSubjectKeyIdentifier(subject.key().getPublic()))
              .addExtension(
                  Extension.authorityKeyIdentifier,
                  false,
                  keyIds.createAuthorityKeyIdentifier(signer.key().getPublic()))
              .addExtension(Extension.basicConstraints, true, new BasicConstraints(host == null))
              .addExtension(
                  Extension.keyUsage,
                  true,
                  new KeyUsage(host == null ? KeyUsage.keyCertSign : KeyUsage.digitalSignature));
      if (host != null) {
        int kind = InetAddresses.isInetAddress(host) ? GeneralName.iPAddress : GeneralName.dNSName;
        builder.addExtension(
            Extension.subjectAlternativeName, false, new GeneralNames(new GeneralName(kind, host)));
      }
      if (purpose != null) {
        builder.addExtension(Extension.extendedKeyUsage, false, new ExtendedKeyUsage(purpose));
      }
      return builder.build(Crypto.newSigner().build(signer.key().getPrivate())).getEncoded();
    } catch (GeneralSecurityException | OperatorCreationException | IOException e) {
      throw new IllegalStateException("cannot issue a certificate for " + subject.name(), e);
    }
  }

  private static X500Name name(String commonName) {
    return new X500NameBuilder()
        .addRDN(BCStyle.O, "Doorstep Testkit")
        .addRDN(BCStyle.CN, Ascii.truncate(commonName, LONGEST_COMMON_NAME, ""))
        .build();
  }

  private static X509Certificate decode(byte[] der) {
    try {
      return (X509Certificate)
          CertificateFactory.getInstance("X.509")
              .generateCertificate(new ByteArrayInputStream(der));
    } catch (CertificateException e) {
      throw new AssertionError("the bytes came from a certificate", e);
    }
  }
}
