import { fileURLToPath } from 'node:url';

const OUTER_RUN = /^(HEAL_|PW_|PWTEST_|TEST_(WORKER|PARALLEL)_INDEX$|FORCE_COLOR$|CI$|CI_|GITHUB_)/;
/** Node parses these at every start, and a run that stays on loopback needs none. */
const CERTIFICATES = 'NODE_EXTRA_CA_CERTS';

const inherited = Object.entries(process.env).filter(([name]) => !OUTER_RUN.test(name) && name !== CERTIFICATES);
const codeCache = `--require ${JSON.stringify(fileURLToPath(new URL('code-cache.cjs', import.meta.url)))}`;

/** The variables for a command that a test starts. */
export const innerEnv = {
  ...Object.fromEntries(inherited),
  ...(process.env.ATEST_CODE_CACHE && { NODE_OPTIONS: `${process.env.NODE_OPTIONS ?? ''} ${codeCache}` }),
};
