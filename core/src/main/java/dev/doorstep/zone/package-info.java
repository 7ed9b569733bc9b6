/** DNS that is not published yet: zone files and single records, answered as a server would. */
package dev.doorstep.zone;
