@import dev.doorstep.check.Words
@import dev.doorstep.ownership.Method
@import dev.doorstep.ownership.Proof
@import gg.jte.Content
@param Frame frame
@param Proof proof
@param Method method
@param String title
@param Content content
<form class="card" id="${Words.of(method)}" method="post" action="${OwnerPages.pathOf(proof)}/check">
  <h2>${title} @if(proof.holds() && proof.method() == method)<span class="badge valid">in use</span>@endif</h2>
  ${content}
  @template.csrf(frame)
  <input type="hidden" name="method" value="${Words.of(method)}">
  <p><button class="primary">Check now<span class="unseen">: ${title}</span></button></p>
</form>
