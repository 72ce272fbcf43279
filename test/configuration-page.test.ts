import { expect, test } from 'vitest';
import { modelOptions } from '../src/config/model-options.js';
import { variableOf } from '../src/config/resolve-settings.js';
import { OPTIONS } from '../src/config/schema.js';

const table = (options) =>
  [
    '| Option | Variable | Default | Values | Meaning |',
    '| --- | --- | --- | --- | --- |',
    ...options.map(([name, { fallback, allowed, meaning }]) => {
      const shown = fallback === undefined ? 'none' : `\`${JSON.stringify(fallback).replaceAll('"', "'")}\``;
      return `| \`${name}\` | \`${variableOf(name)}\` | ${shown} | ${allowed} | ${meaning} |`;
    }),
  ].join('\n');

const page = `# Configuration

<!-- Generated from src/config/schema.ts. To update: npx vitest run configuration-page --update -->

No option is required. Set one in the Playwright config, for a project, or for a file with \`test.use\`:

\`\`\`ts
use: { heal: { mode: 'observe', disable: ['overlay'] } },
\`\`\`

Each of these keeps the options that it does not set from the one around it.

A variable overrides its option. Variables are read from the environment, and then from \`.env\` beside the config, of which only \`HEAL_*\` keys are taken. An empty value counts as not set. A flag takes \`true\`, \`1\`, \`yes\` or \`on\` and their opposites, in any case, and a list takes commas. A bad value fails the test with a message that says what is allowed; an unknown name gets a warning with the nearest one.

To opt out, tag a test \`@no-heal\`, or wrap a block:

\`\`\`ts
import { withoutHealing } from 'playwright-heal';

await withoutHealing(() => page.locator('#pay').click());
\`\`\`

## Healing

${table(Object.entries(OPTIONS).filter(([name]) => !(name in modelOptions)))}

The reporter's only option is [\`gate\`](ci.md#the-gate).

## The model

[Models](models.md) explains these.

${table(Object.entries(modelOptions))}
`;

test('the configuration page is that of the schema', async () => {
  await expect(page).toMatchFileSnapshot('../docs/configuration.md');
});
