// Colours MLIR by its tokens alone, so that text that does not parse is coloured too.

import { HighlightStyle, indentOnInput, StreamLanguage, type StringStream, syntaxHighlighting } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { Tag } from "@lezer/highlight";

/** The first that matches gives a token its class in syntax.css. */
const TOKENS: [RegExp, string | null][] = [
  [/^\/\/.*/, "comment"],
  [/^"\w+\.[\w.$]+"(?=\()/, "op"],
  [/^"(?:[^"\\]|\\.)*"?/, "literal"],
  [/^%[\w$.-]+(?:#\d+)?/, "value"],
  [/^@(?:[\w$.]+|"[^"]*")/, "symbol"],
  [/^\^[\w$.-]+/, "block"],
  [/^#[\w$.]+/, "attribute"],
  [/^(?:memref|tensor|vector|complex|tuple)<(?:(?:\d+|[?*]|\[\d+\])x)*(?:\w+>)?/, "type"],
  [/^(?:![\w$.]+|(?:[su]?i\d+|(?:b|t)?f\d+\w*|index|none)\b)/, "type"],
  [/^-?(?:0x[\da-f]+|\d+(?:\.\d*(?:e[+-]?\d+)?)?)|^(?:true|false)\b/i, "literal"],
  [/^[a-z_][\w$.]*(?=\s*=)/i, "attribute"],
  [/^(?:[a-z_]\w*\.[\w$.]+|(?:module|return|call|call_indirect|constant)\b)/i, "op"],
  [/^[a-z_][\w$]*/i, "keyword"],
  [/^./, null],
];

const classes = new Map(TOKENS.flatMap(([, name]) => (name ? [[`ir-${name}`, Tag.define()] as const] : [])));

interface Nesting {
  braces: number;
}

function token(stream: StringStream, nesting: Nesting): string | null {
  if (stream.eatSpace()) return null;
  const name = TOKENS.find(([pattern]) => stream.match(pattern))?.[1];
  // Line separators of Unicode match no pattern.
  if (stream.current() === "") stream.next();
  if (stream.current() === "{") nesting.braces += 1;
  if (stream.current() === "}") nesting.braces = Math.max(0, nesting.braces - 1);
  return name ? `ir-${name}` : null;
}

const language = StreamLanguage.define<Nesting>({
  startState: () => ({ braces: 0 }),
  token,
  tokenTable: Object.fromEntries(classes),
  indent: ({ braces }, rest, { unit }) => unit * Math.max(0, /^[}^]/.test(rest) ? braces - 1 : braces),
  languageData: { commentTokens: { line: "//" }, indentOnInput: /^\s*[}^]$/ },
});

const style = HighlightStyle.define([...classes].map(([name, tag]) => ({ tag, class: name })));

export const mlir: Extension = [language, syntaxHighlighting(style), indentOnInput()];
