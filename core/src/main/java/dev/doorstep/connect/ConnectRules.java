package dev.doorstep.connect;

import dev.doorstep.check.Rule;
import dev.doorstep.check.Rules;

/** Why a domain does not connect. Here {@code {domain}} is the name that the record belongs at. */
public final class ConnectRules {
  public static final Rules RULES = new Rules("connect");

  private static final String REPLACE = "At {dns_host}, delete that record and add: {records}";

  static final Rule NO_SUCH_DOMAIN =
      RULES.error(
          "no_such_domain",
          "RFC 8020 §2",
          "The domain {domain} does not exist in DNS, so no record can be published under it.",
          "Check the spelling, and ask the registrar whether it has expired or lacks nameservers.");
  static final Rule DNSSEC_BOGUS =
      RULES.error(
          "dnssec_bogus",
          "RFC 4035 §5.5",
          "The DNSSEC signatures of {name} do not validate, so validating resolvers find none of"
              + " its records.",
          "Have its DNS host sign the zone again, or its registrar remove the DS record. A DS"
              + " record left over from an earlier DNS host is the usual cause.");
  static final Rule MISSING =
      RULES.error(
          "missing",
          "RFC 2308 §2",
          "{domain} has no {kind} record.",
          "At {dns_host}, add: {records}");
  static final Rule WRONG_TARGET =
      RULES.error(
          "wrong_target",
          "RFC 1034 §3.6.2",
          "{domain} does not lead to the platform: it has {found}.",
          "At {dns_host}, delete any CNAME, A and AAAA records of that name, and add: {records}");
  static final Rule ZONE_APPENDED =
      RULES.error(
          "zone_appended",
          "RFC 1035 §5.1",
          "{domain} points at {found}: the target lacked a final dot, so the zone was added to it.",
          REPLACE);
  static final Rule URL_AS_TARGET =
      RULES.error(
          "url_as_target",
          "RFC 1035 §3.3.1",
          "{domain} points at {found}, which is a URL. A CNAME record takes only a host name.",
          REPLACE);
  static final Rule NAME_TWICE =
      RULES.error(
          "name_typed_twice",
          "RFC 1035 §5.1",
          "The record for {domain} is at {found}: the form adds the zone to what is typed as the"
              + " host.",
          REPLACE);
  static final Rule CNAME_AT_APEX =
      RULES.error(
          "cname_at_apex",
          "RFC 2181 §10.1",
          "{domain} is the apex of its zone and has a CNAME record, to {found}. That hides its NS,"
              + " MX and TXT records, and resolvers treat it unpredictably.",
          REPLACE);
  static final Rule APEX_NEEDS_ALIAS =
      RULES.info(
          "apex_needs_alias",
          "RFC 2181 §10.1",
          "{domain} is the apex of its zone, where a plain CNAME record cannot stand.",
          "Use what the DNS host calls ALIAS, ANAME or CNAME flattening. If it has none, connect"
              + " www.{domain} and redirect to that.");
  static final Rule APEX_WITHOUT_ALIAS =
      RULES.warning(
          "apex_without_alias",
          "RFC 2181 §10.1",
          "{domain} is the apex of its zone, where a CNAME record cannot stand, and {dns_host} is"
              + " not known to offer a substitute.",
          "Ask the platform for addresses, or connect www.{domain} and redirect to that.");
  static final Rule FLATTENED =
      RULES.info(
          "flattened",
          "RFC 1034 §3.6.2",
          "{domain} has the addresses of {target}, as a flattened CNAME or an ALIAS record gives"
              + " it. That is right.",
          "Nothing, unless the addresses were copied by hand: those will not follow the"
              + " platform's.");
  static final Rule STALE_ADDRESS =
      RULES.error(
          "stale_address",
          "RFC 2181 §5",
          "Beside the right record, {domain} has {found}, so some visitors and certificate"
              + " checks go elsewhere.",
          "Delete {found} from the records of {holder}.");
  static final Rule FEWER_ADDRESSES =
      RULES.warning(
          "fewer_addresses",
          "RFC 2181 §5",
          "{domain} has only some of the platform's addresses.",
          "At {dns_host}, add: {records}");
  static final Rule TARGET_WITHOUT_ADDRESS =
      RULES.warning(
          "target_without_address",
          "RFC 1034 §3.6.2",
          "The record of {domain} is right, but no address was found for {target}: {cause}.",
          "Tell the platform. The customer has nothing to change.");
  static final Rule PROXIED =
      RULES.error(
          "proxied",
          "RFC 9110 §3.7",
          "{domain} leads to {proxy}, a proxy or CDN, and not straight to the platform.",
          "Switch the proxy off for this name (Cloudflare calls that \"DNS only\"). At {dns_host},"
              + " it should have only: {records}");
  static final Rule SHARED_PROXY =
      RULES.warning(
          "shared_proxy",
          "RFC 9110 §3.7",
          "{domain} and the platform are both behind {proxy}, at different addresses, so DNS cannot"
              + " tell whether one leads to the other.",
          "Switch the proxy off for this name, or have the platform confirm it with a request.");
  static final Rule TEXT_ALTERED =
      RULES.error(
          "text_altered",
          "RFC 1035 §3.3.14",
          "A TXT record of {domain} differs from the expected one in quotes, spaces or letter case:"
              + " {found}",
          REPLACE);
  static final Rule OTHER_TOKEN =
      RULES.error(
          "other_token",
          "RFC 1464 §2",
          "{domain} has a TXT record that begins with {label} but goes on differently. It may be an"
              + " old one, or another account's.",
          "At {dns_host}, add: {records}");
  static final Rule BEHIND_ALIAS =
      RULES.error(
          "behind_alias",
          "RFC 1034 §3.6.2",
          "{domain} is an alias of {found}, which lacks the expected record. An alias can have no"
              + " records of its own.",
          "At {dns_host}, delete the CNAME record or put addresses in its place, and add:"
              + " {records}");
  static final Rule STALE_MAIL_HOST =
      RULES.error(
          "stale_mail_host",
          "RFC 5321 §5.1",
          "Mail for {domain} goes to hosts that are not the platform's: {found}.",
          "Delete those records, or give them a higher number than the platform's.");
  static final Rule CAA_FORBIDS =
      RULES.error(
          "caa_forbids",
          "RFC 8659 §3",
          "The CAA records of {holder} do not let {authority} issue a certificate for {domain}.",
          "At {dns_host}, keep them and add: {records}");
  static final Rule CAA_FORBIDS_ELSEWHERE =
      RULES.error(
          "caa_forbids_elsewhere",
          "RFC 8659 §3",
          "The CAA records of {holder}, in another domain, apply to {domain} and do not let"
              + " {authority} issue a certificate.",
          "Have the owner of {holder} allow {authority}, or remove the alias that leads there.");
  static final Rule CAA_CRITICAL =
      RULES.error(
          "caa_critical_tag",
          "RFC 8659 §4.5",
          "A CAA record of {holder} has an unknown tag that is marked critical, so no authority may"
              + " issue a certificate for {domain}.",
          "Correct that record's tag, or set its flags to 0.");
  static final Rule DISPLACES_SITE =
      RULES.warning(
          "displaces_site",
          "RFC 9110 §4.3",
          "On {date}, {domain} had a working site ({site}). Pointing the name at the platform"
              + " replaces it.",
          "If that site should stay, connect another name, such as a subdomain.");
  static final Rule CACHED =
      RULES.info(
          "cached",
          "RFC 2308 §5",
          "The resolver may keep what it said for {minutes} more, until {time}.",
          "If the records were just corrected, check again then. Other resolvers may take longer.");
  static final Rule UNKNOWN =
      RULES.warning(
          "unknown",
          "RFC 2308 §7",
          "Could not find out about {domain}: {cause}.",
          "Check again. If it lasts, check that the nameservers at the registrar are the DNS"
              + " host's.");
  static final Rule OPTED_OUT =
      RULES.warning(
          "opted_out",
          "The bot page",
          "The owner of {domain} opted out of checks, so nothing was asked.",
          "The owner can ask the operator to lift the opt-out.");

  private ConnectRules() {}
}
