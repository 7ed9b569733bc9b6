@import dev.doorstep.survey.ChecksOnView.Pending
@param DomainPages.Notes notes
@param String name
@if(notes.verified())
  <p id="verified"><span class="badge valid">verified</span> An owner has proved control of this domain.</p>
@endif
@if(notes.pending() instanceof Pending.Queued queued)
  <p class="callout severity-info" id="pending" role="status">
    A check of ${name} is pending: its DNS records, website and registration.
    @if(queued.notBefore() != null)
      This service's limits hold it back until ${Show.minute(queued.notBefore())}, so come back after that.
    @else
      That usually takes a few seconds.
    @endif
  </p>
@elseif(notes.pending() instanceof Pending.QueueIsFull)
  <p class="callout severity-warning" id="pending" role="status">Too many checks are waiting to add one of ${name}. Come back later.</p>
@endif
@if(notes.other() != null)
  <p><a href="/domains/${name}?profile=${notes.other()}">Its website and registration (${notes.other()})</a></p>
@endif
