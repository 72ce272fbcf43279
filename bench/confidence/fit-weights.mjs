const STEPS = 3000;
const RATE = 2;
// Keeps a weight from growing without end where the cases are separated cleanly.
const PENALTY = 0.0005;
// Any other feature is something that the two have in common, which a quirk of the cases must not turn against them.
const MAY_COUNT_AGAINST = ['always', 'aligned'];

/**
 * Fits a choice among controls and "gone", by gradient descent. A sample is `{ controls, right }`: the features of each
 * control's layers, and the index of the right control, or -1. "Gone" has log-odds 0, and a control its best layer's.
 */
export function fitWeights(samples) {
  const names = Object.keys(samples.find(({ controls }) => controls.length > 0).controls[0][0]);
  const weights = Object.fromEntries(names.map((name) => [name, 0]));
  for (let step = 0; step < STEPS; step++) {
    const slope = Object.fromEntries(names.map((name) => [name, name === 'always' ? 0 : PENALTY * weights[name]]));
    for (const sample of samples) {
      for (const [index, { features, probability }] of choicesOf(sample, weights).entries()) {
        const error = (probability - Number(index === sample.right)) / samples.length;
        for (const name of names) slope[name] += error * features[name];
      }
    }
    for (const name of names) {
      const least = MAY_COUNT_AGAINST.includes(name) ? -Infinity : 0;
      weights[name] = Math.max(least, weights[name] - RATE * slope[name]);
    }
  }
  return Object.fromEntries(names.map((name) => [name, Math.round(10 * weights[name]) / 10]));
}

function choicesOf({ controls }, weights) {
  const choices = controls.map((layers) =>
    layers
      .map((features) => {
        let sum = 0;
        for (const name in weights) sum += weights[name] * features[name];
        return { features, odds: Math.exp(sum) };
      })
      .reduce((best, next) => (next.odds > best.odds ? next : best)),
  );
  const total = choices.reduce((sum, { odds }) => sum + odds, 1);
  return choices.map(({ features, odds }) => ({ features, probability: odds / total }));
}
