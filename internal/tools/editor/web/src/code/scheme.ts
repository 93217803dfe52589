// What the program's editor and the REPL's prompt have in common. None of it waits for shido.
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import {
  bracketMatching,
  HighlightStyle,
  StreamLanguage,
  type StringStream,
  syntaxHighlighting,
} from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { StyleModule } from "style-mod";
import { columnAfter } from "./forms";

// CodeMirror would write a style element, which the page's policy forbids. In a layer, its rules also yield to ours.
const sheet = new CSSStyleSheet();
const mounted = new Set<StyleModule>();
document.adoptedStyleSheets = [sheet];
StyleModule.mount = (_root, modules) => {
  const before = mounted.size;
  for (const module of [modules].flat()) mounted.add(module);
  if (mounted.size > before)
    sheet.replaceSync(`@layer { ${[...mounted].map((module) => module.getRules()).join("\n")} }`);
};

const keyword =
  /^(define.*|lambda|λ|let.?|let(rec)?\*?(-values)?|if|cond|else|case|when|unless|and|or|begin0?|do|set!|quote|local|struct|require|provide|import|module[+*]?|match.*|for\*?(\/.*)?|syntax-.*|with-handlers|parameterize|check-.*|test-case|big-bang|delay)$/;

type Scan = { comments: number; inString: boolean; after: "bracket" | "define" | "" };

function blockComment(stream: StringStream, scan: Scan) {
  while (scan.comments > 0 && !stream.eol()) {
    if (stream.match("|#")) scan.comments--;
    else if (stream.match("#|")) scan.comments++;
    else stream.next();
  }
  return "comment";
}

function restOfString(stream: StringStream, scan: Scan) {
  stream.match(/^[^"\\]*(\\.?[^"\\]*)*/);
  scan.inString = !stream.eat('"');
  return "string";
}

function token(stream: StringStream, scan: Scan) {
  if (scan.inString || (scan.comments === 0 && stream.eat('"'))) return restOfString(stream, scan);
  if (scan.comments === 0 && stream.match("#|")) scan.comments++;
  if (scan.comments > 0) return blockComment(stream, scan);
  if (stream.eatSpace()) return null;
  if (stream.match(/^(#;|;.*)/)) return "comment";
  const { after } = scan;
  scan.after = "";
  if (stream.match(/^[([{]/)) {
    scan.after = after === "define" ? after : "bracket";
    return "bracket";
  }
  if (stream.match(/^[)\]}]/)) return "bracket";
  if (stream.match(/^#lang.*/)) return "keyword";
  if (stream.match(/^#\\.\w*/)) return "string";
  stream.next();
  stream.eatWhile(/[^\s()[\]{}";]/);
  const word = stream.current();
  if (after === "define") return "heading";
  if (/^([-+]?\.?\d[\d./e]*$|[#'`‘])/.test(word)) return "literal";
  if (after !== "bracket" || !keyword.test(word)) return "name";
  if (/^(define|struct$)/.test(word)) scan.after = "define";
  return "keyword";
}

const scheme = StreamLanguage.define<Scan>({
  startState: () => ({ comments: 0, inString: false, after: "" }),
  token,
  languageData: { commentTokens: { line: ";;" }, wordChars: "-?!*<>=/+:" },
});

const colours = HighlightStyle.define(
  (["comment", "string", "keyword", "literal", "heading", "bracket"] as const).map((name) => ({
    tag: tags[name],
    class: `is-${name}`,
  })),
);

export function newLine(view: EditorView) {
  const { state } = view;
  if (state.readOnly) return true;
  const { from, to } = state.selection.main;
  const spaces = /^ */.exec(state.sliceDoc(to, state.doc.lineAt(to).to))?.[0].length ?? 0;
  const insert = `\n${" ".repeat(columnAfter(state.sliceDoc(0, from)))}`;
  const selection = { anchor: from + insert.length };
  view.dispatch({
    changes: { from, to: to + spaces, insert },
    selection,
    scrollIntoView: true,
    userEvent: "input.type",
  });
  return true;
}

export function schemeBasics(label: string): Extension {
  return [
    scheme,
    syntaxHighlighting(colours),
    bracketMatching(),
    highlightSpecialChars(),
    history(),
    keymap.of([...defaultKeymap, ...historyKeymap]),
    EditorView.lineWrapping,
    EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
  ];
}
