@param Frame frame
@param dev.doorstep.survey.alert.Webhooks.Inspected inspected
!{var delivery = inspected.delivery();}
@template.layout(frame = frame, title = "Delivery " + delivery.id(), content = @`
  <form class="card reading" method="post" action="/operator/deliveries/${delivery.id()}/retry">
    <h1><bdi>${delivery.summary()}</bdi></h1>
    <dl class="facts">
      <dt>State</dt><dd>@template.deliveryState(delivery.state())</dd>
      <dt>Raised</dt><dd>${Show.minute(delivery.raisedAt())}</dd>
      <dt>Webhook</dt><dd>${delivery.webhook()}</dd>
      <dt>webhook-id</dt><dd><code>${delivery.messageId()}</code></dd>
      <dt>Attempts</dt><dd>${delivery.attempts()}</dd>
      @if(delivery.lastAttemptAt() != null)<dt>Last attempt</dt><dd>${Show.minute(delivery.lastAttemptAt())}: ${delivery.outcome()}</dd>@endif
      @if(delivery.nextAttemptAt() != null)<dt>Next attempt</dt><dd>From ${Show.minute(delivery.nextAttemptAt())}</dd>@endif
    </dl>
    @template.csrf(frame)
    <p class="row">
      <button class="primary">${delivery.attempts() == 0 ? "Send now" : "Send again now"}</button>
      <a href="/operator#alerts">All deliveries</a>
    </p>
    <h2>Body</h2>
    @template.copyable(inspected.body().toPrettyString())
  </form>
`)
