import { type Diagnostic, forEachDiagnostic, setDiagnostics } from "@codemirror/lint";
import type { EditorView } from "@codemirror/view";
import { button, h } from "../dom";
import { count, debounced } from "../emitter";
import { isProgram } from "../files/names";
import type { Workspace } from "../files/workspace";
import { announce, attempt } from "../notices";
import { type LanguageServer, type Mistake, spanOf } from "./server";

const mostWithFixes = 10;
const announceAfter = 2000;

/** Marks the mistakes in each text, and shows the one that matters most on a strip below it. */
export class Problems {
  readonly element = h("div", { className: "problems" });
  private shown: unknown[] = [];
  private words = "";
  private announced = "";
  private readonly announceSoon = debounced(announceAfter, () => {
    if (this.words && this.words !== this.announced && this.workspace.active?.view.hasFocus) announce(this.words);
    this.announced = this.words;
  });

  constructor(
    private readonly server: LanguageServer,
    private readonly workspace: Workspace,
  ) {
    server.diagnosed.on(({ name, mistakes }) => this.mark(name, mistakes));
    workspace.changed.on(() => this.update());
  }

  private async mark(name: string, mistakes: Mistake[]) {
    const view = this.workspace.documents.get(name)?.view;
    if (!view || !(isProgram(name) || view.state.sliceDoc(0, 5) === "#lang")) return;
    const { doc } = view.state;
    const fixesOf = async ({ range, message }: Mistake) => {
      const offered = await this.server
        .ask("codeAction", name, { range, context: { only: ["quickfix"] } })
        .catch(() => []);
      const own = offered?.filter(({ diagnostics }) => diagnostics?.[0]?.message === message) ?? [];
      // An edit is for the text that it was made from.
      return own.map(({ edit }) => ({
        name: "Fix it",
        apply: () => view.state.doc === doc && attempt(() => this.server.apply(edit)),
      }));
    };
    const diagnostics = await Promise.all(
      mistakes.map(
        async (mistake, i): Promise<Diagnostic> => ({
          ...spanOf(doc, mistake.range),
          severity: mistake.severity === 1 ? "error" : mistake.severity === 2 ? "warning" : "info",
          message: mistake.message,
          actions: i < mostWithFixes ? await fixesOf(mistake) : [],
        }),
      ),
    );
    if (view.state.doc.eq(doc)) view.dispatch(setDiagnostics(view.state, diagnostics));
  }

  /** Prefers the mistake on the cursor's line, and then the first error. A note shows only on its line. */
  update() {
    const view = this.workspace.active?.view;
    const all: { mistake: Diagnostic; from: number; line: number }[] = [];
    if (view)
      forEachDiagnostic(view.state, (mistake, from) =>
        all.push({ mistake, from, line: view.state.doc.lineAt(from).number }),
      );
    const here = view?.state.doc.lineAt(view.state.selection.main.head).number;
    const grave = all.filter(({ mistake }) => mistake.severity !== "info");
    const chosen =
      [...grave, ...all].find(({ line }) => line === here) ??
      grave.find(({ mistake }) => mistake.severity === "error") ??
      grave[0];
    const showing = [chosen?.mistake, chosen?.from, grave.length];
    if (showing.every((part, i) => part === this.shown[i])) return;
    this.shown = showing;
    this.element.className = `problems ${chosen?.mistake.severity ?? ""}`;
    this.element.replaceChildren(
      ...(view && chosen ? this.parts(view, chosen.mistake, chosen.from, grave.length) : []),
    );
    this.words = chosen ? `Line ${chosen.line}: ${chosen.mistake.message}` : "";
    this.announceSoon();
  }

  private parts(view: EditorView, { message, actions = [] }: Diagnostic, from: number, total: number) {
    const [first = "", ...rest] = message.split("\n");
    const hint = rest.find((line) => line.startsWith("hint: "))?.slice("hint: ".length) ?? "";
    const go = () => {
      view.dispatch({ selection: { anchor: from }, scrollIntoView: true });
      view.focus();
    };
    const fixes = actions.map(({ name, apply }) =>
      button(name, () => [view.focus(), apply(view, from, from)], { className: "primary fix" }),
    );
    return [
      button(`Line ${view.state.doc.lineAt(from).number}`, go, { className: "place" }),
      h("p", {}, h("b", {}, first), " ", hint),
      ...fixes,
      total > 1 ? h("small", {}, count(total, "mistake")) : "",
    ];
  }
}
