// A <textarea> that shows the text, and takes edits, until CodeMirror has loaded.

import { type Edit, type Field, type Host, WORDS } from "./field";

export class PlainField implements Field {
  private readonly area = document.createElement("textarea");
  private isComposing = false;

  constructor(parent: Element, { language, changed }: Host) {
    const { area } = this;
    const { label, placeholder } = WORDS[language];
    Object.assign(area, { className: "plain-field", placeholder, rows: 1, spellcheck: false });
    area.setAttribute("aria-label", label);
    area.addEventListener("compositionstart", () => (this.isComposing = true));
    area.addEventListener("compositionend", () => (this.isComposing = false));
    if (language === "pipeline") keepToOneLine(area);
    let edit: Edit = "within";
    area.addEventListener("beforeinput", ({ inputType }) => {
      const isAllSelected = area.selectionEnd - area.selectionStart === area.value.length;
      edit = inputType.startsWith("history") ? "undo" : isAllSelected ? "replacement" : "within";
    });
    area.addEventListener("input", () => changed(area.value, edit));
    parent.append(area);
  }

  /** Browsers forget what there was to undo. */
  setText(text: string): void {
    this.area.value = text;
    this.area.setSelectionRange(0, 0);
  }

  /** It underlines nothing. The list of diagnostics has the places. */
  setMarks(): void {}

  light(): void {}

  destroy(): void {
    this.area.remove();
  }

  reveal(anchor: number, head: number): void {
    this.area.setSelectionRange(anchor, head);
    this.area.focus();
  }

  /** Waits while an input method is in the middle of a word, which a change of field would cut short. */
  async atRest(): Promise<void> {
    if (this.isComposing) await new Promise((ended) => this.area.addEventListener("compositionend", ended, { once: true }));
  }

  /** Passes the text, the selection and the focus on to `successor`, and leaves the page. */
  giveWayTo(successor: Field): void {
    const { value, selectionStart, selectionEnd, selectionDirection } = this.area;
    const hasFocus = document.activeElement === this.area;
    this.destroy();
    successor.setText(value, true);
    if (!hasFocus) return;
    if (selectionDirection === "backward") successor.reveal(selectionEnd, selectionStart);
    else successor.reveal(selectionStart, selectionEnd);
  }
}

function keepToOneLine(area: HTMLTextAreaElement): void {
  area.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && !event.isComposing) event.preventDefault();
  });
  area.addEventListener("input", () => {
    if (!area.value.includes("\n")) return;
    const caret = area.selectionEnd;
    area.value = area.value.replaceAll("\n", " ");
    area.setSelectionRange(caret, caret);
  });
}
