package dev.doorstep.connect;

import static com.google.common.base.Preconditions.checkArgument;

import dev.doorstep.name.DomainName;
import java.util.List;

/**
 * All that a platform wants of a customer's DNS. At one name, the CNAME targets and the addresses
 * are alternatives. Every TXT record and every mail host is needed.
 *
 * @param authorities the CAA issuer domains of the platform's certificate authorities, of which one
 *     must be allowed; with none, CAA is not looked at
 */
public record Expectations(List<Expected> records, List<DomainName> authorities) {
  public static final int MAX_RECORDS = 20;

  /** Throws {@link IllegalArgumentException} without a record, or past {@link #MAX_RECORDS}. */
  public Expectations {
    checkArgument(
        !records.isEmpty() && records.size() <= MAX_RECORDS,
        "from 1 to %s records can be expected",
        MAX_RECORDS);
    records = List.copyOf(records);
    authorities = List.copyOf(authorities);
  }

  public static Expectations of(Expected... records) {
    return of(List.of(records));
  }

  public static Expectations of(List<Expected> records) {
    return new Expectations(records, List.of());
  }

  /** With the platform's certificates coming from one of these, such as {@code letsencrypt.org}. */
  public Expectations issuedBy(String... issuerDomains) {
    return issuedBy(List.of(issuerDomains));
  }

  public Expectations issuedBy(List<String> issuerDomains) {
    return new Expectations(
        records, issuerDomains.stream().map(each -> Expected.host("the CA", each)).toList());
  }
}
