import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { succeeds } from '../../../../scripts/setup-tools.mjs';
import { serveFiles } from '../../serve.mjs';
import { states } from './states.mjs';

const section = (title) => `## ${title}\n\nWhat to know about ${title.toLowerCase()} before you ship a parcel.\n`;
const PAGES = {
  index: ['# Parcel', 'Read how to [install it](install.md).', section('Features'), section('Licence')],
  install: [
    '# Installation',
    section('Requirements'),
    '```sh\npip install parcel\n```',
    '!!! warning\n    Back up your labels first.',
    section('Upgrading'),
  ],
  labels: ['# Printing labels', section('Paper sizes'), section('Printers')],
  tracking: ['# Tracking', section('Webhooks'), section('Polling')],
  changes: ['# Changelog', section('Unreleased')],
};

/** The new release makes the copy and edit buttons and the footer links optional, so they are switched on. */
const configOf = (isOld) => ({
  site_name: 'Parcel',
  repo_url: 'https://code.test/parcel/',
  repo_name: 'parcel/parcel',
  edit_uri: 'edit/main/docs/',
  theme: {
    name: 'material',
    font: false,
    ...(!isOld && { features: ['content.code.copy', 'content.action.edit', 'navigation.footer'] }),
  },
  markdown_extensions: ['admonition', 'pymdownx.superfences', { toc: { permalink: true } }],
  nav: ['index.md', { Guide: ['install.md', 'labels.md', 'tracking.md'] }, 'changes.md'],
});

export const mkdocsMaterial = {
  name: 'mkdocs-material',
  title: 'Material for MkDocs 4.6.3 to 9.5.50',
  old: {
    pip: [
      'mkdocs-material==4.6.3',
      'mkdocs==1.2.4',
      'click==8.1.7',
      'jinja2==2.11.3',
      'markdown==3.3.7',
      'markupsafe==2.0.1',
      'pygments==2.11.2',
      'pymdown-extensions==7.1',
      'setuptools==69.5.1',
    ],
  },
  new: {
    pip: ['mkdocs-material==9.5.50', 'mkdocs==1.6.1', 'markdown==3.7', 'pygments==2.19.1', 'pymdown-extensions==10.14'],
  },
  moreKeys: ['name', 'href'],
  states,

  start({ folder, python, isOld }) {
    mkdirSync(join(folder, 'docs'), { recursive: true });
    for (const [name, parts] of Object.entries(PAGES))
      writeFileSync(join(folder, `docs/${name}.md`), parts.join('\n\n'));
    writeFileSync(join(folder, 'mkdocs.yml'), JSON.stringify(configOf(isOld)));
    if (!succeeds(python, ['-m', 'mkdocs', 'build', '--quiet'], { cwd: folder }))
      throw new Error('mkdocs build failed.');
    return serveFiles(join(folder, 'site'));
  },
};
