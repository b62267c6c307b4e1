// An editor that works at once as a plain field, and becomes CodeMirror when the page has time to download that.

import type { AskVocabulary } from "./completion";
import type { Field, Host, Language, Mark, Stretch } from "./field";
import type { AskHover } from "./hover";
import { PlainField } from "./plain-field";

export class Editor implements Field {
  private readonly host: Host;
  private field: Field;
  private marks: Mark[] = [];
  private lit: Stretch[] = [];

  constructor(
    private readonly parent: Element,
    language: Language,
    changed: Host["changed"],
    hover: AskHover,
    vocabulary: AskVocabulary,
  ) {
    this.host = { language, changed, hover, vocabulary };
    this.field = new PlainField(parent, this.host);
  }

  /** If this fails, the plain field stays. */
  async upgrade(): Promise<void> {
    const { CodeField } = await import("./code-field.js");
    const plain = this.field;
    if (!(plain instanceof PlainField)) return;
    await plain.atRest();
    if (!this.parent.isConnected) return;
    this.field = new CodeField(this.parent, this.host);
    plain.giveWayTo(this.field);
    this.field.setMarks(this.marks);
    this.light(this.lit);
  }

  setText(text: string, isAnotherDocument: boolean): void {
    this.field.setText(text, isAnotherDocument);
  }

  setMarks(marks: Mark[]): void {
    // Most edits of most programs have none, and telling CodeMirror so takes it a whole update.
    if (marks.length + this.marks.length > 0) this.field.setMarks(marks);
    this.marks = marks;
  }

  light(stretches: Stretch[]): void {
    if (stretches.length + this.lit.length > 0) this.field.light(stretches);
    this.lit = stretches;
  }

  destroy(): void {
    this.field.destroy();
  }

  reveal(anchor: number, head: number): void {
    this.field.reveal(anchor, head);
  }
}
