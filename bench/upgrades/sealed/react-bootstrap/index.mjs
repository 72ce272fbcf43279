import { serveFiles } from '../../serve.mjs';
import { app } from './app.mjs';
import { states } from './states.mjs';

const SCRIPTS = [
  'react/umd/react.production.min.js',
  'react-dom/umd/react-dom.production.min.js',
  'react-bootstrap/dist/react-bootstrap.min.js',
  'htm/dist/htm.umd.js',
];

const startPage = (isOld) => `<!doctype html>
<html lang="en"><head><meta charset="utf-8"><title>Library</title>
<link rel="stylesheet" href="/node_modules/bootstrap/dist/css/bootstrap.min.css">
</head><body><div id="root"></div>
${SCRIPTS.map((path) => `<script src="/node_modules/${path}"></script>`).join('\n')}
<script>
const screen = (${app})(htm.bind(React.createElement), ReactBootstrap, ${isOld}, location.hash.slice(1));
ReactDOM.render(screen, document.getElementById('root'));
</script>
</body></html>`;

/** This is also the step from Bootstrap 3 to Bootstrap 5. */
export const reactBootstrap = {
  name: 'react-bootstrap',
  title: 'React-Bootstrap 0.33.1 to 2.10.9',
  old: { npm: ['react-bootstrap@0.33.1', 'bootstrap@3.4.1', 'react@16.14.0', 'react-dom@16.14.0', 'htm@3.1.1'] },
  new: { npm: ['react-bootstrap@2.10.9', 'bootstrap@5.3.3', 'react@18.3.1', 'react-dom@18.3.1', 'htm@3.1.1'] },
  states,
  start: ({ folder, isOld }) => serveFiles(folder, startPage(isOld)),
};
