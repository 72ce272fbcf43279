/** A widget of a native app: its class, its fields, and its children, of which a string is its own text. */
export const view = (tag, fields, ...children) => ({ tag, fields, children });

export const label = (text, fields = {}) => view('TextView', fields, text);
export const button = (text, fields = {}) => view('Button', { role: 'button', kind: 'control', ...fields }, text);
export const input = (fields) => view('EditText', { role: 'textbox', kind: 'field', ...fields });
export const line = (...children) => view('LinearLayout', {}, ...children);
export const list = (...rows) => view('RecyclerView', { role: 'list' }, ...rows);

/** The snapshot that a driver would make of a page source. A widget's `id` names it, and `ref` may be given. */
export function screenOf(...children) {
  const nodes = [];
  const add = (node, parent) => {
    if (typeof node === 'string') return void nodes.push({ parent, text: node });
    const { id, ...fields } = node.fields;
    const index = nodes.length;
    const plain = { ref: 1000 + index, tag: node.tag, role: '', kind: 'content', box: [0, 40 * index, 200, 40] };
    nodes.push({ parent, ...plain, attrs: id ? { id } : {}, ...fields });
    for (const child of node.children) add(child, index);
  };
  add(view('hierarchy', {}, ...children), -1);
  return { title: 'Nursery', address: '.PlantsActivity', nodes };
}

const plant = (name, price) =>
  line(
    label(name, { id: 'name' }),
    label(price),
    button('Remove', { id: `remove-${name}` }),
    label('Watered', { id: `state-${name}` }),
  );

export const PLANTS = screenOf(
  line(label('My plants', { role: 'heading', level: 1 })),
  list(plant('Monstera', '$12'), plant('Fern', '$12'), plant('Ivy', '$7')),
  view(
    'ScrollView',
    {},
    label('Delivery', { role: 'heading' }),
    view('RelativeLayout', {}, label('Street'), input({ id: 'street' })),
    view('FrameLayout', {}, view('CheckBox', { id: 'wrap', role: 'checkbox', kind: 'toggle' }), label('Gift wrap')),
    view(
      'ImageButton',
      { id: 'send', role: 'button', kind: 'control', ground: '#006600' },
      view('ImageView', { role: 'img', name: 'Send', image: 'k3x9', ink: '#ffffff' }),
    ),
  ),
);
