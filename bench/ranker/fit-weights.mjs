const STEPS = 300;
const RATE = 0.15;
// Draws each weight towards the prior, so that a rare feature keeps some weight and none grows without end.
const PRIOR = 1.5;
const PENALTY = 0.001;
// Most features are something that the two have in common. Each keeps some weight, and so orders otherwise equal candidates.
const LEAST = 0.4;
const MAY_COUNT_AGAINST = ['always', 'wordless', 'field', 'partial', 'hasSkeleton'];

/**
 * Fits a choice among some candidates and "gone", whose log-odds are 0. A sample has the features of its `candidates`,
 * the indexes of those that are `right`, and `mayBeGone`, unless it only asks which layer of one control is meant.
 */
export function fitWeights(samples) {
  const names = Object.keys(samples[0].candidates[0]);
  const rows = samples.map(({ candidates }) => candidates.map((features) => names.map((name) => features[name])));
  const priors = names.map((name) => (MAY_COUNT_AGAINST.includes(name) ? 0 : PRIOR));
  const weights = [...priors];
  const speeds = names.map(() => ({ mean: 0, square: 0 }));
  for (let step = 1; step <= STEPS; step++) {
    const slope = weights.map((weight, at) => (names[at] === 'always' ? 0 : PENALTY * (weight - priors[at])));
    samples.forEach(({ right, mayBeGone }, sample) => {
      const odds = rows[sample].map((row) => Math.exp(row.reduce((sum, value, at) => sum + value * weights[at], 0)));
      const all = odds.reduce((sum, next) => sum + next, Number(mayBeGone));
      const ofRight = right.reduce((sum, index) => sum + odds[index], 0);
      rows[sample].forEach((row, index) => {
        const error = (odds[index] / all - (right.includes(index) ? odds[index] / ofRight : 0)) / samples.length;
        for (let at = 0; at < row.length; at++) slope[at] += error * row[at];
      });
    });
    // Adam, since the rare features would otherwise need thousands of steps.
    speeds.forEach((speed, at) => {
      speed.mean = 0.9 * speed.mean + 0.1 * slope[at];
      speed.square = 0.99 * speed.square + 0.01 * slope[at] ** 2;
      const next = weights[at] - (RATE * speed.mean) / (Math.sqrt(speed.square / (1 - 0.99 ** step)) + 1e-8);
      weights[at] = MAY_COUNT_AGAINST.includes(names[at]) ? next : Math.max(LEAST, next);
    });
  }
  return Object.fromEntries(names.map((name, at) => [name, Math.round(10 * weights[at]) / 10]));
}
