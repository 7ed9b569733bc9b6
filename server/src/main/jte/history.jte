@import dev.doorstep.check.Words
@import dev.doorstep.store.Change
@param dev.doorstep.survey.view.DomainView view
<section class="card" id="history">
  <h2>History</h2>
  <ol class="timeline">
    @for(Change change : view.history())
      <li>
        <strong>${Show.title(change.section())}</strong> <time class="soft small" datetime="${change.at().toString()}">${Words.date(change.at())}</time>
        @for(Change.Difference difference : change.differences())
          <p class="small">${Field.labelOf(difference.field())}: <del><code>${difference.was()}</code></del> <span class="after"><span aria-hidden="true">→</span><span class="unseen">became</span> <ins><code>${difference.became()}</code></ins></span></p>
        @endfor
      </li>
    @endfor
    <li>
      <strong>First checked</strong> <time class="soft small" datetime="${view.firstSeen().toString()}">${Words.date(view.firstSeen())}</time>
      @if(view.history().isEmpty())<p class="soft small">No change is on record.</p>@endif
    </li>
  </ol>
</section>
