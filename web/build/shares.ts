// Which functions and data each part of the engine has, and which file holds them.

import { RULES } from "./parts";
import type { Item } from "./relocations";

/** What several parts have gets a file of its own, if that saves this many bytes. A small file compresses badly. */
const WORTH_A_FILE = 10_000;

/** The compiler merges equal functions under the name of any one, so the name of one this small says nothing of its users. */
const TRIVIAL_BYTES = 32;

/** The content of one file. */
export interface Share {
  name: string;
  /** The numbers of the parts that need it. The first part has the number 0, and the others those of their rules, from 1. */
  parts: number[];
  items: Set<Item>;
}

/** A function at which a part begins. */
export interface Cut {
  part: number;
  /** Whether calls of it are cut too, and not only its address. */
  isDoor: boolean;
}

export function cutsAmong(items: Item[]): Map<Item, Cut> {
  const matcher = (paths: string[] = []): RegExp | undefined => (paths.length > 0 ? new RegExp(`(^|::)(${paths.join("|")})(::|$)`) : undefined);
  const rules = RULES.map(({ doors, modules }) => ({ doors: matcher(doors), modules: matcher(modules) }));
  const cutOf = (name: string): Cut | undefined => {
    const path = wordsOf(name).join("::");
    // What every value behind a `dyn` has is needed wherever the value is kept.
    if (/^core::(any|ptr)::/.test(path)) return undefined;
    // Dialects share the formulas that are alike, under the name of any one of them.
    if (/::Operands(::|$)/.test(path)) return undefined;
    const index = rules.findIndex(({ doors, modules }) => doors?.test(path) === true || modules?.test(path));
    return index < 0 ? undefined : { part: index + 1, isDoor: rules[index]?.doors?.test(path) === true };
  };
  const cuts = new Map<Item, Cut>();
  for (const item of items) {
    if (item.size <= TRIVIAL_BYTES && item.uses.length + item.pointsTo.length === 0) continue;
    const [cut, ...others] = item.names.map(cutOf);
    if (cut && others.every((other) => other?.part === cut.part && other.isDoor === cut.isDoor)) cuts.set(item, cut);
  }
  return cuts;
}

/** The first part has what the exports reach without passing a cut, and each other what else its own cuts reach. */
export function sharesOf(exported: Item[], cuts: Map<Item, Cut>): Share[] {
  const cutOff = (item: Item): Item[] => [
    ...item.uses.filter((used) => cuts.get(used)?.isDoor),
    ...item.pointsTo.filter((target) => cuts.has(target)),
  ];
  const first = new Set(reached(exported, cutOff));
  const entries = [...new Set(reached(exported, () => []).flatMap(cutOff))];
  const needers = new Map<Item, number[]>();
  for (let part = 1; part <= RULES.length; part++) {
    const own = reached(entries.filter((item) => cuts.get(item)?.part === part), cutOff);
    for (const item of own) if (!first.has(item)) needers.set(item, [...(needers.get(item) ?? []), part]);
  }

  const groups = new Map<string, Share>();
  for (const [item, parts] of needers) {
    const group = groups.get(parts.join()) ?? { name: `shared-${String(groups.size)}`, parts, items: new Set() };
    groups.set(parts.join(), group);
    group.items.add(item);
  }
  const saving = ({ items, parts }: Share): number => (parts.length - 1) * [...items].reduce((sum, { size }) => sum + size, 0);
  const shares = RULES.map(({ name }, index): Share => ({ name, parts: [index + 1], items: new Set() }));
  for (const group of groups.values()) {
    if (saving(group) >= WORTH_A_FILE) shares.push(group);
    else for (const part of group.parts) for (const item of group.items) shares[part - 1]?.items.add(item);
  }
  return [{ name: "bg", parts: [0], items: first }, ...shares];
}

function reached(roots: Item[], skipped: (item: Item) => Item[]): Item[] {
  const found = new Set(roots);
  for (const item of found) {
    const next = [...item.uses, ...item.pointsTo];
    // A function that is both called and pointed to is here twice, and only the edges that are cut go.
    for (const cut of skipped(item)) next.splice(next.indexOf(cut), 1);
    for (const other of next) found.add(other);
  }
  return [...found];
}

/** The identifiers in a name that is mangled in Rust's `v0` scheme: those of its path, then those of its generic arguments. */
function wordsOf(name: string): string[] {
  const token = /N[A-Za-z]|[sB][0-9A-Za-z]*_|K[a-z][0-9a-f]*_|(?<length>[1-9]\d*)_?|./y;
  const words = [];
  for (let match = token.exec(name); match; match = token.exec(name)) {
    const length = Number(match.groups?.length ?? 0);
    if (length > 0) words.push(name.slice(token.lastIndex, (token.lastIndex += length)));
  }
  return words;
}
