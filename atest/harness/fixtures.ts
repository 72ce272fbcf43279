import { test as base } from '@playwright/test';
import { Project } from './project.js';
import { SeleniumProject } from './selenium-project.js';
import { Site } from './site.js';
import { WdioProject } from './wdio-project.js';

export { expect } from '@playwright/test';

export const test = base.extend({
  site: async ({}, use) => {
    const site = await new Site().start();
    await use(site);
    site.stop();
  },
  selenium: async ({ site }, use) => {
    await use(new SeleniumProject(site));
  },
  wdio: async ({ site }, use) => {
    await use(new WdioProject(site));
  },
  project: async ({ site }, use) => {
    await use(new Project(site));
  },
});
