@import dev.doorstep.check.Check
@import dev.doorstep.check.Finding
@import dev.doorstep.check.Words
@import dev.doorstep.spf.Spf
@import dev.doorstep.survey.view.DomainView
@param Frame frame
@param Place place
@param DomainView view
@param Sections sections
@param DomainPages.Notes notes
!{var report = view.report(); var name = report.domain().toString();}
@template.layout(frame = frame, title = name, content = @`
  <div>
    <h1>${name}</h1>
    <p class="soft">
      @if(!report.domain().toUnicode().equals(name))Reads as <bdi>${report.domain().toUnicode()}</bdi>. @endif
      Checked ${Show.minute(report.checkedAt())} under the ${report.profile()} profile.
    </p>
  </div>
  @template.domainNotes(notes, name)
  <div class="split">
    <div class="stack">
      <section class="card">
        <h2>Verdicts</h2>
        <ul class="plain divided verdicts">
          @for(Sections.Row row : sections.rows())
            <li>
              <strong>${row.check().title()}</strong>
              <span class="badge ${Words.of(row.section().status())}">${Words.of(row.section().status())}</span>
              <div>
                <bdi class="${row.section().status() == dev.doorstep.check.Status.ABSENT ? "soft" : null}">${row.summary()}</bdi>
                @if(row.stale() != null)
                  <p class="small problem">As of ${Show.minute(row.stale().asOf())}. Since then ${Words.count(row.stale().failures(), "check")} failed, the last on ${Words.date(row.stale().lastErrorAt())}: ${row.stale().lastError().words()}.</p>
                @endif
              </div>
            </li>
          @endfor
        </ul>
      </section>
      <section class="card" id="findings">
        <h2>Findings</h2>
        @if(report.findings().isEmpty())
          <p class="soft">${sections.unknown().isEmpty() ? "Nothing needs fixing." : "Nothing was found in the sections that were checked."}</p>
        @else
          <ul class="plain divided">
            @for(Finding finding : report.findings())
              @template.finding(finding)
            @endfor
          </ul>
        @endif
      </section>
      @for(Sections.Row row : sections.detailed())
        <section class="card" id="${row.check().name()}">
          <div class="row apart">
            <h2>${row.check().title()}</h2>
            <span class="badge ${Words.of(row.section().status())}">${Words.of(row.section().status())}</span>
          </div>
          <dl class="facts">
            @for(Field field : row.fields())
              <dt>${field.label()}</dt>
              @for(String value : field.values())<dd><code>${value}</code></dd>@endfor
            @endfor
            @if(row.section().details() instanceof Spf spf && !spf.tree().isEmpty())
              <dt>Lookup tree</dt>
              <dd class="tree">@template.spfTree(spf.tree())</dd>
            @endif
          </dl>
        </section>
      @endfor
    </div>
    <aside class="stack">
      @template.history(view)
      @if(!sections.unknown().isEmpty() || !sections.leftOut().isEmpty())
        <section class="card" id="not-checked">
          <h2>Not checked</h2>
          @for(Sections.Row row : sections.unknown())
            <p><strong>${row.check().title()}:</strong> ${row.check().detailsType() == dev.doorstep.site.Site.class && row.section().status() == dev.doorstep.check.Status.SKIPPED ? "the home page was not checked; " : ""}${row.summary()}.</p>
          @endfor
          @if(!sections.leftOut().isEmpty())
            <p class="soft">Not part of this profile: ${String.join(", ", sections.leftOut().stream().map(Check::title).toList())}.</p>
          @endif
        </section>
      @endif
      <section class="card">
        <h2>In this observatory</h2>
        <dl class="facts">
          @if(!view.lists().isEmpty())<dt>Lists</dt>@endif
          @for(String list : view.lists())
            <dd><a href="${place.list(list, null, null)}">${list}</a></dd>
          @endfor
          @if(!view.nextDue().isEmpty())<dt>Due from</dt>@endif
          @for(var due : view.nextDue().entrySet())
            <dd>${Show.name(due.getKey())}, ${Words.date(due.getValue())}</dd>
          @endfor
          <dt>Report</dt>
          <dd><a href="/api/v1${place.domain(report.domain())}">As JSON</a></dd>
          <dt>Yours?</dt>
          <dd><a href="/bot#opt-out">Opt it out</a></dd>
        </dl>
      </section>
    </aside>
  </div>
`)
