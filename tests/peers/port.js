// AdaBoost with least-error stumps, written from golden/README.md alone to show that the page is
// enough to port from. Reads one case per line and writes one answer per line. Node.js 18+.
"use strict";

const TIE = 1e-10;
const LOG_TINY = -1022 * Math.LN2;

// An infinity ties only with itself, though any gap is within 1e-10 of an infinite size.
const ties = (a, b) =>
  a === b || (Number.isFinite(a - b) && Math.abs(a - b) <= TIE * Math.max(a, b, -a, -b));

// Weights and costs are kept as logarithms, so that none is too small to count.
const logAdd = (a, b) =>
  a === -Infinity ? b : Math.max(a, b) + Math.log1p(Math.exp(-Math.abs(a - b)));
const logTotal = (rows) => rows.reduce((sum, row) => logAdd(sum, row.logW), -Infinity);

// UTF-8 bytes sort by code point; JavaScript's own string order does not.
const byLabel = (a, b) =>
  typeof a === "number" ? a - b : Buffer.compare(Buffer.from(a), Buffer.from(b));

function classesOf(labels) {
  if (labels.every((label) => label === -1 || label === 1)) return [-1, 1];
  const classes = [...new Set(labels)].sort(byLabel);
  if (classes.length < 2) throw new Error("y needs two classes, or only the labels -1 and +1");
  return classes;
}

function midpoint(low, high) {
  const middle = Number.isFinite(low + high) ? (low + high) / 2 : low / 2 + high / 2;
  return middle < high ? middle : low;
}

// result[n][k] is the log of the weight missed by giving classes[k] to the first n rows.
function runningMisses(rows, classes) {
  const result = [classes.map(() => -Infinity)];
  for (const { label, logW } of rows) {
    result.push(result.at(-1).map((sum, k) => (classes[k] === label ? sum : logAdd(sum, logW))));
  }
  return result;
}

function bestStump(rows, classes) {
  const candidates = []; // In the order that breaks ties.
  const offer = (logCost, feature, threshold, l, r) => {
    const stump = { feature, threshold, left: classes[l], right: classes[r] };
    candidates.push({ logCost, stump });
  };
  for (const feature of rows[0].x.keys()) {
    const sorted = [...rows].sort((a, b) => a.x[feature] - b.x[feature]);
    const below = runningMisses(sorted, classes);
    const above = runningMisses([...sorted].reverse(), classes).reverse();
    for (let n = 1; n < sorted.length; n++) {
      const [low, high] = [sorted[n - 1].x[feature], sorted[n].x[feature]];
      if (low === high) continue;
      for (const l of classes.keys()) {
        for (const r of classes.keys()) {
          if (l !== r) offer(logAdd(below[n][l], above[n][r]), feature, midpoint(low, high), l, r);
        }
      }
    }
  }
  runningMisses(rows, classes).at(-1).forEach((logCost, k) => offer(logCost, 0, 0, k, k));
  const least = candidates.reduce((min, { logCost }) => Math.min(min, logCost), Infinity);
  return candidates.find(({ logCost }) => logCost <= least + TIE).stump;
}

function boost({ X, y, n_rounds, sample_weight, learning_rate = 1, X_new }) {
  const rows = X.map((x, i) => ({ x, label: y[i], logW: Math.log(sample_weight?.[i] ?? 1) }));
  const present = rows.filter((row) => row.logW > -Infinity);
  const classes = classesOf(present.map((row) => row.label));
  const K = classes.length;
  const judged = [...rows, ...(X_new ?? []).map((x) => ({ x }))];
  const votes = judged.map(() => classes.map(() => 0));
  const rounds = [];

  while (rounds.length < n_rounds) {
    const total = logTotal(present);
    for (const row of present) row.logW -= total;
    const weights = rows.map((row) => Math.exp(row.logW));

    const stump = bestStump(present, classes);
    const h = (row) => (row.x[stump.feature] <= stump.threshold ? stump.left : stump.right);
    const wrong = present.filter((row) => h(row) !== row.label);
    const logWrong = logTotal(wrong);
    const logRight = logTotal(present.filter((row) => h(row) === row.label));
    const error = Math.exp(logWrong);
    const alpha = learning_rate * ((logRight - logWrong + Math.log(K - 1)) / 2);

    // The best stump is never worse than chance, so the rules for a larger error cannot apply.
    if (ties(error, 1 - 1 / K)) break; // no-edge
    const perfect = wrong.length === 0; // Then alpha is Infinity.
    if (!perfect && (logWrong < LOG_TINY || alpha > 1e300)) break; // underflow

    rounds.push({ predictions: rows.map(h), alpha, error, weights, stump });
    judged.forEach((row, i) => (votes[i][classes.indexOf(h(row))] += alpha));
    if (perfect) break;
    for (const row of present) row.logW += h(row) === row.label ? -alpha : alpha;
  }

  const predictions = votes.map((v) => classes[v.findIndex((n) => ties(n, Math.max(...v)))]);
  const new_predictions = X_new && predictions.splice(X.length);
  const scores = K === 2 ? X.map((_, i) => votes[i][1] - votes[i][0]) : undefined;
  return { rounds, predictions, new_predictions, scores };
}

const spellInfinity = (_key, value) =>
  value === Infinity || value === -Infinity ? String(value) : value;

// One answer is flushed before the next case starts, so that a failure is blamed on its own case.
async function main() {
  for await (const line of require("node:readline").createInterface({ input: process.stdin })) {
    if (!line.trim()) continue;
    const answer = JSON.stringify(boost(JSON.parse(line)), spellInfinity);
    await new Promise((flushed) => process.stdout.write(answer + "\n", flushed));
  }
}

main();
