package dev.doorstep.mx;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.net.InetAddresses;
import dev.doorstep.address.Addresses;
import dev.doorstep.check.Assessment;
import dev.doorstep.check.Check;
import dev.doorstep.check.Gap;
import dev.doorstep.check.Outcome;
import dev.doorstep.check.Rule;
import dev.doorstep.check.Rules;
import dev.doorstep.check.Section;
import dev.doorstep.check.Status;
import dev.doorstep.check.Visit;
import dev.doorstep.check.Words;
import dev.doorstep.dns.Answer;
import dev.doorstep.dns.MailExchange;
import dev.doorstep.dns.Question;
import dev.doorstep.dns.RecordType;
import dev.doorstep.name.DomainName;
import dev.doorstep.policy.Step;
import dev.doorstep.provider.Providers;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The mail hosts, and whether a sender could reach them. */
public final class MxCheck extends Check<MxCheck.Observation, Mx> {
  /** Hosts past this many are listed, but not looked up. */
  public static final int MAX_HOSTS = 20;

  private static final Rules RULES = new Rules("mx");
  private static final Rule IMPLICIT =
      RULES.info(
          "implicit",
          "RFC 7505 §3",
          "There is no MX record, so senders try to deliver to the web server's address for days.",
          "If the domain takes no mail, say so: {domain}. MX 0 .");
  private static final Rule NULL_BESIDE_OTHERS =
      RULES.error(
          "null_beside_others",
          "RFC 7505 §3",
          "A null MX, which says that no mail is taken, stands beside other MX records.",
          "Remove the null MX to take mail, or the other records to take none.");
  private static final Rule NULL_PREFERENCE =
      RULES.error(
          "null_preference",
          "RFC 7505 §3",
          "The MX record points nowhere, but a null MX must have preference 0.",
          "Replace it with: {domain}. MX 0 .");
  private static final Rule NO_REACHABLE_HOST =
      RULES.error(
          "no_reachable_host",
          "RFC 5321 §5.1",
          "No mail host has an address ({hosts}), so all mail to the domain bounces.",
          "Correct the MX records, or give the hosts A or AAAA records.");
  private static final Rule HOST_WITHOUT_ADDRESS =
      RULES.warning(
          "host_without_address",
          "RFC 5321 §5.1",
          "The mail host {host} has no address.",
          "Remove its MX record, or give it an A or AAAA record.");
  private static final Rule ADDRESS_AS_HOST =
      RULES.error(
          "address_as_host",
          "RFC 5321 §5.1",
          "An MX record holds the address {host}, where a host name must stand.",
          "Publish mail.{domain}. with that address, and name it in the MX record.");
  private static final Rule HOST_IS_ALIAS =
      RULES.warning(
          "host_is_alias",
          "RFC 2181 §10.3",
          "The mail host {host} is an alias (CNAME), which some senders refuse.",
          "Name {target} in the MX record instead.");
  private static final Rule HOST_IS_LOOPBACK =
      RULES.warning(
          "host_is_loopback",
          "RFC 7505 §3",
          "The mail host {host} points at the sender's own machine.",
          "If the domain takes no mail, say so: {domain}. MX 0 .");

  private static final Outcome<Observation> NO_HOSTS = Outcome.seen(new Observation(List.of()));
  private static final Section<Mx> ABSENT =
      Section.of(Status.ABSENT, new Mx(List.of(), false, null));

  /** What is unusual about a host. */
  public enum Flaw {
    NO_ADDRESS,
    LOOPBACK,
    NOT_LOOKED_UP
  }

  /** {@code aliasOf} is where the host's CNAME chain ends. */
  public record Host(int preference, String name, @Nullable Flaw flaw, @Nullable String aliasOf) {}

  /** The hosts, most preferred first. */
  public record Observation(List<Host> hosts) {}

  public MxCheck() {
    super(RULES, "MX", Step.DNS, Observation.class, Mx.class);
  }

  @Override
  public List<Question<?>> openingQuestions(DomainName domain) {
    return List.of(RecordType.MX.at(domain));
  }

