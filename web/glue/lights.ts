// Lights stretches of an editor's text, such as the pattern that made a step.

import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";

import type { Stretch } from "./field";

const relight = StateEffect.define<Stretch[]>();
const light = Decoration.mark({ class: "lit-source" });

export const lights = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(lit, change) {
    const stretches = change.effects.find((effect) => effect.is(relight))?.value;
    if (!stretches) return lit.map(change.changes);
    const inside = stretches.filter(([from, to]) => from < to && to <= change.newDoc.length);
    return Decoration.set(inside.map(([from, to]) => light.range(from, to)), true);
  },
  provide: (field) => EditorView.decorations.from(field),
});

/** Brings the first into view too, unless the user is writing here. */
export function setLights(view: EditorView, stretches: Stretch[]): void {
  view.dispatch({ effects: relight.of(stretches) });
  const [first] = stretches;
  if (!first || view.hasFocus) return;
  // `scrollIntoView` would move the whole page too, on a phone. The second frame finds an editor that was hidden measured.
  const scroll = (): void => {
    const [start, end] = first.map((offset) => view.lineBlockAt(Math.min(offset, view.state.doc.length)));
    const { scrollTop, clientHeight } = view.scrollDOM;
    if (!start || !end || (start.top >= scrollTop && end.bottom <= scrollTop + clientHeight)) return;
    view.scrollDOM.scrollTop = start.top - 2 * view.defaultLineHeight;
  };
  view.requestMeasure({ read: () => requestAnimationFrame(scroll) });
}
