/** DKIM keys (RFC 6376, 8301 and 8463), for the selectors that someone has named. */
package dev.doorstep.dkim;
