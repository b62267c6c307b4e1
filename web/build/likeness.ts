// Orders functions so that the code that they have in common lies close together, where it compresses best.

/** Functions are compared by their runs of this many bytes. */
const RUN_BYTES = 6;

/** A run that more functions have than this is nearby in any order. */
const COMMONEST = 200;

/** How much of the code just placed a function is compared with, in bytes. */
const LOOK_BACK = 20_000;

/** A run of bytes: the functions that have it, and how many of those lie within the look-back. */
interface Run {
  holders: Candidate[];
  nearby: number;
}

interface Candidate {
  index: number;
  size: number;
  runs: Run[];
  /** How many of its runs lie within the look-back. */
  shared: number;
}

/** The indices of `bodies`. Each next one is the function that has most of its code in common with those just before. */
export function orderByLikeness(bodies: Uint8Array[]): number[] {
  const left = new Set(candidatesOf(bodies.map((body) => Buffer.from(body))));
  const [order, window] = [[] as number[], [] as Candidate[]];
  // The constant keeps tiny functions, which gain little, from always winning.
  const likeness = ({ shared, size }: Candidate): number => shared / (size + 100);
  let windowSize = 0;
  while (left.size > 0) {
    const next = [...left].reduce((best, other) => (likeness(other) > likeness(best) ? other : best));
    left.delete(next);
    order.push(next.index);
    window.push(next);
    windowSize += count(next, 1);
    while (window[0] && window[0] !== next && windowSize > LOOK_BACK) {
      windowSize += count(window[0], -1);
      window.shift();
    }
  }
  return order;
}

function candidatesOf(bodies: Buffer[]): Candidate[] {
  const runs = new Map<number, Run>();
  return bodies.map((body, index) => {
    const candidate: Candidate = { index, size: body.length, runs: [], shared: 0 };
    for (let start = 0; start + RUN_BYTES <= body.length; start++) {
      const bytes = body.readUIntLE(start, RUN_BYTES);
      const run = runs.get(bytes) ?? { holders: [], nearby: 0 };
      if (run.holders.at(-1) === candidate) continue;
      runs.set(bytes, run);
      run.holders.push(candidate);
      candidate.runs.push(run);
    }
    return candidate;
  });
}

/** Counts a function into the look-back if `sign` is 1, or out of it if `sign` is -1. Gives the change in bytes. */
function count({ runs, size }: Candidate, sign: number): number {
  for (const run of runs) {
    const wasNearby = run.nearby > 0;
    run.nearby += sign;
    if (wasNearby === run.nearby > 0 || run.holders.length > COMMONEST) continue;
    for (const holder of run.holders) holder.shared += sign;
  }
  return sign * size;
}
