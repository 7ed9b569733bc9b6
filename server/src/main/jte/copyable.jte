@param String text
@param boolean button = true
<div class="copyable"><pre><code>${text}</code></pre>@if(button)<button type="button" class="quiet" aria-live="polite" hidden>Copy</button>@endif</div>
