/**
 * Proofs that an account controls a domain: their tokens, looking for them, and their life cycle.
 */
package dev.doorstep.ownership;
