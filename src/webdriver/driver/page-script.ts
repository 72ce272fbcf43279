import type { answer, PageAnswer, PageQuestion, SeenRequests } from '../../dom/webdriver.js';
import { readBundle } from '../../worker/read-bundle.js';
import type { Commands } from './commands.js';
import { WATCH_REQUESTS } from './watch-requests.js';

/** The probes stay in a document under this symbol, so that they are sent once. No script of the page meets it. */
const SLOT = 'playwright-heal-webdriver';

export interface Reply extends PageAnswer {
  elements: object[];
  /** The probes had to be sent with it. */
  hasLoaded: boolean;
}

interface Loaded {
  answer: typeof answer;
  requests(): SeenRequests;
}

// These two are sent to the page as they stand, so they use nothing from outside themselves.

function ask(slot: string, json: string, start: ParentNode | ParentNode[] | null): ReturnType<typeof answer> | null {
  const loaded = Reflect.get(window, Symbol.for(slot)) as Loaded | undefined;
  return loaded?.answer(json, start, loaded.requests) ?? null;
}

function keep(slot: string, load: () => object): void {
  if (!(Symbol.for(slot) in window)) Object.defineProperty(window, Symbol.for(slot), { value: load() });
}

const ASK = `return (${ask})(...arguments);`;
let loadAndAsk: string | undefined;

/** Asks the current frame. A search starts at `start`, which may be several, or else at the document. `isNew`: it cannot have the probes yet. */
export async function askPage(
  commands: Commands,
  question: PageQuestion,
  start: object | undefined,
  isNew: boolean,
): Promise<Reply> {
  const send = (script: string): Promise<[string, object[]] | null> =>
    commands.execute(script, [SLOT, JSON.stringify(question), start ?? null]) as ReturnType<typeof send>;
  const known = isNew ? null : await send(ASK);
  loadAndAsk ??= `(${keep})(arguments[0], () => { ${readBundle('./page-webdriver.js')}; return { answer: exported.answer, requests: () => ${WATCH_REQUESTS} }; }); ${ASK}`;
  const [json, elements] = known ?? (await send(loadAndAsk)) ?? [];
  // The script of a document that goes away ends with no result.
  if (json === undefined || !elements) throw new Error('the document was unloaded');
  const reply = JSON.parse(json) as PageAnswer;
  if (!Array.isArray(reply.state?.requests?.failed)) throw new Error('a script of the page has garbled the answer');
  return { ...reply, elements, hasLoaded: !known };
}

let cssPath: string | undefined;

/** One selector of last resort for each shadow root on the way to an element. */
export function cssPathOf(commands: Commands, element: object): Promise<string[]> {
  cssPath ??= `${readBundle('./page-css-path.js')}; return exported.cssPath(arguments[0]);`;
  return commands.execute(cssPath, [element]) as Promise<string[]>;
}
