/** Turns stored changes into the few alerts that matter, and delivers them to webhooks. */
package dev.doorstep.survey.alert;
