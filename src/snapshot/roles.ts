// What part an element plays in a page's structure. An element counts by its ARIA role and by its native one, so a
// list item with the role `menuitem` is still a row. Besides ARIA's roles, a native role may be:
// - `page`: it holds all that is shown
// - `label`, `caption`: the text for a field, and the title of a group or a table
// - `disclosure`: a control that unfolds what it is the summary of
import type { TreeElement } from './tree.js';

type Test = (element: TreeElement) => boolean;

function withRole(...roles: string[]): Test {
  const wanted = new Set(roles);
  return (element) => wanted.has(element.nativeRole) || wanted.has(element.role);
}

export function withNativeRole(...roles: string[]): Test {
  const wanted = new Set(roles);
  return (element) => wanted.has(element.nativeRole);
}

export const isHeading: Test = withRole('heading', 'caption');
export const isDialog: Test = withRole('dialog', 'alertdialog');
export const isRow: Test = withRole('row', 'listitem', 'article');
export const isCell: Test = withNativeRole('cell', 'columnheader');
export const isLabel: Test = withNativeRole('label');

const isNativeSection = withNativeRole('region', 'form', 'group', 'table');
const SECTION_ROLES = new Set(['group', 'region', 'radiogroup', 'tabpanel']);

/** A part of the page that may have a name of its own. */
export const isSection: Test = (element) => isNativeSection(element) || SECTION_ROLES.has(element.role);

export const isButton: Test = ({ role, nativeRole }) =>
  nativeRole === 'button' || (role === 'button' && nativeRole !== 'disclosure');

/** A button that serves as a switch, and a field that opens a list, have other kinds but are controls too. */
export const isControl: Test = ({ kind, role, nativeRole }) =>
  kind === 'control' || nativeRole === 'button' || nativeRole === 'link' || (kind === 'field' && role === 'combobox');

const FIELD_KINDS = new Set(['field', 'select', 'toggle', 'file']);

export const isField: Test = (element) => FIELD_KINDS.has(element.kind) && !element.is('unlisted');

/** What a tree can be searched for. A live page may use its own index to find the same elements. */
export type Group =
  | 'control'
  | 'field'
  | 'frame'
  | 'heading'
  | 'label'
  | 'table-row'
  | 'icon'
  | 'drawing'
  | 'named'
  | 'required'
  | 'password';

export const IS_IN_GROUP: Record<Group, Test> = {
  control: isControl,
  field: isField,
  frame: ({ kind }) => kind === 'frame',
  heading: isHeading,
  label: isLabel,
  'table-row': withNativeRole('row'),
  icon: ({ icon }) => icon !== undefined,
  drawing: ({ strokes }) => strokes !== undefined,
  named: ({ name, alt }) => name !== undefined || alt !== undefined,
  required: (element) => element.is('required'),
  password: (element) => element.is('password'),
};
