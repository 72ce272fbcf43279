import { fileURLToPath } from 'node:url';
import { HOST, serveCommand } from '../../serve.mjs';
import { states } from './states.mjs';

const cms = fileURLToPath(new URL('cms.py', import.meta.url));

export const wagtail = {
  name: 'wagtail',
  title: 'Wagtail 2.11.9 to 6.3.5',
  old: {
    pip: ['wagtail==2.11.9', 'django==3.1.14', 'djangorestframework==3.12.4', 'setuptools==69.5.1', 'soupsieve==2.5'],
  },
  new: {
    pip: ['wagtail==6.3.5', 'django==5.1.4', 'django-filter==24.3', 'djangorestframework==3.15.2', 'soupsieve==2.5'],
  },
  moreKeys: ['name', 'href'],
  states,
  start: ({ folder, python }) => serveCommand(python, (port) => [cms, HOST, port], folder),
};
