import { createRequire } from 'node:module';
import type * as CiInfo from 'ci-info';

/** The branches on which merge queues test what may yet be turned away. */
const QUEUE_BRANCH = /^(refs\/heads\/)?(gh-readonly-queue|mergify\/merge-queue|trunk-merge)\//;

/** What ci-info misses: other events, other systems, and every system once a job has set `CI=false`. */
const SIGNS: Record<string, RegExp> = {
  GITHUB_EVENT_NAME: /^(pull_request|merge_group)/,
  GITHUB_REF: QUEUE_BRANCH,
  CI_MERGE_REQUEST_ID: /./,
  CI_EXTERNAL_PULL_REQUEST_IID: /./,
  CI_COMMIT_PULL_REQUEST: /./,
  SEMAPHORE_GIT_PR_NUMBER: /./,
  BRANCH_NAME: QUEUE_BRANCH,
  BUILDKITE_BRANCH: QUEUE_BRANCH,
  BUILD_SOURCEBRANCH: QUEUE_BRANCH,
  CIRCLE_BRANCH: QUEUE_BRANCH,
};

/** Whether this process tests a change that is not merged yet: a pull request, a merge request or a merge queue's. */
export function isPullRequest(): boolean {
  const { isPR } = createRequire(import.meta.url)('ci-info') as typeof CiInfo;
  return isPR === true || Object.entries(SIGNS).some(([name, sign]) => sign.test(process.env[name] ?? ''));
}
