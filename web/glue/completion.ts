// Completes ops, passes and options from the engine's vocabulary, and names from the text itself.

import type { Completion, CompletionContext, CompletionSource } from "@codemirror/autocomplete";

/** As `playground::Term`. */
interface Term {
  name: string;
  summary: string;
}

/** As `playground::Vocabulary`. */
interface Vocabulary {
  ops: Term[];
  passes: (Term & { options: Term[] })[];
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

export function completePipeline(vocabulary: AskVocabulary): CompletionSource {
  return async (context) => {
    const word = context.matchBefore(/\w[\w-]*/);
    const owner = /(\w[\w-]*)(?:\{[^}]*|="[^"]*|=[\w-]*)$/.exec(context.state.sliceDoc(0, context.pos))?.[1];
    if (!word && !owner && !context.explicit) return null;
    const passes = (await vocabulary())?.passes ?? [];
    const terms = passes.find((pass) => pass.name === owner)?.options ?? passes;
    return { from: word?.from ?? context.pos, options: terms.map(completionOf), validFor: /^[\w-]*$/ };
  };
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
