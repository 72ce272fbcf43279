import { createRequire } from 'node:module';
import { afterEach, expect, test, vi } from 'vitest';
import { resolveSettings } from '../src/config/resolve-settings.js';
import { memoryAccess } from '../src/reporter/memory-access.js';

const require = createRequire(import.meta.url);
const root = import.meta.dirname;
afterEach(() => vi.unstubAllEnvs());

/** ci-info looks once, when it is loaded. */
function runWith(env) {
  for (const name of Object.keys(process.env)) vi.stubEnv(name, undefined);
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  delete require.cache[require.resolve('ci-info')];
}

const GITHUB = { GITHUB_ACTIONS: 'true' };
const JENKINS = { JENKINS_URL: 'http://jenkins.test', BUILD_ID: '1' };

test.for([
  [{}, 'auto'],
  [{ ...GITHUB, GITHUB_EVENT_NAME: 'push', GITHUB_REF: 'refs/heads/main' }, 'auto'],
  [{ ...JENKINS, BRANCH_NAME: 'main' }, 'auto'],
  [{ BUILDKITE: 'true', BUILDKITE_PULL_REQUEST: 'false' }, 'auto'],
  [{ ...GITHUB, GITHUB_EVENT_NAME: 'pull_request', CI: 'false' }, 'read-only'],
  [{ ...GITHUB, GITHUB_EVENT_NAME: 'pull_request_target' }, 'read-only'],
  [{ ...GITHUB, GITHUB_EVENT_NAME: 'merge_group' }, 'read-only'],
  [{ GITLAB_CI: 'true', CI_MERGE_REQUEST_ID: '7' }, 'read-only'],
  [{ TF_BUILD: 'True', BUILD_REASON: 'PullRequest' }, 'read-only'],
  [{ ...JENKINS, CHANGE_ID: '7' }, 'read-only'],
  [{ BITBUCKET_COMMIT: 'abc', BITBUCKET_PR_ID: '7' }, 'read-only'],
  [{ BUILDKITE: 'true', BUILDKITE_PULL_REQUEST: '7' }, 'read-only'],
  [{ CIRCLECI: 'true', CIRCLE_BRANCH: 'gh-readonly-queue/main/pr-7-abc' }, 'read-only'],
])('with %j the memory is %s, unless it is set', ([env, expected]) => {
  runWith(env);
  const memoryWith = (options) => resolveSettings(options, root).settings.memory;
  expect([memoryWith({}), memoryWith({ memory: 'read-write' })]).toEqual([expected, 'read-write']);
});

test.for([
  [{}, ['auto', 'read-write', 'read-only']],
  [{ GITHUB_EVENT_NAME: 'pull_request' }, ['read-only', 'read-write', 'read-only']],
  [{ HEAL_MEMORY: 'read-only' }, ['read-only', 'read-only', 'read-only']],
  [{ HEAL_MEMORY: 'read-write', GITHUB_EVENT_NAME: 'pull_request' }, ['read-write', 'read-write', 'read-only']],
])("a merge with %j makes %j of the shards' settings", ([env, expected]) => {
  runWith(env);
  expect(['auto', 'read-write', 'read-only'].map(memoryAccess({}, root, true))).toEqual(expected);
});
