@import dev.doorstep.check.Words
@import dev.doorstep.ownership.Instructions
@import dev.doorstep.ownership.Method
@import dev.doorstep.ownership.Proof
@import dev.doorstep.ownership.Sighting
@param Frame frame
@param Proof proof
@param Instructions publish
@param boolean optedOut
@param String refusal
!{var name = proof.domain().toString(); var seen = proof.lastCheck();}
@template.layout(frame = frame, title = name, content = @`
  <div class="reading stack">
    <div class="stack tight">
      <h1>${name} <span id="state" class="badge ${OwnerPages.look(proof.state())}">${Words.of(proof.state())}</span></h1>
      <p class="soft">
        @if(proof.state() == Proof.State.PENDING)
          Publish your token in any one of these ways, then press its “Check now”.
        @elseif(proof.state() == Proof.State.VERIFIED)
          Verified since ${Words.date(proof.since())}. Leave the token in place: it is looked for again on ${Words.date(proof.nextCheckAt())}.
        @elseif(proof.state() == Proof.State.LAPSING)
          The token has been missing since ${Words.date(proof.since())}. Put it back before ${Words.date(proof.nextCheckAt())}, or the proof is revoked.
        @else
          Revoked on ${Words.date(proof.since())}, because the token had gone. Publish it again and press “Check now”.
        @endif
      </p>
    </div>
    @if(!refusal.isEmpty())
      <p class="callout invalid" role="alert">${refusal}</p>
    @endif
    @if(optedOut)
      <p class="callout off" id="opted-out">This domain has opted out, and is not checked any more. The operator can delete what is held on it, or end the opt-out.</p>
    @else
      @if(seen != null)
        <p id="seen" role="status" class="callout ${seen.outcome() == Sighting.Outcome.FOUND ? "valid" : seen.outcome() == Sighting.Outcome.MISSING ? "invalid" : "error"}"><strong>Last check, ${Show.minute(seen.at())}.</strong> ${seen.message()}</p>
      @endif
      @template.proofMethod(frame = frame, proof = proof, method = Method.META, title = "A tag on your home page", content = @`
        <p>Put this into the <code>&lt;head&gt;</code> of <code>${publish.meta().url()}</code>:</p>
        @template.copyable(publish.meta().tag())
      `)
      @template.proofMethod(frame = frame, proof = proof, method = Method.FILE, title = "A file on your site", content = @`
        <p>Put this on a line of its own in <code>${publish.file().url()}</code>:</p>
        @template.copyable(publish.file().line())
      `)
      @template.proofMethod(frame = frame, proof = proof, method = Method.DNS, title = "A DNS record", content = @`
        <p>Add a TXT record with this name. Many DNS hosts want only the part before your domain.</p>
        @template.copyable(publish.dns().name())
        <p>Its value:</p>
        @template.copyable(publish.dns().value())
      `)
      @if(proof.state() == Proof.State.VERIFIED)
        <details class="card" id="opt-out">
          <summary>Opt this domain out</summary>
          <form class="stack tight" method="post" action="${OwnerPages.pathOf(proof)}/opt-out">
            <p>All checks of ${name}, and of every name below it, stop at once. What is held on them, this proof included, is deleted when the operator approves. Only the operator can undo it.</p>
            @template.csrf(frame)
            <p><button class="danger">Stop all checks</button></p>
          </form>
        </details>
      @endif
    @endif
    <details class="card" id="remove">
      <summary>Remove this domain from your account</summary>
      <form class="stack tight" method="post" action="${OwnerPages.pathOf(proof)}/remove">
        <p>The token stops counting. If you add the domain again, you get a new one.</p>
        @template.csrf(frame)
        <p><button class="danger">Remove</button></p>
      </form>
    </details>
  </div>
`)
