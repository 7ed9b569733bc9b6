package dev.doorstep.gate;

import dev.doorstep.gate.tls.Roots;
import dev.doorstep.policy.Identity;
import dev.doorstep.policy.Time;
import dev.doorstep.zone.Draft;
import java.net.InetSocketAddress;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What a gate is made of, beside its profile.
 *
 * @param route maps a vetted address to the socket that is really opened; only test beds change it
 * @param draft answers in place of DNS where it speaks
 * @param offline whether no question and no connection may leave
 */
public record GateSettings(
    Identity identity,
    Roots roots,
    PublicAddresses publicAddresses,
    UnaryOperator<InetSocketAddress> route,
    Ledger ledger,
    Controls controls,
    ContactLog contactLog,
    Time time,
    @Nullable Draft draft,
    boolean offline) {}
