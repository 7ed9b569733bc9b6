@param BotPage bot
@param String styleElement
@template.file(title = "About the " + bot.identity().botName() + " bot", styleElement = styleElement, content = @`
  @template.botText(bot = bot, optOut = @`
    @if(bot.complaintsGoTo() != null)
      <p>Send your request to @template.contact(bot.complaintsGoTo()), and say whether DNS checks, connections or both are to stop.</p>
    @elseif(bot.identity().contact() != null)
      <p>Reach the operator through @template.contact(bot.identity().contact()).</p>
    @endif
  `)
`)
