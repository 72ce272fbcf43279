import type { Outline, Shown } from '../driver/outline.js';
import { LIMITS } from '../portable/limits.js';
import { isHeading } from '../snapshot/roles.js';
import { tidy } from '../snapshot/text-reader.js';
import { closest, holds, type TreeElement } from '../snapshot/tree.js';
import { NATIVE_ADDRESS } from './address.js';
import type { Screen } from './screen.js';

/** A screen without the dialog over it. */
interface View {
  lines: string[];
  headings: string[];
  title: string;
  /** The ids and words that no scrolling moves, by which it is known. */
  marks: string[];
}

const withoutNumbers = (text: string): string => text.replace(/\d+/g, '0');

/** Tells what has changed from one screen of an app to the next. */
export class Outliner {
  private view: View | undefined;
  private lines: string[] | undefined;
  /** The lines of the present screen when the test first acted on it. */
  private first: string[] = [];
  private shown: string[] = [];
  /** The targets of the latest action and the one before. */
  private targets: number[] = [];

  /** `target` is about to be acted on. */
  outline(screen: Screen, target: TreeElement | undefined, isWhole: boolean): Outline {
    const { modal } = screen.tree;
    const inDialog = screen.shown.filter((element) => modal && holds(modal, element));
    const before = this.view;
    // What is under a dialog may be missing from the source, or be called invisible.
    const view =
      (modal && before) ||
      viewOf(
        screen,
        screen.shown.filter((element) => !inDialog.includes(element)),
      );
    const isNewScreen = before !== undefined && !isSameScreen(before, view);
    const lines = [...view.lines, ...linesOf(screen, inDialog)];
    if (!before || isNewScreen) this.first = view.lines;
    this.view = view;
    const title = linesOf(screen, [...inDialog.filter(isHeading), ...inDialog]).slice(0, 1);
    const notices = linesOf(
      screen,
      screen.shown.filter(({ role }) => role === 'status'),
    );
    const outline: Outline = {
      ...{ document: 0, isTop: true, address: NATIVE_ADDRESS, isNewScreen, headings: view.headings },
      ...{ dialogs: this.asShown(title), notices: this.asShown(notices), passing: [] },
      ...this.changeTo(lines),
      ...{ lostEntries: [], removedFields: [], switches: this.switchesOn(screen) },
      target: target && this.targetOf(screen, target),
      lines: isWhole ? lines : undefined,
    };
    this.shown = [...title, ...notices];
    return outline;
  }

  private asShown(texts: string[]): Shown[] {
    return texts.map((text) => ({ text, isError: false, isStanding: this.shown.includes(text) }));
  }

  private changeTo(lines: string[]): Pick<Outline, 'textChange' | 'came' | 'went'> {
    const before = this.lines ?? lines;
    this.lines = lines;
    const was = before.join('\n');
    const is = lines.join('\n');
    const onlyIn = (one: string[], other: string[]): string[] => {
      const known = new Set(other.map(withoutNumbers));
      return one.filter((line) => !known.has(withoutNumbers(line))).slice(0, LIMITS.changedLines);
    };
    const textChange = was === is ? undefined : withoutNumbers(was) === withoutNumbers(is) ? 'numbers' : 'words';
    return { textChange, came: onlyIn(lines, before), went: onlyIn(before, lines) };
  }

  private switchesOn(screen: Screen): Outline['switches'] {
    const present = this.targets.flatMap((ref) => screen.tree.elementOf(ref) ?? []);
    return Object.fromEntries(present.map((element) => [element.ref, screen.widgetOf(element).isOn]));
  }

  private targetOf(screen: Screen, target: TreeElement): Outline['target'] {
    const { ref } = target;
    const [words = ''] = linesOf(
      screen,
      screen.shown.filter((element) => holds(target, element)),
    );
    this.targets = [...this.targets.slice(-1), ref];
    const isRevealed = words !== '' && !this.first.includes(words);
    return { ref, words, field: '', isOn: screen.widgetOf(target).isOn, isRevealed };
  }
}

function linesOf(screen: Screen, elements: TreeElement[]): string[] {
  const wordsOf = (element: TreeElement): string =>
    screen.widgetOf(element).text || (element.kind === 'content' ? '' : (element.name ?? element.fallbackName ?? ''));
  return elements.flatMap((element) => tidy(wordsOf(element)) || []);
}

function viewOf(screen: Screen, elements: TreeElement[]): View {
  const scrolls = (element: TreeElement): boolean => screen.widgetOf(element).scrolls === true;
  const fixed = elements.filter(({ parent }) => !(parent && closest(parent, scrolls)));
  return {
    lines: linesOf(screen, elements),
    headings: linesOf(screen, elements.filter(isHeading)),
    title: withoutNumbers(screen.snapshot.title),
    marks: [...fixed.flatMap(({ attrs }) => attrs.id ?? []), ...linesOf(screen, fixed).map(withoutNumbers)],
  };
}

/** It has the same title, and most of what did not scroll is still there. */
function isSameScreen(before: View, now: View): boolean {
  const kept = before.marks.filter((mark) => now.marks.includes(mark));
  return before.title === now.title && 2 * kept.length >= before.marks.length;
}
