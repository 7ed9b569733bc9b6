@import dev.doorstep.check.Words
@import dev.doorstep.store.ListBook
@import dev.doorstep.store.Standing
@import java.util.Map
@param Frame frame
@param Place place
@param Map<ListBook.Entry, Map<Standing, Long>> lists
@template.layout(frame = frame, title = "Lists", content = @`
  <div>
    <h1>Lists</h1>
    <p class="soft">Each list's page has its domains worst first, with the next step for each.</p>
  </div>
  @for(var entry : lists.entrySet())
    !{var list = entry.getKey();}
    <section class="card">
      <div class="row apart baseline">
        <h2><a href="${place.list(list.name(), null, null)}">${list.name()}</a></h2>
        <span class="soft small">${Words.count(list.domains(), "domain")}@if(frame.viewer().canRead()), ${list.isPublic() ? "public" : "private"}@endif, imported ${Words.date(list.importedAt())}</span>
      </div>
      @template.standingBar(entry.getValue())
      <ul class="key inline">
        @for(var count : entry.getValue().entrySet())
          @if(count.getValue() > 0)
            <li class="${ListWords.tone(count.getKey())}"><a href="${place.list(list.name(), count.getKey(), null)}">${ListWords.name(count.getKey())}: ${Show.number(count.getValue())}</a></li>
          @endif
        @endfor
      </ul>
    </section>
  @else
    <section class="card empty">
      @if(frame.viewer().canOperate())
        <h2>No list yet</h2>
        <p>Import your domains, or a customer's. The server may keep running.</p>
        @template.copyable("doorstep import domains.txt --name clients")
      @else
        <h2>No list to show</h2>
        <p>This observatory has published no list so far.</p>
      @endif
    </section>
  @endfor
`)