  @Override
  public Outcome<Observation> observe(Visit visit) {
    Answer<MailExchange> answer = visit.lookup(RecordType.MX.at(visit.domain()));
    if (answer.failed()) {
      return Outcome.unknown(Gap.of(answer));
    }
    if (answer.records().isEmpty()) {
      return NO_HOSTS;
    }
    List<MailExchange> exchanges = new ArrayList<>(answer.records());
    Collections.sort(exchanges);
    for (MailExchange mx : Iterables.limit(exchanges, MAX_HOSTS)) {
      if (!mx.leadsNowhere()) {
        visit.prefetch(RecordType.A.at(mx.host()));
      }
    }
    List<Host> hosts = new ArrayList<>(exchanges.size());
    Gap gap = null;
    boolean reachable = false;
    for (MailExchange mx : exchanges) {
      if (mx.leadsNowhere() || hosts.size() >= MAX_HOSTS) {
        hosts.add(new Host(mx.preference(), mx.host(), Flaw.NOT_LOOKED_UP, null));
        continue;
      }
      Answer<InetAddress> addresses = visit.someAddresses(mx.host());
      gap = addresses.failed() ? Gap.of(addresses) : gap;
      reachable |= !addresses.records().isEmpty();
      String aliasOf = addresses.aliases().isEmpty() ? null : addresses.aliases().getLast();
      hosts.add(new Host(mx.preference(), mx.host(), flawShownBy(addresses), aliasOf));
    }
    return new Outcome<>(new Observation(hosts), reachable ? null : gap);
  }

  private static @Nullable Flaw flawShownBy(Answer<InetAddress> addresses) {
    if (addresses.records().isEmpty()) {
      return addresses.failed() ? Flaw.NOT_LOOKED_UP : Flaw.NO_ADDRESS;
    }
    return Iterables.all(addresses.records(), MxCheck::isLocalhost) ? Flaw.LOOPBACK : null;
  }

  /** The usual spellings of "nowhere". The rest of 127.0.0.0/8 is left to test beds. */
  private static boolean isLocalhost(InetAddress address) {
    return address.isAnyLocalAddress()
        || (address.isLoopbackAddress()
            && (address instanceof Inet6Address || address.getHostAddress().equals("127.0.0.1")));
  }

  @Override
  public Section<Mx> assess(Observation seen, Assessment assessment) {
    if (seen.hosts.isEmpty()) {
      if (assessment.known(Addresses.class).filter(Addresses::hasAddress).isPresent()) {
        assessment.report(IMPLICIT);
      }
      return ABSENT;
    }
    List<MailExchange> exchanges = new ArrayList<>(seen.hosts.size());
    List<String> names = new ArrayList<>(seen.hosts.size());
    for (Host host : seen.hosts) {
      exchanges.add(new MailExchange(host.preference, host.name));
      if (!exchanges.getLast().leadsNowhere()) {
        names.add(host.name);
      }
    }
    boolean nullMx =
        exchanges.size() == 1 && names.isEmpty() && exchanges.getFirst().preference() == 0;
    Mx mx = new Mx(exchanges, nullMx, Providers.mailHost(names).orElse(null));

    if (!nullMx && names.size() < exchanges.size()) {
      assessment.report(names.isEmpty() ? NULL_PREFERENCE : NULL_BESIDE_OTHERS);
      return Section.of(Status.INVALID, mx);
    }
    return Section.of(judgeHosts(seen.hosts, assessment), mx);
  }

  private static Status judgeHosts(List<Host> hosts, Assessment assessment) {
    boolean noneHasAddress = Iterables.all(hosts, host -> host.flaw == Flaw.NO_ADDRESS);
    if (noneHasAddress) {
      assessment.report(NO_REACHABLE_HOST, Words.few(Lists.transform(hosts, Host::name), 3));
    }
    for (Host host : hosts) {
      if (host.flaw == Flaw.NO_ADDRESS && InetAddresses.isInetAddress(host.name)) {
        assessment.report(ADDRESS_AS_HOST, host.name);
      } else if (host.flaw == Flaw.NO_ADDRESS && !noneHasAddress) {
        assessment.report(HOST_WITHOUT_ADDRESS, host.name);
      } else if (host.flaw == Flaw.LOOPBACK) {
        assessment.report(HOST_IS_LOOPBACK, host.name);
      } else if (host.aliasOf != null) {
        assessment.report(HOST_IS_ALIAS, host.name, host.aliasOf);
      }
    }
    return noneHasAddress ? Status.INVALID : Status.VALID;
  }
}
