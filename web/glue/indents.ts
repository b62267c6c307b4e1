// Tells the style sheet how far each line in view is indented, so that a line that wraps can hang, as in the panes.

import { RangeSetBuilder } from "@codemirror/state";
import { Decoration, type DecorationSet, type EditorView, ViewPlugin, type ViewUpdate } from "@codemirror/view";

function indentsInView({ state, viewport }: EditorView): DecorationSet {
  const builder = new RangeSetBuilder<Decoration>();
  const last = state.doc.lineAt(viewport.to).number;
  for (let number = state.doc.lineAt(viewport.from).number; number <= last; number++) {
    const { from, text } = state.doc.line(number);
    const indent = text.search(/[^ ]|$/);
    builder.add(from, from, Decoration.line({ attributes: { style: `--indent: ${String(indent)}` } }));
  }
  return builder.finish();
}

export const indents = ViewPlugin.define(
  (view) => ({
    decorations: indentsInView(view),
    update({ docChanged, viewportChanged }: ViewUpdate): void {
      if (docChanged || viewportChanged) this.decorations = indentsInView(view);
    },
  }),
  { decorations: (plugin) => plugin.decorations },
);
