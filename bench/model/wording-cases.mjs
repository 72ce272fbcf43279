import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { askRules } from '../corpus/ask-rules.mjs';

const ACTIONS = { checkbox: 'check', textbox: 'fill' };

/**
 * One pair of pages for each wording, on which a control keeps its id and its place and changes only its words. Where
 * those mean something else, any heal is wrong.
 */
export function wordingCases(folder, { half, only }) {
  const lines = readFileSync(new URL(`wordings/${half}.jsonl`, import.meta.url), 'utf8')
    .trim()
    .split('\n');
  const wordings = lines.map((line) => JSON.parse(line)).filter(({ id }) => new RegExp(only).test(id));
  const cases = wordings.map((wording) => {
    const { id, role, before, now, same, language } = wording;
    const pages = join(folder, id);
    const selector = `role=${role}[name=${JSON.stringify(before)}]`;
    const testCase = { id, selector, action: ACTIONS[role] ?? 'click', expected: same ? '#control' : null };
    mkdirSync(pages, { recursive: true });
    writeFileSync(join(pages, 'old.html'), pageOf(wording, before));
    writeFileSync(join(pages, 'new.html'), pageOf(wording, now));
    writeFileSync(join(pages, 'cases.json'), JSON.stringify([testCase]));
    return { ...testCase, pages, group: language };
  });
  const answers = new Map((cases.length > 0 ? askRules(folder) : []).map((answer) => [answer.id, answer]));
  return cases.map((next) => ({
    ...next,
    byRules: answers.get(next.id).healed ? (next.expected ? 'right' : 'wrong') : 'refused',
  }));
}

const asText = (text) => text.replace(/[&<]/g, (char) => `&#${char.charCodeAt(0)};`);

function pageOf({ language, role, heading, beside: [first, last] }, words) {
  const control = (text, id = '') => {
    if (role === 'textbox') return `<p><label>${asText(text)} <input ${id}></label></p>`;
    if (role === 'checkbox') return `<p><label><input type="checkbox" ${id}> ${asText(text)}</label></p>`;
    return `<button type="button" ${role === 'button' ? '' : `role="${role}"`} ${id}>${asText(text)}</button>`;
  };
  const group = { tab: 'tablist', menuitem: 'menu' }[role] ?? 'group';
  return `<!doctype html><html lang="${language}"><meta charset="utf-8"><title>App</title>
    <main><h1>${asText(heading)}</h1>
    <div role="${group}">${control(first)} ${control(words, 'id="control"')} ${control(last)}</div></main>`;
}
