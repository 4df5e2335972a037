// The variants m1, viola-jones, real and r2, ported from golden/README.md alone.
// Reads one case per line of JSON and writes one answer per line. Needs Node.js 18 or later.
//   python3 adaboost_ref.py conform --variant real -- node tests/peers/port_family.js
"use strict";

const TIE = 1e-10, TINY = 2 ** -1022, HUGE = 1e300;
const LOSSES = { linear: (r) => r, square: (r) => r * r, exponential: (r) => -Math.expm1(-r) };

const sum = (xs) => xs.reduce((a, b) => a + b, 0);
const max = (xs) => xs.reduce((a, b) => Math.max(a, b));
const min = (xs) => xs.reduce((a, b) => Math.min(a, b));
const ties = (a, b) =>
  a === b || (Number.isFinite(a - b) && Math.abs(a - b) <= TIE * Math.max(Math.abs(a), Math.abs(b)));
const firstBest = (xs) => xs.findIndex((x) => ties(x, max(xs)));
const others = (xs, k) => sum(xs.filter((_, j) => j !== k));
const apply = (h, row) => (row[h.feature] <= h.threshold ? h.left : h.right);
const constant = (value) => ({ feature: 0, threshold: 0, left: value, right: value });
const byLabel = (a, b) => (typeof a === "string" ? Buffer.compare(Buffer.from(a), Buffer.from(b)) : a - b);

function midpoint(a, b) {
  const mid = Number.isFinite(a + b) ? (a + b) / 2 : a / 2 + b / 2;
  return mid < b ? mid : a;
}

// Every threshold, in tie order. `left` and `right` fold `add` over the rows on their own side.
function splits(X, rows, empty, add) {
  return X[0].flatMap((_, feature) => {
    const order = [...rows].sort((i, j) => X[i][feature] - X[j][feature]);
    const scan = (list, side = empty) => list.map((i) => (side = add(side, i)));
    const below = scan(order), above = scan([...order].reverse()).reverse();
    return order.slice(1).flatMap((i, n) => {
      const a = X[order[n]][feature], b = X[i][feature];
      return a < b ? [{ feature, threshold: midpoint(a, b), left: below[n], right: above[n + 1] }] : [];
    });
  });
}

function cheapest(candidates, cost, tied = ties) {
  const costs = candidates.map(cost), least = costs.length && min(costs);
  return candidates[costs.findIndex((c) => tied(c, least))];
}

// A learner returns a stump and, for each row, the log of the factor on its weight; or null to stop.
function classifier({ X, y, variant }, rows, rate) {
  let classes = [...new Set(rows.map((i) => y[i]))].sort(byLabel);
  if (classes.every((c) => c === -1 || c === 1)) classes = [-1, 1];
  if (classes.length < 2) throw new Error("there is only one class");
  const K = classes.length, ks = classes.map((_, k) => k), zeros = ks.map(() => 0);
  const truth = y.map((label) => classes.indexOf(label));
  // A present row never costs nothing, however small its weight has become.
  const tally = (w) => (side, i) => side.map((s, k) => (k === truth[i] ? s + (w[i] || Number.MIN_VALUE) : s));

  function discrete(w) {
    const pairs = ks.flatMap((l) => ks.filter((r) => r !== l).map((r) => [l, r]));
    const total = rows.reduce(tally(w), zeros);
    const candidates = splits(X, rows, zeros, tally(w)).flatMap((s) =>
      pairs.map(([left, right]) => [{ ...s, left, right }, others(s.left, left) + others(s.right, right)]));
    const [h] = cheapest(candidates.concat(ks.map((k) => [constant(k), others(total, k)])), (c) => c[1]);
    const wrong = (i) => apply(h, X[i]) !== truth[i], missed = rows.filter(wrong);
    const error = sum(missed.map((i) => w[i])), chance = variant === "m1" ? 0.5 : 1 - 1 / K;
    const alpha = (rate / 2) * (Math.log((1 - error) / error) + (variant === "m1" ? 0 : Math.log(K - 1)));
    const perfect = missed.length === 0;
    if (error > chance || ties(error, chance) || (!perfect && (error < TINY || alpha > HUGE))) return null;
    const stump = { ...h, left: classes[h.left], right: classes[h.right] };
    return { stump, error, alpha, perfect, step: (i) => (wrong(i) ? alpha : -alpha),
      votes: (row) => ks.map((k) => (k === apply(h, row) ? alpha : 0)) };
  }

  function real(w) {
    const gini = (side) => sum(side.map((s, k) => (s / sum(side)) * others(side, k)));
    const leaves = cheapest(splits(X, rows, zeros, tally(w)), (s) => gini(s.left) + gini(s.right)) ??
      constant(rows.reduce(tally(w), zeros));
    const output = (side) => {
      const logs = side.map((s) => Math.log(Math.max(s / sum(side), 2 ** -52)));
      return logs.map((log) => rate * (K - 1) * (log - sum(logs) / K));
    };
    const h = { ...leaves, left: output(leaves.left), right: output(leaves.right) };
    const size = max([...h.left, ...h.right].map(Math.abs));
    if (size <= TIE * rate || size > HUGE) return null;
    const votes = (row) => apply(h, row).map((f, _, all) => f - min(all));
    const missed = rows.filter((i) => firstBest(votes(X[i])) !== truth[i]);
    return { stump: K === 2 ? { ...h, left: h.left[1], right: h.right[1] } : h, votes,
      error: sum(missed.map((i) => w[i])), perfect: missed.length === 0,
      step: (i) => -apply(h, X[i])[truth[i]] / (K - 1) };
  }

  const votes = (model, row) => model.map((r) => r.votes(row)).reduce((a, b) => a.map((v, k) => v + b[k]), zeros);
  const score = (model, row) =>
    sum(model.map((r) => (variant === "real" ? apply(r.stump, row) : r.votes(row)[1] - r.votes(row)[0])));
  return { round: variant === "real" ? real : discrete, score: K === 2 && score,
    predict: (model, row) => classes[firstBest(votes(model, row))] };
}

