/** Fits weights with a listwise softmax loss: each wanted candidate should beat all the unwanted ones. */

export interface Example {
  /** By signal, then by candidate. */
  values: Float32Array[];
  wanted: number[];
  /** A weight is a sum of parts. This is how much of each part applies. */
  shares: number[];
  importance: number;
}

const STEPS = 150;
const LEARNING_RATE = 0.1;
const RIDGE = 0.002;

/** Adam on the whole set, so the result depends on no order and no seed. */
export function descend(examples: readonly Example[]): Float64Array {
  const size = examples[0]!.shares.length * examples[0]!.values.length;
  const parts = new Float64Array(size);
  const mean = new Float64Array(size);
  const variance = new Float64Array(size);
  const importance = examples.reduce((total, example) => total + example.importance, 0);

  for (let step = 1; step <= STEPS; step++) {
    const gradient = parts.map((part) => RIDGE * part);
    for (const example of examples)
      addGradient(example, parts, gradient, example.importance / importance);
    for (const [at, slope] of gradient.entries()) {
      mean[at] = 0.8 * mean[at]! + 0.2 * slope;
      variance[at] = 0.99 * variance[at]! + 0.01 * slope ** 2;
      const stride =
        mean[at] / (1 - 0.8 ** step) / (Math.sqrt(variance[at] / (1 - 0.99 ** step)) + 1e-6);
      parts[at]! -= LEARNING_RATE * (1 - step / STEPS / 1.1) * stride;
    }
  }
  return parts;
}

function addGradient(
  { values, wanted, shares }: Example,
  parts: Float64Array,
  gradient: Float64Array,
  importance: number,
): void {
  const scores = new Float64Array(values[0]!.length);
  for (const [signal, column] of values.entries()) {
    const weight = shares.reduce(
      (total, share, part) => total + share * parts[part * values.length + signal]!,
      0,
    );
    for (let at = 0; at < scores.length; at++) scores[at]! += weight * column[at]!;
  }

  const slopes = lossSlopes(scores, wanted);
  for (const [signal, column] of values.entries()) {
    let slope = 0;
    for (let at = 0; at < scores.length; at++) slope += slopes[at]! * column[at]!;
    for (const [part, share] of shares.entries())
      gradient[part * values.length + signal]! += importance * share * slope;
  }
}

/** How the loss changes with each candidate's score. Wanted ones don't compete with each other. */
function lossSlopes(scores: Float64Array, wanted: number[]): Float64Array {
  const odds = scores.map(Math.exp);
  const unwanted = odds.reduce((total, own, at) => total + (wanted.includes(at) ? 0 : own), 0);
  const pressure = wanted.reduce((total, at) => total + 1 / (unwanted + odds[at]!), 0);
  return odds.map(
    (own, at) =>
      (wanted.includes(at) ? -unwanted / (unwanted + own) : own * pressure) / wanted.length,
  );
}
