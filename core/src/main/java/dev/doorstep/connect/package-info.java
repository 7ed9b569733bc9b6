/** Why a domain does not connect: the records that a platform expects, held against DNS. */
package dev.doorstep.connect;
