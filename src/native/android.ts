// The page source of UiAutomator2. It has only what is on the screen, and under a dialog mostly the dialog alone.
import { withoutPackage } from '../selector/native/hooks.js';
import type { Box } from '../snapshot/facts.js';
import type { State } from '../snapshot/snapshot.js';
import { childrenOf, hasInside, parentOf, readAccessibilityId, type SourceNode, type Widget } from './widget.js';

const FIELD = /(EditText|AutoCompleteTextView)$/;
const LIST = /(ListView|RecyclerView|GridView)$/;
/** These take the clicks on their items themselves, so the items are not marked as clickable. */
const CLICKS_FOR_ITEMS = /(ListView|GridView)$/;
/** In these, the position is a choice of the user's. */
const CHOOSES = /Horizontal|Pager|Picker|Spinner|Gallery/;
const TOGGLES: [RegExp, string][] = [
  [/Switch|Toggle/, 'switch'],
  [/Radio/, 'radio'],
];
/** The ids that Android's own dialogs, sheets and bars have. */
const OF_DIALOG = /\/(parentPanel|design_bottom_sheet)$/;
const OF_TITLE_BAR = /toolbar$|action_bar$/i;
const OF_SYSTEM_PROMPT = /\.(permissioncontroller|packageinstaller)$/;

const classOf = (node: SourceNode | undefined): string => node?.attribs.class ?? node?.name ?? '';
const is = (node: SourceNode, flag: string): boolean => node.attribs[flag] === 'true';
const hasText = ({ attribs }: SourceNode): boolean => Boolean(attribs.text?.trim());

export function readAndroid(node: SourceNode): Widget {
  const { attribs } = node;
  const { 'resource-id': id, hint = '' } = attribs;
  const tag = classOf(node);
  const { role, kind } = partOf(node);
  const isField = kind === 'field';
  // A switch may show its state as its text.
  const text = isField || (role === 'switch' && /^(on|off)$/i.test(attribs.text ?? '')) ? '' : (attribs.text ?? '');
  const hasWords = isField ? hint !== '' : text.trim() !== '' || hasInside(node, hasText);
  const { attrs, name } = readAccessibilityId(attribs['content-desc'] ?? '', hasWords);
  const box = boxOf(node);
  const states: Partial<Record<State, boolean>> = {
    invisible: attribs.displayed === 'false' || (attribs.bounds !== undefined && box[2] * box[3] === 0),
    disabled: attribs.enabled === 'false',
    editable: isField && attribs.enabled !== 'false',
    clickable: kind === 'content' && is(node, 'clickable'),
    focused: is(node, 'focused'),
    password: is(node, 'password'),
    silent: isField,
  };
  return {
    ...{ tag, role, kind, box, text },
    name: name ?? (kind === 'toggle' ? text : undefined),
    attrs: { ...(id && { id: withoutPackage(id), 'resource-id': id }), ...attrs, ...(hint && { placeholder: hint }) },
    states: (Object.keys(states) as State[]).filter((state) => states[state]),
    fallbackName: hint || undefined,
    level: role === 'heading' ? (isScreenTitle(node) ? 1 : 2) : undefined,
    isOn: kind === 'toggle' ? is(node, 'checked') : undefined,
    scrolls: is(node, 'scrollable') && !CHOOSES.test(tag) && !isSideways(node),
    isBusy: tag.endsWith('.ProgressBar'),
    asksPermission: OF_SYSTEM_PROMPT.test(attribs.package ?? ''),
  };
}

function partOf(node: SourceNode): Pick<Widget, 'role' | 'kind'> {
  const tag = classOf(node);
  const outer = classOf(parentOf(node));
  if (liesOver(node)) return { role: hasTextBesideList(node) ? 'dialog' : 'menu', kind: 'content' };
  if (FIELD.test(tag) || is(node, 'password')) return { role: 'textbox', kind: 'field' };
  if (is(node, 'checkable'))
    return { role: TOGGLES.find(([name]) => name.test(tag))?.[1] ?? 'checkbox', kind: 'toggle' };
  if (LIST.test(tag)) return { role: 'list', kind: 'content' };
  const takesClicks = is(node, 'clickable') || /Button$|\$Tab$/.test(tag) || CLICKS_FOR_ITEMS.test(outer);
  if (LIST.test(outer)) return { role: 'listitem', kind: takesClicks ? 'control' : 'content' };
  // A card that takes clicks, and has buttons of its own, is what those buttons belong to.
  if (takesClicks && !hasInside(node, (inner) => is(inner, 'clickable'))) return { role: 'button', kind: 'control' };
  return { role: roleOfContent(node), kind: 'content' };
}

function roleOfContent(node: SourceNode): string {
  const { 'resource-id': id = '', 'live-region': live = '0' } = node.attribs;
  if (classOf(node).endsWith('.Toast') || id.endsWith('/snackbar_text') || live !== '0') return 'status';
  if (is(node, 'heading') || id.endsWith('/alertTitle') || isScreenTitle(node)) return 'heading';
  return classOf(node).endsWith('ImageView') ? 'img' : '';
}

function isScreenTitle(node: SourceNode): boolean {
  const bar = parentOf(node);
  if (!bar || ![classOf(bar), bar.attribs['resource-id'] ?? ''].some((name) => OF_TITLE_BAR.test(name))) return false;
  return childrenOf(bar).find(hasText) === node;
}

const hasTextBesideList = (node: SourceNode): boolean =>
  !LIST.test(classOf(node)) && (hasText(node) || childrenOf(node).some(hasTextBesideList));

/** A window that does not start at the corner of the screen lies over another. */
function liesOver(node: SourceNode): boolean {
  const root = parentOf(node);
  if (!root || parentOf(root) || !node.attribs.bounds) return false;
  const [left, top] = boxOf(node);
  const isOfDialog = ({ attribs }: SourceNode): boolean => OF_DIALOG.test(attribs['resource-id'] ?? '');
  return (left > 0 && top > 0) || OF_SYSTEM_PROMPT.test(node.attribs.package ?? '') || hasInside(node, isOfDialog);
}

/** Its items stand in one row. */
function isSideways(node: SourceNode): boolean {
  const tops = childrenOf(node).map((child) => boxOf(child)[1]);
  return tops.length > 1 && new Set(tops).size === 1;
}

function boxOf({ attribs }: SourceNode): Box {
  const [left = 0, top = 0, right = 0, bottom = 0] = (attribs.bounds?.match(/-?\d+/g) ?? []).map(Number);
  return [left, top, right - left, bottom - top];
}
