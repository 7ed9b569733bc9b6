package dev.doorstep.store;

import dev.doorstep.gate.Ledger;
import dev.doorstep.name.Network;

/** Counts the connections that all who share a store have open to each network. */
sealed interface Seating permits NodeSeats, FleetSeats {
  Ledger.Seat occupy(Network network, int limit) throws InterruptedException;

  default void close() {}
}
