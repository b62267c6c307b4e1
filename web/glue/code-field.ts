// CodeMirror, behind the few calls that the page needs.

import { acceptCompletion, autocompletion, closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { lintKeymap, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { Annotation, EditorState, type Extension, Prec, type Transaction } from "@codemirror/state";
import { EditorView, highlightActiveLineGutter, highlightSpecialChars, keymap, lineNumbers, placeholder } from "@codemirror/view";
import { StyleModule } from "style-mod";

import { completePatterns, completePipeline, completeSource, enterAfterWholeWord, type AskVocabulary } from "./completion";
import { type Edit, type Field, type Host, type Mark, type Stretch, WORDS } from "./field";
import { type AskHover, hovers } from "./hover";
import { indents } from "./indents";
import { languages } from "./languages";
import { lights, setLights } from "./lights";

/** Marks the changes that came from the page, which need not be told of them. */
const fromPage = Annotation.define<true>();

// CodeMirror would write its rules into a <style> element, which the content security policy forbids.
const sheet = new CSSStyleSheet();
const mounted = new Set<StyleModule>();
document.adoptedStyleSheets = [sheet];
StyleModule.mount = (_root, modules) => {
  for (const module of [modules].flat()) mounted.add(module);
  sheet.replaceSync([...mounted].map((module) => module.getRules()).join("\n"));
};

export class CodeField implements Field {
  private readonly view: EditorView;
  private readonly extensions: Extension;

  constructor(parent: Element, { language, changed, hover, vocabulary }: Host) {
    this.extensions = [
      language === "pipeline" ? forPipeline(vocabulary) : forCode(language, hover, vocabulary),
      EditorView.contentAttributes.of({ "aria-label": WORDS[language].label }),
      placeholder(WORDS[language].placeholder),
      history(),
      closeBrackets(),
      highlightSpecialChars(),
      EditorView.lineWrapping,
      keymap.of([{ key: "Tab", run: acceptCompletion }, ...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap]),
      EditorView.updateListener.of(({ transactions, state }) => {
        const change = transactions.find((change) => change.docChanged && !change.annotation(fromPage));
        if (change) changed(state.doc.toString(), editOf(change));
      }),
    ];
    this.view = new EditorView({ parent, extensions: this.extensions });
  }

  setText(text: string, isAnotherDocument: boolean): void {
    if (isAnotherDocument) {
      this.view.setState(EditorState.create({ doc: text, extensions: this.extensions }));
    } else {
      this.view.dispatch({
        changes: { from: 0, to: this.view.state.doc.length, insert: text },
        selection: { anchor: 0 },
        annotations: [fromPage.of(true), isolateHistory.of("full")],
      });
    }
    // `scrollIntoView` would move the whole page too, on a phone.
    this.view.scrollDOM.scrollTop = 0;
  }

  setMarks(marks: Mark[]): void {
    const diagnostics = marks.map(({ from, to, severity, message }) => ({
      from: this.clamp(from),
      to: this.clamp(to),
      severity: severity === "remark" ? ("info" as const) : severity,
      message,
    }));
    this.view.dispatch(setDiagnostics(this.view.state, diagnostics));
  }

  light(stretches: Stretch[]): void {
    setLights(this.view, stretches);
  }

  destroy(): void {
    this.view.destroy();
  }

  reveal(from: number, to: number): void {
    const anchor = this.clamp(from);
    this.view.dispatch({
      selection: { anchor, head: this.clamp(to) },
      effects: EditorView.scrollIntoView(anchor, { y: "center" }),
    });
    this.view.focus();
  }

  private clamp(offset: number): number {
    return Math.min(offset, this.view.state.doc.length);
  }
}

function editOf(change: Transaction): Edit {
  if (change.isUserEvent("undo") || change.isUserEvent("redo")) return "undo";
  const { doc, selection } = change.startState;
  const isAllSelected = selection.main.to - selection.main.from === doc.length;
  return isAllSelected && (change.isUserEvent("input.paste") || change.isUserEvent("input.type")) ? "replacement" : "within";
}

function forCode(language: keyof typeof languages, hover: AskHover, vocabulary: AskVocabulary): Extension {
  const completions = { source: [completeSource(vocabulary)], tablegen: [], pdll: [completePatterns(vocabulary)] };
  return [
    EditorView.contentAttributes.of({ tabindex: "0" }),
    languages[language],
    lights,
    indents,
    lineNumbers(),
    highlightActiveLineGutter(),
    bracketMatching(),
    language === "source" ? hovers(hover) : [],
    enterAfterWholeWord,
    autocompletion({ override: completions[language], icons: false }),
    keymap.of([...searchKeymap, ...lintKeymap]),
  ];
}

/** One line, however it is typed or pasted. */
function forPipeline(vocabulary: AskVocabulary): Extension {
  return [
    EditorView.contentAttributes.of({ "aria-multiline": "false" }),
    autocompletion({ override: [completePipeline(vocabulary)], icons: false }),
    Prec.high(keymap.of([{ key: "Enter", run: () => true, shift: () => true }])),
    EditorState.transactionFilter.of((change) => {
      if (change.newDoc.lines === 1) return change;
      const joined = change.newDoc.sliceString(0, undefined, " ");
      return { changes: { from: 0, to: change.startState.doc.length, insert: joined }, selection: change.newSelection };
    }),
  ];
}
