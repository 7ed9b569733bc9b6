@import dev.doorstep.name.DomainName
@param Frame frame
@param DomainName domain
@param DomainPages.Notes notes
@template.layout(frame = frame, title = domain.toString(), content = @`
  <div class="reading stack">
    <h1>${domain.toString()}</h1>
    <p class="soft">This domain has not been checked yet.</p>
    @template.domainNotes(notes, domain.toString())
  </div>
`)
