// The page source of XCUITest. It also has what is off the screen, and what lies under an alert.
import type { Box, Kind } from '../snapshot/facts.js';
import type { State } from '../snapshot/snapshot.js';
import { childrenOf, hasInside, parentOf, readAccessibilityId, type SourceNode, type Widget } from './widget.js';

/** By the end of a type's name. */
const PARTS: Record<string, [role: string, kind: Kind]> = {
  Button: ['button', 'control'],
  Link: ['link', 'control'],
  Tab: ['tab', 'control'],
  MenuItem: ['menuitem', 'control'],
  Cell: ['listitem', 'control'],
  Switch: ['switch', 'toggle'],
  Toggle: ['switch', 'toggle'],
  CheckBox: ['checkbox', 'toggle'],
  RadioButton: ['radio', 'toggle'],
  TextField: ['textbox', 'field'],
  SecureTextField: ['textbox', 'field'],
  TextView: ['textbox', 'field'],
  SearchField: ['searchbox', 'field'],
  Table: ['list', 'content'],
  CollectionView: ['list', 'content'],
  Image: ['img', 'content'],
  Alert: ['dialog', 'content'],
  Sheet: ['dialog', 'content'],
};
/** The keyboard offers words that were typed, and the bar has a clock. */
const OF_THE_SYSTEM = /^(Keyboard|StatusBar)$/;
const SCROLLS = /^(Table|CollectionView|ScrollView)$/;

const typeOf = (node: SourceNode | undefined): string => node?.name.replace('XCUIElementType', '') ?? '';
const hasLabel = ({ attribs }: SourceNode): boolean => Boolean(attribs.label?.trim());

export function readIos(node: SourceNode): Widget | undefined {
  const type = typeOf(node);
  if (OF_THE_SYSTEM.test(type)) return undefined;
  const { name: id = '', label = '', value, placeholderValue: hint = '', visible, enabled } = node.attribs;
  const [role, kind] = isScreenTitle(node) ? ['heading', 'content' as const] : (PARTS[type] ?? ['', 'content']);
  const isField = kind === 'field';
  // A container's label only repeats the texts in it, and a field with no label may be given its value as one.
  const words = (isField ? label === value : hasInside(node, hasLabel)) ? '' : label;
  const isNamed = isField || kind === 'toggle' || type === 'Image';
  const { attrs, name } = readAccessibilityId(isField && id === value ? '' : id, false);
  const states: Partial<Record<State, boolean>> = {
    invisible: visible === 'false',
    disabled: enabled === 'false',
    editable: isField && enabled !== 'false',
    password: type === 'SecureTextField',
    silent: isField,
  };
  const hasWords = words !== '' || hint !== '' || hasInside(node, hasLabel);
  return {
    ...{ tag: node.name, role, kind, box: boxOf(node) },
    text: isNamed ? '' : words,
    name: (isNamed && words) || (hasWords ? undefined : name),
    attrs: { ...attrs, ...(hint && { placeholder: hint }) },
    states: (Object.keys(states) as State[]).filter((state) => states[state]),
    fallbackName: hint || undefined,
    level: role === 'heading' ? 1 : undefined,
    isOn: kind === 'toggle' ? value === '1' : undefined,
    scrolls: SCROLLS.test(type) && overflows(node),
    isBusy: type === 'ActivityIndicator',
    asksPermission: type === 'Alert' && isSystemPrompt(node),
  };
}

function isScreenTitle(node: SourceNode): boolean {
  const bar = parentOf(node);
  const isTitle = (child: SourceNode): boolean => typeOf(child) !== 'Button' && hasLabel(child);
  return bar !== undefined && typeOf(bar) === 'NavigationBar' && childrenOf(bar).find(isTitle) === node;
}

/** The system names the app in quotation marks, in every language. */
const isSystemPrompt = (alert: SourceNode): boolean =>
  /[“„«「].+[”“»」]/.test(alert.attribs.label ?? '') ||
  hasInside(alert, (node) => typeOf(node) === 'Button' && /\ballow\b/i.test(node.attribs.label ?? ''));

/** Something in it reaches its upper or lower edge. A swipe on a view that cannot scroll may end as a tap. */
function overflows(node: SourceNode): boolean {
  const [, top, , height] = boxOf(node);
  return hasInside(node, (inner) => {
    const [, innerTop, , innerHeight] = boxOf(inner);
    return innerHeight > 0 && (innerTop < top || innerTop + innerHeight > top + height);
  });
}

const boxOf = ({ attribs }: SourceNode): Box =>
  ['x', 'y', 'width', 'height'].map((name) => Number(attribs[name]) || 0) as Box;
