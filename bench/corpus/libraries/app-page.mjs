/** The page of an app on one release. Files are named inside the release's package; `start` runs in the page. */
export function appPage({ name, title, body, start, ...releases }, release) {
  const tag = (file) => {
    if (file === 'jquery') return '<script src="/node_modules/jquery/dist/jquery.min.js"></script>';
    const url = `/node_modules/${name}-${release}/${file}`;
    return file.endsWith('.css') ? `<link rel="stylesheet" href="${url}">` : `<script src="${url}"></script>`;
  };
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8"><title>${title}</title>
<style>body { font: 15px sans-serif; margin: 24px } .field { margin: 0 0 20px } .field > label { display: block }</style>
${releases[release].map(tag).join('\n')}
</head>
<body>
<h1>${title}</h1>
${body}
<script>(${start})(${release === 'old'});</script>
</body>
</html>
`;
}
