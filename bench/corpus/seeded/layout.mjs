const STYLE = `body { font: 15px/1.4 sans-serif; margin: 0; color: #222 }
.site-header, .site-footer { display: flex; gap: 24px; align-items: center; padding: 12px 24px; background: #eef1f5 }
.menu, .button-row { display: flex; gap: 12px; align-items: center; margin: 8px 0; padding: 0; list-style: none }
.content { max-width: 980px; padding: 8px 24px }
.panel { border: 1px solid #ccd; border-radius: 6px; padding: 8px 16px; margin: 12px 0 }
.card-grid { display: grid; grid-template-columns: repeat(3, 1fr); gap: 16px }
.form-field { margin: 8px 0 }
.field-label { display: block; font-weight: 600 }
.btn { display: inline-block; font: inherit; padding: 4px 12px; border: 1px solid #99a; background: #fff; cursor: pointer }
.btn-primary { background: #2456c4; color: #fff }
.btn-danger { color: #b3261e }
.data-table { display: table; width: 100% }
.table-part { display: table-row-group }
.table-row { display: table-row }
.table-cell { display: table-cell; padding: 4px 8px; text-align: left }
.muted { color: #667 }`;

/** The frame that the pages share: a header with a menu, the content and a footer. */
export function layout({ title, menu, content }) {
  const item = (text) => {
    const slug = text.toLowerCase();
    return `<li class="menu-item"><a class="menu-link" id="nav-${slug}" href="/${slug}" is="nav-${slug}">${text}</a></li>`;
  };
  return `<!doctype html>
<html lang="en">
<head><meta charset="utf-8"><title>${title}</title><style>${STYLE}</style></head>
<body>
<header class="site-header"><a class="brand" href="/">Fernhill</a><nav><ul class="menu">${menu.map(item).join('')}</ul></nav></header>
<main class="content"><h1 class="page-title">${title}</h1>
${content}
</main>
<footer class="site-footer"><a href="/privacy">Privacy</a><a href="/terms">Terms</a><span class="muted">© Fernhill Ltd</span></footer>
</body>
</html>`;
}

export const field = (id, label, control) =>
  `<div class="form-field"><label class="field-label" for="${id}">${label}</label>${control}</div>`;
