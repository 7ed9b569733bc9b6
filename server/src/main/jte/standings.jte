@import dev.doorstep.store.Standing
@param dev.doorstep.survey.view.ListPage page
<%-- Null in a file, which has nowhere to link to. --%>
@param Place place = null
@param Standing only = null
<section class="card">
  <h2 class="unseen">In all</h2>
  @template.standingBar(page.standings())
  <ul class="standings">
    @for(var count : page.standings().entrySet())
      !{var standing = count.getKey(); var label = ListWords.name(standing);}
      <li class="${ListWords.tone(standing)}">
        @if(place == null || count.getValue() == 0)
          <span><strong>${Show.number(count.getValue())}</strong> ${label}</span>
        @else
          <a href="${place.list(page.list().name(), standing, null)}" aria-current="${standing == only ? "true" : null}"><strong>${Show.number(count.getValue())}</strong> ${label}</a>
        @endif
        <span class="soft small">${ListWords.meaning(standing)}</span>
      </li>
    @endfor
  </ul>
</section>
