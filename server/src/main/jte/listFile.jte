@import dev.doorstep.check.Words
@import dev.doorstep.survey.view.ListPage
@param dev.doorstep.policy.Profile profile
@param ListPage page
@param java.time.Instant madeAt
@param String styleElement
@template.file(title = "Domain report: " + page.list().name(), styleElement = styleElement, content = @`
  <div>
    <p class="soft">Domain report</p>
    <h1>${page.list().name()}</h1>
    <p class="soft">${Words.count(page.list().domains(), "domain")}, worst first, each with its next step and the day of its last check. Made by Doorstep on ${Show.minute(madeAt)}.</p>
  </div>
  @template.standings(page = page)
  @if(page.nextCursor() != null)
    <p class="callout severity-info" id="cut">The figures above are of the whole list. Only its ${Words.count(page.rows().size(), "worst domain")} ${page.rows().size() == 1 ? "is" : "are"} shown below.</p>
  @endif
  @template.nextSteps(page = page, profile = profile)
`)
