import { refsOf } from '../../driver/questions.js';
import type { AgentQuestion } from '../../engine/agent.js';
import { takeScreenshot } from '../../engine/attachments.js';
import { frameOf, type Situation } from '../../engine/detector.js';
import { FIRST_OPTIONS, toOption, toSubject } from '../../locate/choosers/to-question.js';
import type { SeenElement } from '../../match/element-record.js';

const NOT_OFFERED = 'it is none of the controls that may be tried here';

/** Rule "model's choice": an agent or a model names one more control to try, among those that the search may click. */
export async function askWhich(
  situation: Situation,
  problem: string,
  controls: SeenElement[],
): Promise<SeenElement | undefined> {
  const { test, clock } = situation;
  if (controls.length === 0) return undefined;
  const agent = await test.trial?.agent?.();
  const advisor = agent ? undefined : await situation.advisor();
  const question = toQuestion(situation, problem, controls);
  const ref = agent
    ? (await clock.aside(agent.limitMs, () => agent.decide(question))).ref
    : await clock.aside(test.settings.modelStepTime, async () => advisor?.favourite(question));
  return controls.find((control) => control.ref === ref);
}

function toQuestion(situation: Situation, problem: string, controls: SeenElement[]): AgentQuestion {
  const { driver, test, key } = situation;
  const frame = frameOf(situation);
  const options = controls.map((control) => toOption(situation, control));
  const refs = options.map(({ ref }) => ref);
  const { recorded: _, ...subject } = toSubject(situation);
  const task = 'Choose the control to click first, so that the test can go on as it is written.';
  return {
    ...subject,
    intent: task,
    address: key.page,
    evidence: [test.typed.hide(problem), task],
    options: options.slice(0, FIRST_OPTIONS),
    controls: [],
    page: async () => ({ html: test.typed.hide((await driver.html?.save(frame, refs)) ?? ''), options }),
    picture: (marks) => takeScreenshot(situation, marks),
    check: async (ref) => (refs.includes(ref) ? undefined : NOT_OFFERED),
    async find(locator) {
      const { parse, print } = driver.dialect;
      const found = (await refsOf(driver, print([...frame, ...parse(await driver.selectorFor(locator))]))) ?? [];
      const elements = options
        .filter(({ ref }) => found.includes(ref))
        .map((option) => ({ option, objection: undefined }));
      if (found.length > 0 && elements.length === 0) throw new Error(NOT_OFFERED);
      return { count: found.length, elements };
    },
  };
}
