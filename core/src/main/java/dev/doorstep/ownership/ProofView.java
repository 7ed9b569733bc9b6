package dev.doorstep.ownership;

import com.fasterxml.jackson.annotation.JsonUnwrapped;

/** A proof together with what to publish for it, as the API and the command line show it. */
public record ProofView(@JsonUnwrapped Proof proof, Instructions methods) {}
