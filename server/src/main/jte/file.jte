@param String title
@param String styleElement
@param gg.jte.Content content
<!doctype html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
  <title>${title}</title>
  <link rel="icon" href="data:,">
  $unsafe{styleElement}
</head>
<body>
<main class="column stack">
  ${content}
</main>
</body>
</html>
