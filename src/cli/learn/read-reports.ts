import { posix } from 'node:path';
import { z } from 'zod';
import { unlessThrown } from '../../portable/errors.js';
import { type Files, openZip } from './open-zip.js';

/** What a report knows of a test, and its trace does not. */
export interface Reported {
  project: string;
  /** `false` if it did not pass. A trace may still show that this attempt of a flaky test failed. */
  mayHavePassed: boolean;
}

type Attached = [path: string, test: Reported][];

/**
 * Reads the HTML and blob reports among some files, and gives what they say by the name of each attachment. One that
 * cannot be read says nothing, and its traces are judged by themselves.
 */
export async function readReports(files: Files): Promise<Map<string, Reported>> {
  const reported = new Map<string, Reported>();
  for (const name of files.names) {
    const read = READERS.get(posix.basename(name));
    const attached =
      read &&
      (await files
        .read(name)
        .then(read)
        .catch(() => []));
    for (const [path, test] of attached ?? []) reported.set(posix.join(posix.dirname(name), path), test);
  }
  return reported;
}

const attachments = z.array(z.object({ path: z.string().optional() }));

const htmlTest = z.object({
  projectName: z.string(),
  outcome: z.string(),
  results: z.array(z.object({ attachments })),
});
const htmlReport = z.object({ files: z.array(z.object({ tests: z.array(htmlTest) })) });

const EMBEDDED = 'data:application/zip;base64,';

async function readHtml(page: Buffer): Promise<Attached> {
  const start = page.lastIndexOf(EMBEDDED);
  if (start < 0) return [];
  const base64 = page.toString('latin1', start + EMBEDDED.length, page.indexOf('<', start));
  const zip = await openZip(Buffer.from(base64, 'base64'));
  const { files } = htmlReport.parse(JSON.parse((await zip.read('report.json')).toString()));
  return files
    .flatMap(({ tests }) => tests)
    .flatMap(({ projectName: project, outcome, results }) => {
      const test = { project, mayHavePassed: outcome === 'expected' || outcome === 'flaky' };
      return results.flatMap((result) => result.attachments.map(({ path = '' }): Attached[number] => [path, test]));
    });
}

const blobEntry = z.object({
  testId: z.string().optional(),
  get entries() {
    return z.array(blobEntry).optional();
  },
});

const blobEvent = z.discriminatedUnion('method', [
  z.object({
    method: z.literal('onProject'),
    params: z.object({ project: z.object({ name: z.string(), suites: z.array(blobEntry) }) }),
  }),
  z.object({
    method: z.literal('onAttach'),
    params: z.object({ testId: z.string(), resultId: z.string(), attachments }),
  }),
  z.object({
    method: z.literal('onTestEnd'),
    params: z.object({
      test: z.object({ expectedStatus: z.string() }),
      result: z.object({ id: z.string(), status: z.string() }),
    }),
  }),
]);

const testsIn = ({ testId, entries = [] }: z.infer<typeof blobEntry>): string[] =>
  testId ? [testId] : entries.flatMap(testsIn);

async function readBlob(log: Buffer): Promise<Attached> {
  const events = log
    .toString()
    .split('\n')
    .flatMap((line) => unlessThrown(() => blobEvent.safeParse(JSON.parse(line)).data) ?? []);
  const [projects, passed] = [new Map<string, string>(), new Set<string>()];
  for (const { method, params } of events) {
    if (method === 'onProject')
      for (const test of params.project.suites.flatMap(testsIn)) projects.set(test, params.project.name);
    if (method === 'onTestEnd' && params.result.status === 'passed' && params.test.expectedStatus === 'passed')
      passed.add(params.result.id);
  }
  return events.flatMap(({ method, params }): Attached => {
    if (method !== 'onAttach') return [];
    const [project, mayHavePassed] = [projects.get(params.testId), passed.has(params.resultId)];
    if (project === undefined) return [];
    return params.attachments.map(({ path = '' }) => [path.replaceAll('\\', '/'), { project, mayHavePassed }]);
  });
}

const READERS = new Map([
  ['index.html', readHtml],
  ['report.jsonl', readBlob],
]);
