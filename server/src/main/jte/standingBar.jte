@import dev.doorstep.store.Standing
@param java.util.Map<Standing, Long> standings
!{long whole = standings.values().stream().mapToLong(Long::longValue).sum(); long before = 0;}
<svg class="standing-bar" aria-hidden="true">
  @for(var count : standings.entrySet())
    <rect class="${ListWords.tone(count.getKey())}" x="${Show.width(before, whole)}" width="${Show.width(count.getValue(), whole)}" height="100%"></rect>
    !{before += count.getValue();}
  @endfor
</svg>
