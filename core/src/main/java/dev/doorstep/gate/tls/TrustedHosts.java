package dev.doorstep.gate.tls;

import java.net.Proxy;
import okhttp3.OkHttpClient;

/** HTTP to a host that the operator has named, such as a DoH resolver or a webhook's receiver. */
public final class TrustedHosts {
  private TrustedHosts() {}

  /** A client that takes any address, but needs a valid certificate and follows no redirect. */
  public static OkHttpClient.Builder client(ChainJudge judge) {
    return new OkHttpClient.Builder()
        .sslSocketFactory(TlsProvider.socketFactory(), TlsProvider.JUDGED_AFTERWARDS)
        .hostnameVerifier(
            (host, session) ->
                judge.judge(session, host).filter(seen -> seen.problem() == null).isPresent())
        .proxy(Proxy.NO_PROXY)
        .followRedirects(false);
  }
}
