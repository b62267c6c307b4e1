// Groups the functions that the examples run into parts, so that each example loads little that it does not run.

/** Functions that are downloaded together. */
export interface Part {
  /** Indices among the functions that the engine defines. */
  functions: number[];
  /** The size of their code, in bytes. */
  size: number;
  /** For each example, whether it runs any of them. */
  isNeededBy: boolean[];
}

/**
 * At most `count` parts, of which every example loads the first. `ran` says for each example and each function whether
 * the one runs the other. A function that no example runs is in no part.
 */
export function partsOf(ran: boolean[][], sizes: number[], count: number): Part[] {
  // At first, functions share a part only if the very same examples run them.
  const byNeed = new Map<string, Part>();
  const partFor = (isNeededBy: boolean[]): Part => {
    const part = byNeed.get(isNeededBy.join()) ?? { functions: [], size: 0, isNeededBy };
    byNeed.set(isNeededBy.join(), part);
    return part;
  };
  partFor(ran.map(() => true));
  sizes.forEach((size, index) => {
    const isNeededBy = ran.map((functions) => functions[index] === true);
    if (!isNeededBy.includes(true)) return;
    const part = partFor(isNeededBy);
    part.functions.push(index);
    part.size += size;
  });

  let parts = [...byNeed.values()];
  while (parts.length > count) parts = withCheapestPairMerged(parts);
  return parts;
}

function withCheapestPairMerged(parts: Part[]): Part[] {
  const loadOf = (part: Part, example: number): number => (part.isNeededBy[example] ? part.size : 0);
  const loads = (parts[0]?.isNeededBy ?? []).map((_, example) => sum(parts.map((part) => loadOf(part, example))));
  // The high power makes the examples that load most count most, since the budget holds for each of them.
  const costOf = (one: Part, other: Part): number =>
    sum(
      loads.map((load, example) => {
        const needed = loadOf(one, example) + loadOf(other, example);
        return (needed > 0 ? load - needed + one.size + other.size : load) ** 8;
      }),
    );
  const pairs = parts.flatMap((one, index) => parts.slice(index + 1).map((other) => ({ one, other, cost: costOf(one, other) })));
  const { one, other } = pairs.reduce((cheapest, pair) => (pair.cost < cheapest.cost ? pair : cheapest));
  const merged = {
    functions: [...one.functions, ...other.functions],
    size: one.size + other.size,
    isNeededBy: one.isNeededBy.map((isNeeded, example) => isNeeded || other.isNeededBy[example] === true),
  };
  return parts.filter((part) => part !== other).map((part) => (part === one ? merged : part));
}

function sum(numbers: number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}
