@import dev.doorstep.check.Words
@import dev.doorstep.survey.view.ListPage
@import dev.doorstep.survey.view.ListQuery
@param Frame frame
@param Place place
@param ListQuery query
@param ListPage page
!{var name = page.list().name();}
@template.layout(frame = frame, title = name, content = @`
  <div class="row apart">
    <div>
      <h1>${name}</h1>
      <p class="soft">${Words.count(page.list().domains(), "domain")}, worst first, under the ${query.profile().name()} profile.</p>
    </div>
    <div class="row">
      <a class="button" href="${place.at("/").with(place.scope().inList(name)).url()}">Adoption</a>
      @if(frame.viewer().canRead())<a class="button" href="${place.report(name)}">Download the report</a>@endif
    </div>
  </div>
  @template.standings(page = page, place = place, only = query.only())
  @if(query.only() != null)
    <div class="row"><a class="chip" href="${place.list(name, null, null)}"><span class="unseen">Remove the filter </span>${ListWords.name(query.only())} <span aria-hidden="true">×</span></a></div>
  @endif
  @template.nextSteps(page = page, profile = query.profile(), place = place)
  <nav class="row" aria-label="Pages">
    @if(query.cursor() != null)<a class="button" href="${place.list(name, query.only(), null)}">First page</a>@endif
    @if(page.nextCursor() != null)<a class="button" rel="next" href="${place.list(name, query.only(), page.nextCursor())}">Next page</a>@endif
  </nav>
`)
