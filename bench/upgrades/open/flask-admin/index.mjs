import { fileURLToPath } from 'node:url';
import { HOST, serveCommand } from '../../serve.mjs';
import { states } from './states.mjs';

const app = fileURLToPath(new URL('app.py', import.meta.url));

/** Each release has its default theme: Bootstrap 2, then Bootstrap 4. */
export const flaskAdmin = {
  name: 'flask-admin',
  title: 'Flask-Admin 1.5.8 to 2.0.0',
  old: {
    pip: [
      'flask-admin==1.5.8',
      'flask==1.1.4',
      'flask-sqlalchemy==2.5.1',
      'markupsafe==2.0.1',
      'setuptools==69.5.1',
      'sqlalchemy==1.3.24',
      'wtforms==2.3.3',
    ],
  },
  new: {
    pip: ['flask-admin==2.0.0', 'flask==3.1.3', 'flask-sqlalchemy==3.1.1', 'sqlalchemy==2.0.44', 'wtforms==3.2.1'],
  },
  moreKeys: ['name', 'href'],
  states,
  start: ({ folder, python }) => serveCommand(python, (port) => [app, HOST, port], folder),
};
