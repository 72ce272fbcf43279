import type { Prompt } from './prompt.js';

// Some templates open the reasoning themselves, so that only its end is in the reply; a cut-off reply has no end.
const REASONING = /^[\s\S]*<\/(?:think|thinking|reasoning)>|<(?:think|thinking|reasoning)>[\s\S]*$/gi;
const FLAT_OBJECT = /\{(?:[^{}"]|"(?:[^"\\]|\\.)*")*\}/g;
const LONGEST_REPLY = 20_000;

/** The value in a reply that may have reasoning, prose or a code fence around its JSON. The last answer counts. */
export function readAnswer<Value>(reply: string, { field, schema, loosen }: Prompt<Value>): Value | undefined {
  const said = reply.slice(-LONGEST_REPLY).replace(REASONING, '').trim();
  const answer = (said.match(FLAT_OBJECT) ?? []).map(parseObject).findLast((object) => field in object);
  if (answer) return schema.safeParse(loosen ? loosen(answer[field]) : answer[field]).data;
  const bare = /^"?([\w-]+)"?\.?$/.exec(said)?.[1];
  return bare && loosen ? schema.safeParse(loosen(bare)).data : undefined;
}

function parseObject(text: string): Record<string, unknown> {
  try {
    return JSON.parse(text);
  } catch {
    return {};
  }
}
