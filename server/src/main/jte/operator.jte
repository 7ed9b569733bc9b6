@import dev.doorstep.policy.Durations
@import dev.doorstep.server.Node
@param Frame frame
@param Node node
@param Place place
@param ContactSearch search
!{
  var activity = node.activity();
  var profile = node.roundsProfile();
  var progress = node.observatory().progress(profile);
  var upToDate = progress.watched() - progress.due();
  var pause = activity.pause().orElse(null);
  var now = node.store().time().now();
}
@template.layout(frame = frame, title = "Operator", content = @`
  <div>
    <h1>Operator</h1>
    <p class="soft">Node ${node.identity().node()} has been running the ${profile.name()} profile since ${Show.minute(activity.startedAt())}.</p>
  </div>
  @if(pause != null)
    <p class="callout invalid" role="alert"><strong>The rounds have been paused since ${Show.minute(pause.since())}.</strong> ${Show.sentence(pause.cause())} They resume by themselves.</p>
  @endif
  <div class="tiles">
    @template.tile(label = "Rate", figure = Show.decimal(activity.rate()), note = "steps a second, in the last minute")
    @template.tile(label = "Round", figure = Show.percent(progress.watched() == 0 ? null : (double) upToDate / progress.watched()), note = progress.watched() == 0 ? "no list has been imported" : "up to date; " + Show.number(progress.due()) + " of " + Show.number(progress.watched()) + " are due")
    @template.tile(label = "Steps", figure = Show.number(activity.checks()), note = "since this node started")
    @template.tile(label = "Errors", figure = Show.number(activity.errors()), note = "of them left a section in error")
  </div>
  @template.nodes(node.store().fleet().members())
  @template.requests(node.optOutRequests().pending(), now)
  <div class="halves">
    <section class="card" id="errors">
      <h2>Domains in error</h2>
      !{var failing = node.observatory().adoption(place.scope()).sections().entrySet().stream().filter(each -> each.getValue().error() > 0).toList();}
      @if(failing.isEmpty())
        <p class="soft">None. A section counts here if it has never been read, or has failed three rounds in a row.</p>
      @else
        <p class="row">
          @for(var section : failing)
            <a class="chip" href="${place.domains(section.getKey(), "error")}">${Show.title(section.getKey())} <strong>${Show.number(section.getValue().error())}</strong></a>
          @endfor
        </p>
      @endif
    </section>
    @template.websiteSwitch(frame, WebsiteCheck.of(node.store(), profile, node.identity().node()), node.store().optOuts().nodesSwitchedOff())
    <section class="card" id="budgets">
      <h2>Budgets</h2>
      !{var budgets = activity.budgets();}
      @if(budgets.isEmpty())
        <p class="soft">The ${profile.name()} profile has no budget. <a href="/bot">The bot page</a> lists its limits.</p>
      @else
        <table>
          @for(var budget : budgets)
            <tr>
              <th scope="row">${Show.name(budget.step())}, in ${Durations.inWords(budget.window())}</th>
              <td class="gauge">@template.shareBar(budget.used(), budget.limit())</td>
              <td class="number">${Show.number(budget.used())} of ${Show.number(budget.limit())}</td>
            </tr>
          @endfor
        </table>
      @endif
    </section>
    <section class="card" id="networks">
      <h2>Crowded networks</h2>
      !{var backlog = activity.backlog(10);}
      @if(backlog.isEmpty())
        <p class="soft">No website visit is waiting for its network's turn.</p>
      @else
        <div class="scroll"><table>
          <thead><tr><th scope="col">Network</th><th scope="col" class="number">Visits due</th><th scope="col" class="number">Next turn</th></tr></thead>
          <tbody>
            @for(var lane : backlog)
              <tr>
                <th scope="row" class="whole"><code>${lane.lane().isEmpty() ? "no address" : lane.lane()}</code></th>
                <td class="number">${Show.number(lane.tasks())}</td>
                <td class="number">${lane.readyAt().isAfter(now) ? "in " + Durations.roughly(java.time.Duration.between(now, lane.readyAt())) : "now"}</td>
              </tr>
            @endfor
          </tbody>
        </table></div>
      @endif
    </section>
  </div>
  @template.alerts(frame, node.webhooks().all(), node.webhooks().deliveries(null, AlertPages.LATEST))
  @template.optOuts(frame, node.store().optOuts().list())
  @template.contacts(search)
`)
