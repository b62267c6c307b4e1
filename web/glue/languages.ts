// Colours MLIR, TableGen and PDLL by their tokens alone, so that text that does not parse is coloured too.

import { HighlightStyle, indentOnInput, StreamLanguage, type StringStream, syntaxHighlighting } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { Tag } from "@lezer/highlight";

/** The classes of syntax.css, without their `ir-`. */
const CLASSES = ["comment", "op", "literal", "value", "symbol", "block", "attribute", "type", "keyword"] as const;

/** The first pattern that matches gives a token its class. A token that goes on over lines also has what ends it. */
type Tokens = [start: RegExp, name: (typeof CLASSES)[number] | null, end?: string][];

const COMMENT: Tokens[number] = [/^\/\/.*/, "comment"];
const STRING: Tokens[number] = [/^"(?:[^"\\]|\\.)*"?/, "literal"];
const CODE: Tokens[number] = [/^\[\{/, "literal", "}]"];
const NUMBER: Tokens[number] = [/^-?(?:0x[\da-f]+|0b[01]+|\d+(?:\.\d*(?:e[+-]?\d+)?)?)|^(?:true|false)\b/i, "literal"];

const MLIR: Tokens = [
  COMMENT,
  [/^"\w+\.[\w.$]+"(?=\()/, "op"],
  STRING,
  [/^%[\w$.-]+(?:#\d+)?/, "value"],
  [/^@(?:[\w$.]+|"[^"]*")/, "symbol"],
  [/^\^[\w$.-]+/, "block"],
  [/^#[\w$.]+/, "attribute"],
  [/^(?:memref|tensor|vector|complex|tuple)<(?:(?:\d+|[?*]|\[\d+\])x)*(?:\w+>)?/, "type"],
  [/^(?:![\w$.]+|(?:[su]?i\d+|(?:b|t)?f\d+\w*|index|none)\b)/, "type"],
  NUMBER,
  [/^[a-z_][\w$.]*(?=\s*=)/i, "attribute"],
  [/^(?:[a-z_]\w*\.[\w$.]+|(?:module|return|call|call_indirect|constant)\b)/i, "op"],
  [/^[a-z_][\w$]*/i, "keyword"],
];

const TABLEGEN: Tokens = [
  COMMENT,
  [/^\/\*/, "comment", "*/"],
  STRING,
  CODE,
  NUMBER,
  [/^\$\w+/, "value"],
  [/^![a-z]+|^(?:ins|outs)\b/, "op"],
  [/^#(?:ifn?def|define|else|endif)\b/, "keyword"],
  [/^(?:assert|class|def(?:m|set|type|var)?|dump|else|field|foreach|if|in|include|let|multiclass|then)\b/, "keyword"],
  [/^(?:bits?|code|dag|int|list|string|[A-Z]\w*)\b/, "type"],
  [/^\w+/, null],
];

const PDLL: Tokens = [
  COMMENT,
  STRING,
  CODE,
  NUMBER,
  [/^op<[\w.$]*>?/, "op"],
  [/^(?:#include|attr|benefit|Constraint|erase|let|not|Pattern|recursion|replace|return|[Rr]ewrite|type|with)\b/, "keyword"],
  [/^(?:Attr|Op|OpName|(?:Type|Value)(?:Range)?)\b/, "type"],
  [/^[A-Z]\w*/, "symbol"],
  [/^\w+/, "value"],
];

const tags = new Map(CLASSES.map((name) => [`ir-${name}`, Tag.define()] as const));
const style = HighlightStyle.define([...tags].map(([name, tag]) => ({ tag, class: name })));

interface Position {
  braces: number;
  /** The token that an earlier line has left open. */
  open: Tokens[number] | undefined;
}

function token(tokens: Tokens, stream: StringStream, position: Position): string | null {
  if (!position.open && stream.eatSpace()) return null;
  const found = position.open ?? tokens.find(([pattern]) => stream.match(pattern));
  const [, name, end] = found ?? [];
  if (end !== undefined) {
    const isClosed = stream.skipTo(end) && stream.match(end);
    if (!isClosed) stream.skipToEnd();
    position.open = isClosed ? undefined : found;
  } else if (!found) {
    const character = stream.next();
    if (character === "{") position.braces += 1;
    if (character === "}") position.braces = Math.max(0, position.braces - 1);
  }
  return name ? `ir-${name}` : null;
}

function language(tokens: Tokens): Extension {
  const streamed = StreamLanguage.define<Position>({
    startState: () => ({ braces: 0, open: undefined }),
    token: (stream, position) => token(tokens, stream, position),
    tokenTable: Object.fromEntries(tags),
    indent: ({ braces }, rest, { unit }) => unit * Math.max(0, /^[}^]/.test(rest) ? braces - 1 : braces),
    languageData: { commentTokens: { line: "//" }, indentOnInput: /^\s*[}^]$/ },
  });
  return [streamed, syntaxHighlighting(style), indentOnInput()];
}

export const languages = { source: language(MLIR), tablegen: language(TABLEGEN), pdll: language(PDLL) };
