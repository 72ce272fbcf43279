import { expect, test } from 'vitest';
import { Recorder } from '../../src/driver/recorder.js';
import { digest } from '../../src/portable/text.js';
import { readSnapshot } from '../../src/snapshot/read-snapshot.js';
import { SnapshotTree } from '../../src/snapshot/snapshot-tree.js';
import { button, input, label, line, list, PLANTS, screenOf, view } from './native-screen.js';

const factsOf = (snapshot, id) => readSnapshot(snapshot).elements.find(({ attrs }) => attrs.id === id);

test('a control on a native screen gets its row, its rank and its heading', () => {
  expect(factsOf(PLANTS, 'remove-Fern')).toMatchObject({
    name: 'Remove',
    before: '$12',
    after: 'Watered',
    context: { heading: 'My plants', rank: [1, 3], item: { row: true, keys: ['Fern'] } },
  });
  expect(readSnapshot(PLANTS).page).toMatchObject({ title: 'Nursery', headings: ['My plants', 'Delivery'] });
});

test('a field takes the text before it as its label, and a toggle the text after it', () => {
  expect(factsOf(PLANTS, 'street')).toMatchObject({ label: 'Street', context: { heading: 'Delivery' } });
  expect(factsOf(PLANTS, 'wrap').label).toBe('Gift wrap');
});

test('a wordless control is known by its picture', () => {
  const looks = { name: 'Send', drawing: 'k3x9', parts: ['picture'], colours: ['#ffffff', '#006600'] };
  expect(factsOf(PLANTS, 'send')).toMatchObject(looks);
});

test('a record of a native control has its rivals, and their places in the skeleton', () => {
  const tree = new SnapshotTree(PLANTS);
  const target = tree.elementOf(factsOf(PLANTS, 'remove-Fern').ref);
  const recorder = new Recorder(0);
  const { capture, skeleton, fingerprint } = recorder.look(tree, [target], { unless: '' });
  expect(capture.elements.map(({ attrs }) => attrs.id)).toEqual([
    'remove-Fern',
    'remove-Ivy',
    'remove-Monstera',
    'send',
  ]);
  expect(capture.known).toEqual(['Remove', 'Send']);
  expect(skeleton.nodes[capture.nodes[1]][1]).toBe('Button #remove-Ivy');
  expect(recorder.look(tree, [target], { unless: fingerprint }).capture).toBeUndefined();
});

test('colours are no part of a fingerprint, but words are', () => {
  const printOf = (text, ground) => {
    const tree = new SnapshotTree(screenOf(button(text, { ref: 1, ground })));
    return new Recorder(0).look(tree, [tree.elementOf(1)], {}).fingerprint;
  };
  expect(printOf('Save', '#00ff00')).toBe(printOf('Save', '#008800'));
  expect(printOf('Save', '#00ff00')).not.toBe(printOf('Send', '#00ff00'));
});

test('a dialog names what is in it, and the rest is behind it', () => {
  const dialog = view(
    'Dialog',
    { ref: 1, role: 'dialog' },
    label('Sure?', { role: 'heading' }),
    button('Yes', { id: 'yes' }),
  );
  const screen = { ...screenOf(button('Delete', { id: 'delete' }), dialog), modal: 1 };
  expect(factsOf(screen, 'yes')).toMatchObject({ behindDialog: false, context: { dialog: 'Sure?' } });
  expect(factsOf(screen, 'delete').behindDialog).toBe(true);
});

test('a private-use character is a drawing, and no text', () => {
  const screen = screenOf(line(button('\ue872', { id: 'bin' }), button('\ue161 Save', { id: 'save' })));
  expect(factsOf(screen, 'bin')).toMatchObject({ name: '', text: '', icon: '', drawing: digest('\ue872') });
  expect(factsOf(screen, 'save')).toMatchObject({ name: 'Save', before: '' });
});

test.for([
  ['a hint after a field', [label('Email'), input({ id: 'it' }), label('We never share it')], 'Phone', []],
  [
    'a text that describes a field',
    [label('Must be yours', { ref: 1 }), label('Email'), input({ id: 'it', describedBy: [1] })],
    'Phone',
    [],
  ],
  ['the only text that tells rows apart', [label('Amount'), input({ id: 'it' }), label('Fern')], 'Amount', ['Fern']],
])('%s is a key of its row, or not', ([, row, otherLabel, keys]) => {
  const screen = screenOf(list(line(...row), line(label(otherLabel), input({}), label('Ivy'))));
  expect(factsOf(screen, 'it').context.item).toMatchObject({ row: true, keys });
});

const toggle = view('CheckBox', { id: 'it', role: 'checkbox', kind: 'toggle', states: ['invisible'] });
const track = view('View', {});

test.for([
  ['its label', view('Row', { ref: 1, nativeRole: 'label' }, toggle, 'Alerts'), 1],
  ['the wrapper that draws it', view('Switch', { ref: 1 }, toggle, track), 1],
  ['no wrapper with another control', view('Switch', { ref: 1 }, toggle, track, button('Help')), undefined],
  ['no wrapper that draws nothing', view('Switch', { ref: 1 }, toggle), undefined],
  ['no large wrapper', view('Card', { ref: 1, box: [0, 0, 600, 300] }, toggle, track), undefined],
])('a hidden toggle is touched at %s', ([, widget, ref]) => {
  expect(factsOf(screenOf(widget), 'it').touchedAt).toBe(ref);
});
