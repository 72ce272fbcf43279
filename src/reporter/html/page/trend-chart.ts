import type { TrendPoint } from '../../../memory/read-past.js';
import { plural } from '../../../portable/text.js';
import { h, svg } from './element.js';

const SERIES = ['refused', 'warnings', 'healed', 'proposed'] as const;
const SLOTS = 30;
const SLOT_WIDTH = 12;
const HEIGHT = 48;

/** One stacked bar for each run, this one on the right. A run with no finding is a tick on the base line. */
export function trendChart(trend: TrendPoint[]): HTMLElement {
  const totalOf = (point: TrendPoint): number => SERIES.reduce((sum, name) => sum + point[name], 0);
  const most = Math.max(...trend.map(totalOf));
  const bars = trend.map((point, index) => {
    const bar = { x: (SLOTS - trend.length + index) * SLOT_WIDTH, width: SLOT_WIDTH - 3 };
    let y = HEIGHT;
    const parts = SERIES.filter((name) => point[name] > 0).map((name) => {
      const height = (point[name] / most) * HEIGHT;
      y -= height;
      return svg('rect', { ...bar, class: name, y, height });
    });
    const counts = SERIES.map((name) => `${point[name]} ${name}`).join(', ');
    const title = `${new Date(point.startedAt).toLocaleString()} ${point.commit?.slice(0, 7) ?? ''}\n${plural(point.tests, 'test')}: ${counts}`;
    return svg(
      'g',
      {},
      svg('title', {}, title),
      parts.length > 0 ? parts : svg('rect', { ...bar, class: 'none', y: HEIGHT - 2, height: 2 }),
    );
  });
  const label = `Findings in each run, oldest first: ${trend.map(totalOf).join(', ')}`;
  return h(
    'figure',
    { class: 'trend' },
    svg('svg', { viewBox: `0 0 ${SLOTS * SLOT_WIDTH} ${HEIGHT}`, role: 'img', 'aria-label': label }, bars),
    h(
      'figcaption',
      { class: 'muted' },
      trend.length > 1
        ? `Findings in the last ${trend.length} runs, at most ${most}`
        : 'The trend starts with this run',
    ),
  );
}
