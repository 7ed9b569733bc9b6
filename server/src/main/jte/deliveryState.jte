@param dev.doorstep.store.Outbox.State state
<span class="badge ${switch (state) { case DELIVERED -> "valid"; case PENDING -> "severity-warning"; case FAILED -> "invalid"; }}">${dev.doorstep.check.Words.of(state)}</span>
