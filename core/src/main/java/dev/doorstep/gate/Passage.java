package dev.doorstep.gate;

import com.google.common.base.Ascii;
import dev.doorstep.gate.http.Dial;
import dev.doorstep.name.DomainName;
import dev.doorstep.name.Network;
import dev.doorstep.policy.Profile;
import dev.doorstep.policy.Step;
import dev.doorstep.web.Fetch;
import dev.doorstep.web.Purpose;
import dev.doorstep.web.Reply;
import dev.doorstep.web.Reply.Cause;
import dev.doorstep.web.Reply.Failure;
import dev.doorstep.web.TimeLimit;
import dev.doorstep.web.Web;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** One step of one domain's check, on its way through the gate. It fails closed. */
public final class Passage implements Web {
  private static final int HTTPS_PORT = 443;
  private static final int MAX_MAIL_FETCHES_PER_NETWORK = 24;

  private static final Set<Cause> NOT_CONNECTED =
      EnumSet.of(Cause.NOT_ACCEPTED, Cause.CONNECT_TIMEOUT, Cause.NO_ROUTE);

  private final Gate gate;
  private final DomainName domain;
  private final Questions questions;
  private final Vetting vetting;
  private final Turns turns;
  private final Map<String, Failure> unreachable = new ConcurrentHashMap<>(2);
  private final Set<String> answered = ConcurrentHashMap.newKeySet(2);
  private volatile @Nullable Reply firstHttpsReply;

  Passage(Gate gate, Step step, DomainName domain) {
    this.gate = gate;
    this.domain = domain;
    this.questions = new Questions(gate, domain);
    this.vetting = new Vetting(gate, questions);
    this.turns = new Turns(gate, step, domain);
  }

  public Questions questions() {
    return questions;
  }

  /** Present if the step could not start: what its checks saw is then to be thrown away. */
  public Optional<Deferral> deferral() {
    return turns.deferral();
  }

  /** Whether any host gave an HTTP answer. */
  public boolean wasAnswered() {
    return !answered.isEmpty();
  }

  /** Lets the domain be visited again sooner than its reservation says. */
  public void releaseDomainAt(Instant until) {
    turns.releaseDomainAt(until);
  }

  /** The /24 or /48 that a visit to the domain's website would go to. */
  public Optional<Network> websiteNetwork() {
    return vetting.vet(domain.toString()).addresses().stream().findFirst().map(Network::around);
  }

  @Override
  public Reply get(Fetch fetch, TimeLimit limit) {
    HttpUrl url = fetch.url();
    Purpose purpose = fetch.purpose();
    if (url.port() != HttpUrl.defaultPort(url.scheme())
        || (purpose.needsValidCertificate() && !url.isHttps())) {
      return new Failure(Cause.NOT_ALLOWED, url.host());
    }
    Errand errand = new Errand(purpose, url.host(), url.port(), url.encodedPath(), limit);
    return reach(errand, dial -> gate.connector().get(dial, fetch));
  }

  @Override
  public Reply handshake(DomainName host, TimeLimit limit) {
    Errand errand = new Errand(Purpose.WEBSITE, host.toString(), HTTPS_PORT, null, limit);
    return reach(errand, dial -> gate.connector().handshake(dial));
  }

  @Override
  public Optional<Reply> firstHttpsReply() {
    return Optional.ofNullable(firstHttpsReply);
  }

  /** The process stood still after it reserved, and another node may have had its turn since. */
  private static final class LapsedException extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  private record Errand(
      Purpose purpose, String host, int port, @Nullable String path, TimeLimit limit) {}

  private Reply reach(Errand errand, Function<Dial, Reply> exchange) {
    String origin = errand.host + ":" + errand.port;
    Reply reply = unreachable.get(origin);
    if (reply == null) {
      try {
        reply = tryAddresses(errand, exchange);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new CancellationException("interrupted while waiting for a turn");
      }
    }
    // An origin that has answered is there: turning us away now does not prove a file absent.
    if (reply instanceof Failure failure && failure.findsNobody() && answered.contains(origin)) {
      reply = new Failure(Cause.NOT_HTTP, errand.host);
    }
    // A host that would not connect or shake hands is not tried again in the same visit.
    if (reply instanceof Failure failure
        && (NOT_CONNECTED.contains(failure.cause()) || failure.cause() == Cause.TLS_FAILED)) {
      unreachable.put(origin, failure);
    }
    if (reply instanceof Reply.Response
        || (reply instanceof Failure failure && failure.cause() == Cause.UNREADABLE_HEADERS)) {
      answered.add(origin);
    }
    if (firstHttpsReply == null && origin.equals(domain + ":" + HTTPS_PORT)) {
      firstHttpsReply = reply;
    }
    return reply;
  }

