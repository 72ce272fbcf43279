import { posix } from 'node:path';
import { z } from 'zod';
import { unlessThrown } from '../../portable/errors.js';
import { type Files, openZip } from './open-zip.js';
import { splitLines } from './split-lines.js';

/** What a report knows of a test, and its trace does not. */
export interface Reported {
  project: string;
  /** Its test file, as the first of its titles. */
  file: string | undefined;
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
    const attached = await read?.(files, name).catch(() => []);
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
const htmlReport = z.object({ files: z.array(z.object({ fileName: z.string(), tests: z.array(htmlTest) })) });

const EMBEDDED = 'data:application/zip;base64,';

async function readHtml(files: Files, name: string): Promise<Attached> {
  const page = await files.read(name);
  const start = page.lastIndexOf(EMBEDDED);
  if (start < 0) return [];
  const base64 = page.toString('latin1', start + EMBEDDED.length, page.indexOf('<', start));
  const zip = await openZip(Buffer.from(base64, 'base64'));
  const { files: specs } = htmlReport.parse(JSON.parse((await zip.read('report.json')).toString()));
  return specs.flatMap(({ fileName: file, tests }) =>
    tests.flatMap(({ projectName: project, outcome, results }) => {
      const test = { project, file, mayHavePassed: outcome === 'expected' || outcome === 'flaky' };
      return results.flatMap((result) => result.attachments.map(({ path = '' }): Attached[number] => [path, test]));
    }),
  );
}

const blobEntry = z.object({
  testId: z.string().optional(),
  title: z.string().optional(),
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

async function readBlob(files: Files, name: string): Promise<Attached> {
  const events: z.infer<typeof blobEvent>[] = [];
  for await (const { line } of splitLines(name, files.stream(name))) {
    const event = unlessThrown(() => blobEvent.safeParse(JSON.parse(line.toString())).data);
    if (event) events.push(event);
  }
  const tests = new Map<string, Omit<Reported, 'mayHavePassed'>>();
  const passed = new Set<string>();
  for (const { method, params } of events) {
    if (method === 'onProject')
      for (const suite of params.project.suites)
        for (const id of testsIn(suite)) tests.set(id, { project: params.project.name, file: suite.title });
    if (method === 'onTestEnd' && params.result.status === 'passed' && params.test.expectedStatus === 'passed')
      passed.add(params.result.id);
  }
  return events.flatMap(({ method, params }): Attached => {
    if (method !== 'onAttach') return [];
    const test = tests.get(params.testId);
    if (!test) return [];
    const mayHavePassed = passed.has(params.resultId);
    return params.attachments.map(({ path = '' }) => [path.replaceAll('\\', '/'), { ...test, mayHavePassed }]);
  });
}

const READERS = new Map([
  ['index.html', readHtml],
  ['report.jsonl', readBlob],
]);
