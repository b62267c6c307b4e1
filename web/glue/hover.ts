// Shows what the engine has to say about the text under the pointer, or at the caret on Ctrl-I.

import type { Extension } from "@codemirror/state";
import { activateHover, type EditorView, hoverTooltip, keymap, type Tooltip } from "@codemirror/view";

/** As `playground::Hover`. */
interface Hover {
  from: number;
  to: number;
  code: string;
  text: string;
}

export type AskHover = (offset: number) => Promise<Hover | undefined>;

export function hovers(ask: AskHover): Extension {
  const tooltip = async (_view: EditorView, offset: number, side: number): Promise<Tooltip | null> => {
    const hover = await ask(Math.max(0, side < 0 ? offset - 1 : offset));
    return hover ? { pos: hover.from, end: hover.to, above: true, create: () => ({ dom: card(hover) }) } : null;
  };
  const atCaret = (view: EditorView): boolean => {
    activateHover(view, view.state.selection.main.head, 1, { until: (change) => change.docChanged || !!change.selection });
    return true;
  };
  return [hoverTooltip(tooltip, { hideOnChange: true }), keymap.of([{ key: "Mod-i", run: atCaret }])];
}

function card({ code, text }: Hover): HTMLElement {
  const element = Object.assign(document.createElement("div"), { className: "hover-card", role: "status" });
  element.append(
    Object.assign(document.createElement("code"), { textContent: code }),
    Object.assign(document.createElement("p"), { textContent: text }),
  );
  return element;
}
