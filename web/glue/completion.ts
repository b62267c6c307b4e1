// Completes ops, passes and options from the engine's vocabulary, and names from the text itself.

import {
  closeCompletion,
  type Completion,
  type CompletionContext,
  type CompletionSource,
  selectedCompletion,
} from "@codemirror/autocomplete";
import { type Extension, Prec } from "@codemirror/state";
import { type EditorView, keymap } from "@codemirror/view";

/** As `playground::Term`. */
interface Term {
  name: string;
  summary: string;
}

/** As `playground::Vocabulary`. */
interface Vocabulary {
  ops: Term[];
  passes: (Term & { options: (Term & { choices: string[] })[] })[];
}

export type AskVocabulary = () => Promise<Vocabulary | undefined>;

/** How far back from the caret, in characters, a value's definition is looked for. */
const REACH = 100_000;

export function completeSource(vocabulary: AskVocabulary): CompletionSource {
  return async (context) => {
    if (context.matchBefore(/\/\/.*/)) return null;
    const name = context.matchBefore(/[%@^][\w$.-]*/);
    if (name) {
      return { from: name.from, options: namesInReach(context, name.from), validFor: /^[%@^][\w$.-]*$/ };
    }
    // An op's name opens a line, or follows the results that do.
    const line = context.state.doc.lineAt(context.pos);
    const op = /^\s*(?:%[^=()]*=\s*)?([\w.]*)$/.exec(line.text.slice(0, context.pos - line.from))?.[1];
    if (op === undefined || (!op.includes(".") && !context.explicit)) return null;
    const options = (await vocabulary())?.ops.map(completionOf) ?? [];
    return { from: context.pos - op.length, options, validFor: /^[\w.]*$/ };
  };
}

/** In PDLL, an op's name follows `op<` or `Op<`. */
export function completePatterns(vocabulary: AskVocabulary): CompletionSource {
  return async (context) => {
    const opened = context.matchBefore(/\b[oO]p<[\w.]*/);
    if (!opened) return null;
    return { from: opened.from + "op<".length, options: (await vocabulary())?.ops.map(completionOf) ?? [], validFor: /^[\w.]*$/ };
  };
}

export function completePipeline(vocabulary: AskVocabulary): CompletionSource {
  return async (context) => {
    const word = context.matchBefore(/\w[\w-]*/);
    // Each name that is followed by options that are still open, in a list or in a flag, with those options.
    const owners = [...context.state.sliceDoc(0, context.pos).matchAll(/(\w[\w-]*)(?=(\{[^}]*|="[^"]*|='[^']*|=[^\s"']*)$)/g)];
    if (!word && owners.length === 0 && !context.explicit) return null;
    const passes = (await vocabulary())?.passes ?? [];
    const named = owners.flatMap(([, name, written = ""]) =>
      passes.filter((pass) => pass.name === name).map(({ options }) => ({ options, written })),
    );
    const owner = named.at(-1);
    const valued = /([\w-]+)=[\w-]*$/.exec(owner?.written ?? "")?.[1];
    const choices = owner?.options.find((option) => option.name === valued)?.choices ?? [];
    const options = valued === undefined ? (owner?.options ?? passes).map(completionOf) : choices.map((label) => ({ label }));
    return { from: word?.from ?? context.pos, options, validFor: /^[\w-]*$/ };
  };
}

/** After a word that is complete already, Enter is left to start a new line. This must come before `autocompletion`. */
export const enterAfterWholeWord: Extension = Prec.highest(keymap.of([{ key: "Enter", run: closeIfTyped }]));

function closeIfTyped(view: EditorView): boolean {
  const [label, { head }] = [selectedCompletion(view.state)?.label, view.state.selection.main];
  if (label !== undefined && view.state.sliceDoc(Math.max(0, head - label.length), head) === label) closeCompletion(view);
  return false;
}

/** Values come from the function so far, and blocks and symbols from either side. */
function namesInReach({ state, pos }: CompletionContext, from: number): Completion[] {
  const sigil = state.sliceDoc(from, from + 1);
  const before = state.sliceDoc(Math.max(0, from - REACH), from);
  const text =
    sigil === "%" ? before.slice(Math.max(0, before.lastIndexOf("func.func"))) : before + state.sliceDoc(pos, pos + REACH);
  const names = (text.match(/[%@^][\w$.-]+/g) ?? []).filter((name) => name.startsWith(sigil));
  return [...new Set(names)].map((label) => ({ label }));
}

function completionOf({ name, summary }: Term): Completion {
  return { label: name, info: summary };
}