function regressor({ X, y, loss = "linear" }, rows, rate, start) {
  // A running mean, which is exact on equal labels. Costs are scaled so that no square overflows.
  const scale = max(rows.map((i) => y[i])) - min(rows.map((i) => y[i])) || 1;
  const empty = { weight: 0, mean: 0, cost: 0 };
  const tally = (w) => (side, i) => {
    const own = w[i] || Number.MIN_VALUE, weight = side.weight + own, gap = y[i] - side.mean;
    const mean = own > side.weight ? y[i] - gap * (side.weight / weight) : side.mean + gap * (own / weight);
    return { weight, mean, cost: side.weight && side.cost + (gap / scale) ** 2 * own * (side.weight / weight) };
  };

  function round(w) {
    const all = rows.reduce(tally(w), empty);
    const best = cheapest(splits(X, rows, empty, tally(w)), (s) => s.left.cost + s.right.cost,
      (a, b) => a - b <= TIE * all.cost) ?? constant(all);
    const stump = { ...best, left: best.left.mean, right: best.right.mean };
    const residual = (i) => Math.abs(y[i] - apply(stump, X[i])), largest = max(rows.map(residual));
    if (largest === 0) return { stump, error: 0, alpha: Infinity, perfect: true };
    const lossOf = (i) => LOSSES[loss](residual(i) / largest);
    const error = sum(rows.map((i) => w[i] * lossOf(i))), alpha = rate * Math.log((1 - error) / error);
    if (error > 0.5 || ties(error, 0.5) || error < TINY || alpha > HUGE) return null;
    return { stump, error, alpha, step: (i) => -alpha * (1 - lossOf(i)) };
  }

  function predict(model, row) {
    if (model.length === 0) return rows.reduce(tally(start), empty).mean;
    const half = sum(model.map((r) => r.alpha)) / 2;
    const sorted = model.map((r) => [apply(r.stump, row), r.alpha]).sort((a, b) => a[0] - b[0]);
    let reached = 0;
    return sorted.find(([, alpha]) => (reached += alpha) >= half || ties(reached, half))[0];
  }
  return { round, predict };
}

function answer(task) {
  const { X, y, variant, X_new = [], learning_rate: rate = 1, sample_weight: given = y.map(() => 1) } = task;
  if (!["m1", "viola-jones", "real", "r2"].includes(variant)) return { skip: "not a ported variant" };
  const rows = [...y.keys()].filter((i) => given[i] > 0), totals = new Map();
  for (const i of rows) totals.set(y[i], (totals.get(y[i]) ?? 0) + given[i]);
  // Weights are kept as logarithms, so that one too small for a double can come back.
  const logs = given.map((w, i) => Math.log(w) - (variant === "viola-jones" && w ? Math.log(totals.get(y[i])) : 0));
  const rescaled = () => {
    const top = max(logs);
    for (const i of rows) logs[i] -= top;
    const total = sum(logs.map(Math.exp));
    return logs.map((log) => Math.exp(log) / total);
  };
  const learner = (variant === "r2" ? regressor : classifier)(task, rows, rate, rescaled()), model = [];
  while (model.length < task.n_rounds) {
    const weights = rescaled(), round = learner.round(weights);
    if (!round) break;
    model.push({ ...round, weights });
    if (round.perfect) break;
    for (const i of rows) logs[i] += round.step(i);
  }
  return {
    rounds: model.map(({ stump, error, alpha, weights }) =>
      ({ [variant === "real" ? "outputs" : "predictions"]: X.map((row) => apply(stump, row)), alpha, error, weights, stump })),
    predictions: X.map((row) => learner.predict(model, row)),
    new_predictions: task.X_new && X_new.map((row) => learner.predict(model, row)),
    scores: learner.score ? X.map((row) => learner.score(model, row)) : undefined,
  };
}

const spellInfinity = (_, value) => (Math.abs(typeof value === "number" && value) === Infinity ? String(value) : value);
require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
  if (line.trim()) console.log(JSON.stringify(answer(JSON.parse(line)), spellInfinity));
});
