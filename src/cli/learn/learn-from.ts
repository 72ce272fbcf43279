import { join } from 'node:path';
import type { Browser } from '@playwright/test';
import { SharedValues } from '../../engine/privacy/shared-values.js';
import { openMemoryReader } from '../../memory/open-memory-reader.js';
import { RunChanges } from '../../memory/run-changes.js';
import { saveLearnt } from '../../memory/save-learnt.js';
import { ExplainedError, firstLineOf, unlessThrown } from '../../portable/errors.js';
import { findBrowser } from '../find-browser.js';
import { type FoundTrace, findTraces } from './find-traces.js';
import { identifyTest, type KnownTest } from './identify-test.js';
import type { ListedProject } from './list-suite.js';
import { noteTyped } from './note-typed.js';
import { optsOut } from './opts-out.js';
import { readEnding } from './read-ending.js';
import { readTrace, type Trace } from './read-trace.js';
import { type Recorded, recordTrace } from './record-trace.js';
import { NO_NETWORK, ReplayPage } from './replay-page.js';
import { restrictedCalls } from './restricted-calls.js';

export interface LearnResult {
  /** How many tests gave records. */
  tests: number;
  /** How many records were written. */
  records: number;
  /** How many were not, since the memory had one for their step. */
  kept: number;
  /** Steps that passed, but whose element no snapshot shows. */
  unseen: number;
  skipped: { trace: string; reason: string }[];
}

export interface LearnOptions {
  /** For traces that do not tell theirs. */
  project?: string;
  replace?: boolean;
  onTrace(place: string): void;
}

interface Learnt extends Recorded {
  place: string;
  startedAt: number;
  memoryFile: string;
}

type Identify = (found: FoundTrace, trace: Trace) => KnownTest;

const NOT_PASSED = 'its test did not pass';
const NOT_NEWEST = 'another trace of its test is as new or newer';

/** Builds the records of every trace in some files and folders, and then writes them. A bad trace costs only itself. */
export async function learnFrom(
  paths: string[],
  projects: ListedProject[],
  options: LearnOptions,
): Promise<LearnResult> {
  const identify: Identify = ({ folder, reported }, { title }) =>
    identifyTest(projects, {
      title,
      folder,
      reported: reported?.project,
      reportedFile: reported?.file,
      given: options.project,
    });
  const shared = await typedInAll(paths, identify, options);
  const byTest = new Map<string, Learnt>();
  const skipped: LearnResult['skipped'] = [];
  const skip = (trace: string, error: unknown): void => {
    const reason = error instanceof ExplainedError ? error.message : `it could not be read (${firstLineOf(error)})`;
    skipped.push({ trace, reason });
  };
  const learnOne = async (found: FoundTrace, browser: Browser): Promise<void> => {
    const { place, files, reported } = found;
    const { hasPassed, startedAt, doubted, frames, setsOnlyVisible } = await readEnding(files);
    if (!hasPassed || reported?.mayHavePassed === false) throw new ExplainedError(NOT_PASSED);
    const trace = await readTrace(files);
    const test = identify(found, trace);
    const { name, memoryFile, testDir, locatesOnlyVisible } = test.project;
    if (await optsOut(frames, files, join(testDir, test.file)))
      throw new ExplainedError('its test uses withoutHealing, and a trace does not tell for which steps');
    const restricted = restrictedCalls(trace.calls, locatesOnlyVisible || setsOnlyVisible);
    const id = JSON.stringify([name, test.titlePath]);
    const other = byTest.get(id);
    if (other && other.startedAt >= startedAt) throw new ExplainedError(NOT_NEWEST);
    const replayPage = await ReplayPage.open(browser, files, trace.requests);
    // A memory that cannot be read is met again when it is written, and is reported then.
    const memoryReader = openMemoryReader(memoryFile, () => {});
    try {
      const recorded = await recordTrace({ trace, test, doubted, restricted, shared, replayPage, memoryReader });
      if (recorded.records.length === 0) throw new ExplainedError('no step in it shows an element to record');
      if (other) skipped.push({ trace: other.place, reason: NOT_NEWEST });
      byTest.set(id, { ...recorded, place, startedAt, memoryFile });
    } finally {
      memoryReader.close();
      await replayPage.close();
    }
  };

  let browser: Browser | undefined;
  try {
    for (const path of paths) {
      for await (const found of findTraces(path)) {
        options.onTrace(found.place);
        if ('error' in found) skip(found.place, found.error);
        else {
          if (!browser?.isConnected()) browser = await launch(projects);
          await learnOne(found, browser).catch((error: unknown) => skip(found.place, error));
        }
      }
    }
  } finally {
    await browser?.close();
  }
  return { ...save([...byTest.values()], options.replace === true), skipped };
}

/** A page may show what another test has typed, also one that failed or gives no record. So all are read first. */
async function typedInAll(paths: string[], identify: Identify, { onTrace }: LearnOptions): Promise<SharedValues> {
  const shared = new SharedValues();
  for (const path of paths) {
    for await (const found of findTraces(path)) {
      onTrace(found.place);
      if ('error' in found) continue;
      // What is wrong with a trace is reported when it is read again.
      const trace = await readTrace(found.files).catch(() => undefined);
      if (!trace) continue;
      const { note } = noteTyped(unlessThrown(() => identify(found, trace)) ?? { titlePath: [trace.title] }, shared);
      for (const call of trace.calls) note(call);
    }
  }
  return shared;
}

/** The Chromium of the config lays pages out as the tests saw them, so only `CHROMIUM_PATH` comes before it. */
async function launch(projects: ListedProject[]): Promise<Browser> {
  const { chromium } = await import('@playwright/test');
  const { executablePath, args } = findBrowser();
  const configured = process.env.CHROMIUM_PATH ? undefined : projects.find((project) => project.chromium)?.chromium;
  return chromium
    .launch({ ...(configured ?? { executablePath }), args: [...args, ...NO_NETWORK] })
    .catch((error: unknown) => {
      throw new ExplainedError(
        `Chromium, which reads the snapshots, does not start: ${firstLineOf(error)}\nRun "npx playwright install chromium", or set CHROMIUM_PATH.`,
      );
    });
}

function save(tests: Learnt[], replaces: boolean): Omit<LearnResult, 'skipped'> {
  let built = 0;
  let written = 0;
  for (const file of new Set(tests.map(({ memoryFile }) => memoryFile))) {
    const changes = new RunChanges();
    for (const { records, skeletons } of tests.filter(({ memoryFile }) => memoryFile === file)) {
      // A frame is recorded with each step inside it, under one key. As on a live run, the last one stays.
      const byKey = new Map(
        records.map((record) => [JSON.stringify([record.selector, record.page, record.use]), record]),
      );
      for (const record of byKey.values()) changes.addRecord(record);
      for (const skeleton of skeletons) changes.addSkeleton(skeleton);
      built += byKey.size;
    }
    try {
      written += saveLearnt(file, changes, replaces);
    } finally {
      changes.close();
    }
  }
  const unseen = tests.reduce((sum, test) => sum + test.unseen, 0);
  return { tests: tests.length, records: written, kept: built - written, unseen };
}
