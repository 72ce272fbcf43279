/** A page that mounts one template on Vue 2 or Vue 3. The state to show is in the address's hash, as `view`. */
export function vuePage({ styles, scripts, template, data, mount }) {
  const options = `{ template: ${JSON.stringify(template)}, data: () => ({ view: location.hash.slice(1), ...${JSON.stringify(data)} }) }`;
  return `<!doctype html>
<html lang="en"><head><meta charset="utf-8"><title>Back office</title>
${styles.map((path) => `<link rel="stylesheet" href="/node_modules/${path}">`).join('\n')}
</head><body><div id="app"></div>
${scripts.map((path) => `<script src="/node_modules/${path}"></script>`).join('\n')}
<script>const options = ${options}; ${mount}</script>
</body></html>`;
}
