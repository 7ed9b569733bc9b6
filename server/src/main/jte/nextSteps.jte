@import dev.doorstep.check.Fix
@import dev.doorstep.check.Words
@import dev.doorstep.store.Standing
@import dev.doorstep.survey.view.ListRow
@param dev.doorstep.survey.view.ListPage page
@param dev.doorstep.policy.Profile profile
<%-- Null in a file, which has nowhere to link to. --%>
@param Place place = null
<section class="card">
  <h2 class="unseen">Domains</h2>
  @if(page.rows().isEmpty())<p class="soft">No domain is in this selection.</p>@endif
  <ol class="steps" id="steps">
    @for(ListRow row : page.rows())
      !{var name = row.domain().toString(); var step = row.nextStep();}
      <li>
        <div>
          <h3>@if(place == null || row.checkedAt() == null)${name}@else<a href="${place.domain(row.domain())}">${name}</a>@endif</h3>
          @if(!row.domain().toUnicode().equals(name))<p class="soft small"><bdi>${row.domain().toUnicode()}</bdi></p>@endif
          <p><span class="badge ${ListWords.tone(row.standing())}">${ListWords.name(row.standing())}</span>@if(row.checkedAt() != null) <time class="soft small">${Words.date(row.checkedAt())}</time>@endif</p>
        </div>
        <div>
          @if(step != null)
            !{var fix = Fix.of(step.fix());}
            <p><span class="soft">${ListWords.subject(step)}</span> <strong>${step.message()}</strong></p>
            <p>${fix.advice()}</p>
            @if(fix.dnsRecord() != null)@template.copyable(text = fix.dnsRecord(), button = place != null)@endif
            <p class="soft small">${step.reference()}@if(row.toFix() > 1) · ${row.toFix() - 1} more to fix after this@endif</p>
          @elseif(row.standing() == Standing.FINE)
            <p class="soft">Nothing needs fixing.</p>
          @endif
          @for(String gap : ListWords.gaps(row))<p class="${step == null ? "soft" : "soft small"}">${gap}</p>@endfor
        </div>
      </li>
    @endfor
  </ol>
</section>
<p class="soft small">The checks are ${ListWords.checksOf(profile)}. Nothing else was looked at.</p>