  private Reply tryAddresses(Errand errand, Function<Dial, Reply> exchange)
      throws InterruptedException {
    if (!gate.profile().fetch().ports().contains(errand.port)) {
      return new Failure(Cause.NOT_ALLOWED, errand.host);
    }
    Vetting.Verdict verdict = errand.limit.spendOn(() -> vetting.vet(errand.host));
    List<InetAddress> addresses = verdict.addresses();
    int tries = turns.isStaged(errand.purpose) ? Math.min(addresses.size(), 1) : addresses.size();
    Failure failure = new Failure(verdict.refusal(), errand.host);
    for (int i = 0; i < tries && (i == 0 || !errand.limit.isSpent()); i++) {
      Reply reply = queue(errand, addresses.get(i), i + 1 < tries, exchange);
      if (!(reply instanceof Failure next && NOT_CONNECTED.contains(next.cause()))) {
        return reply;
      }
      // That this machine has no IPv6 says less about a host than its IPv4 address did, and no
      // silent address proves anything while DNS hides others.
      if (failure.cause().side() != Reply.Side.UNKNOWN
          && (i == 0 || next.cause() != Cause.NO_ROUTE)) {
        failure = next;
      }
    }
    return failure;
  }

  /**
   * Mail files are fetched by DNS steps, which do not queue by network. So only so many may wait
   * for one network, or a slow one would come to hold every worker of a scan.
   */
  private Reply queue(
      Errand errand, InetAddress address, boolean othersLeft, Function<Dial, Reply> exchange)
      throws InterruptedException {
    if (errand.purpose != Purpose.MAIL_FILE) {
      return connect(errand, address, othersLeft, exchange);
    }
    Network network = Network.around(address);
    try {
      if (gate.mailFetches().add(network, 1) >= MAX_MAIL_FETCHES_PER_NETWORK) {
        turns.comeBackLater();
        return new Failure(Cause.DEFERRED, errand.host);
      }
      return connect(errand, address, othersLeft, exchange);
    } finally {
      gate.mailFetches().remove(network);
    }
  }

  private Reply connect(
      Errand errand, InetAddress address, boolean othersLeft, Function<Dial, Reply> exchange)
      throws InterruptedException {
    if (errand.limit.isSpent()) {
      return new Failure(Cause.TIMEOUT, errand.host);
    }
    GateSettings settings = gate.settings();
    Profile profile = gate.profile();
    Network network = Network.around(address);
    try (Ledger.Seat seat =
        gate.ledger().occupy(network, profile.fetch().connectionsPerNetwork())) {
      Turns.Turn turn = turns.take(errand.purpose, errand.host, network).orElse(null);
      if (turn == null || (turns.isStaged(errand.purpose) && gate.websiteCheckIsOff())) {
        return new Failure(Cause.DEFERRED, errand.host);
      }
      seat.keepFor(errand.limit.left());
      // Asked again, since waiting for the seat and the turn may have taken a while.
      if (vetting.isOptedOut(errand.host) || gate.optOuts().stopConnectionsTo(address)) {
        return new Failure(Cause.OPTED_OUT, errand.host);
      }
      log(errand, address);
      Duration left = errand.limit.left();
      InetSocketAddress socket =
          settings.route().apply(new InetSocketAddress(address, errand.port));
      Runnable lastCheck =
          () -> {
            if (seat.hasLapsed() || turn.hasLapsed()) {
              throw new LapsedException();
            }
          };
      Dial dial =
          new Dial(errand.host, socket, othersLeft ? left.dividedBy(2) : left, left, lastCheck);
      try {
        Reply reply = errand.limit.spendOn(() -> exchange.apply(dial));
        turns.ended(errand.purpose, errand.host, network, reply);
        return reply;
      } catch (LapsedException e) {
        turn.giveBack();
        return new Failure(Cause.DEFERRED, errand.host);
      }
    }
  }

  private void log(Errand errand, InetAddress address) {
    Duration retention = gate.profile().keep().contacts();
    if (retention.isPositive()) {
      Contact contact =
          new Contact(
              gate.time().now(),
              gate.identity().node(),
              address,
              errand.port,
              errand.host,
              errand.path == null ? null : Ascii.truncate(errand.path, 500, "…"),
              domain,
              gate.profile().name());
      gate.settings().contactLog().record(contact, retention);
    }
  }
}
