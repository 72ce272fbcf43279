import type { BlockedForm, FormField } from '../driver/capabilities.js';
import type { Gesture } from '../driver/driver.js';
import { refsOf } from '../driver/questions.js';
import type { Applied, Detection, Detector, Remedy, Situation } from '../engine/detector.js';
import { frameOf } from '../engine/detector.js';
import type { Entry } from '../engine/entries.js';
import { pause, until } from '../engine/pause.js';
import { quoted } from '../portable/text.js';
import type { Reason } from '../reasons/reason.js';
import { wipedByTest } from './apps-job.js';
import { madeUpEntry } from './made-up-entry.js';

const HOLD_MS = 700; // A value that is wiped again mostly goes within this time.

type Entered = FormField & Pick<Entry, 'name' | 'value'>;

/** A form cannot be sent: a field is required or invalid, its value was wiped, or the form listens only to keys. */
export const formState: Detector = {
  class: 'form-state',
  async detect(situation) {
    const { step, selector, driver, failure } = situation;
    if (step.mode === 'navigate' || failure.type === 'ambiguous') return undefined;
    const form = await driver.forms?.blocked(selector);
    if (!form || (form.by === 'disabled' && step.mode !== 'act' && step.action !== 'to.be.enabled')) return undefined;
    const entered = await enteredFields(situation, form);
    const wiped = entered.filter(({ empty }) => empty);
    const blocking = form.fields.filter((field) => field.problem && !wiped.some(({ ref }) => ref === field.ref));
    const start = form.by === 'disabled' ? 'The button is disabled' : 'The form was not sent';
    if (blocking.length > 0) return blockedByFields(situation, form, blocking, start);
    const [verb, fields] =
      wiped.length > 0 ? ['has lost the value that the test entered', wiped] : ['may listen only to keys', entered];
    if (fields.length === 0 || (wiped.length === 0 && form.by === 'rejected')) return undefined;
    const problem = `${start}, and ${namesOf(fields)} ${verb}.`;
    const appsJob = wiped.length > 0 && (await wipedByTest(situation, wiped));
    if (appsJob)
      return { problem, remedies: [], withheld: { remedy: 'enter-again', why: appsJob }, shows: fields[0]?.ref };
    const gestures = wiped.length > 0 ? (['fill', 'type'] as const) : (['type'] as const);
    const remedies = gestures.map((type): Remedy => {
      const [name, how] = type === 'fill' ? ['enter-again', 'again'] : ['enter-by-keys', 'key by key'];
      const entries = fields.map(({ ref, value }) => ({ ref, gesture: { type, value } }));
      return {
        name,
        plan: `enter it ${how}`,
        apply: () => complete(situation, form, entries, `Entered the test's own value for ${namesOf(fields)} ${how}.`),
      };
    });
    // A click that is waiting inside Playwright would go off after the first key.
    const isStopped = form.by !== 'disabled' || situation.canRetarget;
    const safe = remedies.filter(({ name }) => isStopped || name !== 'enter-by-keys');
    return {
      problem,
      remedies: safe,
      withheld: safe[0] ? undefined : { remedy: 'enter-by-keys', why: { key: 'click-waiting' } },
      shows: fields[0]?.ref,
    };
  },
};

const namesOf = (fields: FormField[]): string => [...new Set(fields.map(({ label }) => quoted(label)))].join(', ');

async function enteredFields({ test, driver }: Situation, form: BlockedForm): Promise<Entered[]> {
  const entered: Entered[] = [];
  for (const { name, selector, value } of test.entries.current(driver, form.by === 'rejected')) {
    const [ref] = (await refsOf(driver, selector)) ?? [];
    const field = form.fields.find((candidate) => candidate.ref === ref);
    if (field) entered.push({ ...field, name, value });
  }
  return entered;
}

function blockedByFields(situation: Situation, form: BlockedForm, fields: FormField[], start: string): Detection {
  const list = [...new Set(fields.map(({ label, problem }) => `${quoted(label)} is ${problem}`))].join(', ');
  const detection = { problem: `${start}: ${list}.`, remedies: [], shows: fields[0]?.ref };
  const withhold = (why: Reason): Detection => ({ ...detection, withheld: { remedy: 'fill-form', why } });
  if (!situation.test.settings.formFill) return withhold({ key: 'form-fill-off' });
  const { records, entries: history } = situation.test;
  const submitKey = form.by === 'disabled' ? situation.key : history.lastClick;
  const known = (submitKey && records.find(submitKey)?.required) ?? [];
  const entries: { ref: number; gesture: Gesture }[] = [];
  for (const field of fields) {
    const gesture = madeUpEntry(field);
    if (!field.empty) return withhold({ key: 'own-value', label: field.label });
    if (known.includes(field.label)) return withhold({ key: 'required-before', label: field.label });
    if (!gesture) return withhold({ key: 'users-entry', label: field.label });
    entries.push({ ref: field.ref, gesture });
  }
  const apply = (): Promise<Applied> =>
    complete(situation, form, entries, `Filled ${namesOf(fields)} with made-up data.`);
  return { ...detection, remedies: [{ name: 'fill-form', plan: 'fill it with made-up data', apply }] };
}

/** Enters the values and, if they hold, repeats a submit that validation had stopped, and so had no effect. */
async function complete(
  situation: Situation,
  form: BlockedForm,
  entries: { ref: number; gesture: Gesture }[],
  did: string,
): Promise<Applied> {
  const { driver, selector, step } = situation;
  const frame = frameOf(situation);
  if (form.submit.ref < 0) return { worked: false, why: { key: 'form-sent' } };
  for (const { ref, gesture } of entries) await driver.act(frame, ref, gesture);
  const current = async (): Promise<BlockedForm | undefined> => driver.forms?.blocked(selector);
  if (form.by === 'disabled') {
    const isFree = await until(HOLD_MS, async () => step.isDone() || (await current())?.by !== 'disabled');
    return isFree ? { worked: true, did } : { worked: false, why: { key: 'still-disabled' } };
  }
  await pause(HOLD_MS);
  if ((await current())?.fields.some(({ problem, empty }) => problem && empty))
    return { worked: false, why: { key: 'still-invalid' } };
  await driver.act(frame, form.submit.ref, { type: form.submit.isButton ? 'click' : 'press-enter' });
  return { worked: true, did: `${did} Then submitted the form again.` };
}
