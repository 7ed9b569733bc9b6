package dev.doorstep.gate.http;

import java.net.InetSocketAddress;
import java.time.Duration;

/**
 * A connection that the gate has approved.
 *
 * @param host for SNI, the Host header and the certificate's names; it is never resolved again
 * @param timeLimit for everything, connecting included
 * @param lastCheck runs just before the socket connects, and throws if it must not
 */
public record Dial(
    String host,
    InetSocketAddress socket,
    Duration connectLimit,
    Duration timeLimit,
    Runnable lastCheck) {}
