const drawing = (plant) => `
  <svg viewBox="0 0 100 100" height="140" fill="#3f7d58" stroke="#3f7d58" stroke-linecap="round">
    ${plant}<path d="M35 70h30l-4 24H39z" fill="#c4704b" stroke="none"/>
  </svg>`;

const leaves = (shape, angles) =>
  angles.map((angle) => `<path d="${shape}" transform="rotate(${angle} 50 72)"/>`).join('');

export const PRODUCTS = [
  {
    id: 'monstera',
    name: 'Monstera',
    note: 'Big leaves, little fuss',
    price: 32,
    tint: '#dcebd8',
    picture: drawing(leaves('M50 72V48C32 44 38 22 50 14c12 8 18 30 0 34', [-42, 0, 42])),
  },
  {
    id: 'cactus',
    name: 'Desert cactus',
    note: 'Water it once a month',
    price: 14,
    tint: '#f6e7cf',
    picture: drawing('<path d="M50 70V22m0 34q-17 0-17-18m17 10q17 0 17-18" fill="none" stroke-width="11"/>'),
  },
  {
    id: 'tulips',
    name: 'Spring tulips',
    note: 'Ten bulbs in a clay pot',
    price: 18,
    tint: '#f9dfe4',
    picture: drawing(
      `${leaves('M50 72V34', [-26, 0, 26])}
      <g fill="#d4526e" stroke="none">${leaves('M42 18l4 4 4-6 4 6 4-4v9a8 8 0 0 1-16 0z', [-26, 0, 26])}</g>`,
    ),
  },
  {
    id: 'palm',
    name: 'Parlour palm',
    note: 'Happy in a dim corner',
    price: 26,
    tint: '#d9ebee',
    picture: drawing(leaves('M50 72Q42 36 50 18q8 18 0 54', [-57, -38, -19, 0, 19, 38, 57])),
  },
];

export const money = (amount) => `$${amount.toFixed(2)}`;
