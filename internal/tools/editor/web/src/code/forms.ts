// Just enough reading for what cannot wait for shido: is an entry complete, which form is at the cursor.

/** A list has items, and an atom has none. Its quotes are part of it. */
export type Form = { from: number; to: number; items?: Form[]; bracket?: number; isOpen?: boolean };

const token =
  /;.*|#\|[\s\S]*?(?:\|#|$)|"[^"\\]*(?:\\[\s\S][^"\\]*)*"?|#\\[\s\S]\w*|[()[\]{}]|#;|['`‘’]|,@?|[^\s()[\]{}";]+/g;

export function formsOf(text: string): Form[] {
  const top: Form[] = [];
  const open: Form[] = [];
  let quoteAt: number | undefined;
  for (const { 0: word, index } of text.matchAll(token)) {
    const form: Form = { from: quoteAt ?? index, to: index + word.length };
    const siblings = open.at(-1)?.items ?? top;
    if (/^(#;|['`‘’]|,@?|#\w*(?=$))$/.test(word) && (word[0] !== "#" || word === "#;" || text[form.to] === "(")) {
      quoteAt = form.from;
      continue;
    }
    if (word[0] === ";" || (word.startsWith("#|") && word.endsWith("|#"))) continue;
    quoteAt = undefined;
    if (")]}".includes(word)) {
      Object.assign(open.pop() ?? {}, { to: form.to, isOpen: false });
      continue;
    }
    siblings.push(form);
    if ("([{".includes(word))
      open.push(Object.assign(form, { to: text.length, items: [], bracket: index, isOpen: true }));
    else form.isOpen = word.startsWith("#|") || (word[0] === '"' && !/^"[^"\\]*(?:\\[\s\S][^"\\]*)*"$/.test(word));
  }
  return top;
}

export const textOf = (text: string, form?: Form) => (form ? text.slice(form.from, form.to) : "");

export const isComplete = (text: string) => !formsOf(text).at(-1)?.isOpen;

const isBodyForm =
  /^(define|lambda|λ|let|for|when$|unless$|case$|match|module|local$|with-|struct$|big-bang$|test-case$|parameterize$|syntax-)/;

/** Guesses the column of a line that follows a text. The language server has the last word. */
export function columnAfter(before: string) {
  const text = before.slice(before.lastIndexOf("\n(") + 1);
  const columnOf = (at: number) => at - text.lastIndexOf("\n", at - 1) - 1;
  let list = formsOf(text).at(-1);
  while (list?.items?.at(-1)?.isOpen) list = list.items.at(-1);
  if (!list?.isOpen || list.bracket === undefined) return 0;
  const [head, first] = list.items ?? [];
  if (!head || head.items) return columnOf(list.bracket) + 1;
  if (isBodyForm.test(textOf(text, head))) return columnOf(list.bracket) + 2;
  const isBeside = first && !text.slice(head.to, first.from).includes("\n");
  return columnOf(isBeside ? first.from : head.from);
}

/** Gives the expression that a view should show: the one at the cursor, or else the last. Of a test, it is the part tested. */
export function expressionNear(text: string, cursor: number) {
  const headOf = (form: Form) => textOf(text, form.items?.[0]);
  const all = formsOf(text).flatMap((form) => (/^module[+*]$/.test(headOf(form)) ? (form.items ?? []) : [form]));
  const isDeclaration = /^(define|struct$|require$|provide$|import$|load$|module|:$|@|lib$|\()/;
  const calls = all.filter((form) => form.items && !form.isOpen && !isDeclaration.test(headOf(form)));
  const isTest = (form?: Form) => form !== undefined && headOf(form).startsWith("check-");
  const found =
    calls.find(({ from, to }) => from <= cursor && cursor <= to) ??
    calls.findLast((form) => !isTest(form)) ??
    calls.at(-1);
  return textOf(text, isTest(found) ? found?.items?.[1] : found);
}
