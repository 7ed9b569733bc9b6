/** Generates the parts of the release archives that are not plain copies. */
package dev.doorstep.packaging;
