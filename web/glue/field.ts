// What the editor needs of the thing that holds its text, be that a plain <textarea> or CodeMirror.

import type { AskVocabulary } from "./completion";
import type { AskHover } from "./hover";

export type Language = "source" | "pipeline" | "tablegen" | "pdll";

/** The offsets of the start and of the end. */
export type Stretch = [from: number, to: number];

/** As `Mark` in web/src/browser/glue.rs. */
export interface Mark {
  from: number;
  to: number;
  severity: "error" | "warning" | "remark";
  message: string;
}

/** As `Edit` in web/document/src/document.rs. */
export type Edit = "within" | "replacement" | "undo";

/** What a field tells the page, and asks of it. */
export interface Host {
  language: Language;
  changed: (text: string, edit: Edit) => void;
  hover: AskHover;
  vocabulary: AskVocabulary;
}

export interface Field {
  /** Does not count as a change. Undo brings the old text back, unless the new one is another document's. */
  setText(text: string, isAnotherDocument: boolean): void;
  setMarks(marks: Mark[]): void;
  /** Lights these stretches, instead of any earlier ones. */
  light(stretches: Stretch[]): void;
  destroy(): void;
  /** Selects a stretch, scrolls to it and takes the focus. */
  reveal(anchor: number, head: number): void;
}

export const WORDS: Record<Language, { label: string; placeholder: string }> = {
  source: { label: "MLIR source", placeholder: "Write or paste MLIR here, or drop a file." },
  pipeline: { label: "Pipeline", placeholder: "Passes, such as canonicalize,cse" },
  tablegen: { label: "TableGen source", placeholder: "Define a dialect and its ops here." },
  pdll: { label: "PDLL source", placeholder: "Write rewrite patterns here." },
};
