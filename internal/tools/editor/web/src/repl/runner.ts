import { type Mark, setMarks, spanAt } from "../code/marks";
import { count, Emitter, messageOf } from "../emitter";
import { beside } from "../files/names";
import type { Workspace } from "../files/workspace";
import type { Machine } from "../machine/machine";
import { announce, attempt } from "../notices";
import type { Entry, Jobs, Output, Place, Program } from "../protocol";
import { isExcerpt, reportsIn } from "./reports";
import type { Transcript } from "./transcript";

/** A program that has not stopped by then loses its worker. */
const patience = 90;
const longestAnnouncement = 600;
const mostReported = 100_000;

/** Gives shido one job at a time, and shows what comes of it. */
export class Runner {
  readonly busyChanged = new Emitter<boolean>();
  private current?: Promise<unknown>;
  private isStopping = false;
  /** The program that the REPL is inside. */
  private loaded?: Program;
  private said = "";
  private reported = "";

  constructor(
    private readonly machine: Machine,
    private readonly workspace: Workspace,
    readonly transcript: Transcript,
  ) {
    machine.on("output", (output) => this.hear(output));
    machine.on("asks", () => transcript.ask((input) => machine.tell("input", input)));
    machine.on("lost", () => {
      this.loaded = undefined;
    });
  }

  get isBusy() {
    return this.current !== undefined;
  }

  private hear(output: Output) {
    this.transcript.write(output);
    if (output.stream !== "note") this.said = (this.said + output.text).slice(-4 * longestAnnouncement);
    const isReport = output.stream === "error" || output.stream === "report";
    if (isReport && this.reported.length < mostReported) this.reported += output.text;
  }

  private remark(text: string, className?: string) {
    this.transcript.remark(text, className);
    this.said += `\n${text}`;
  }

  /** Resolves once nothing runs. */
  async stop() {
    const job = this.current;
    if (!job) return;
    this.isStopping = true;
    this.machine.tell("stop", {});
    setTimeout(() => this.current === job && this.machine.kill(), patience);
    await job;
  }

  /** Does a job, after stopping any other. done may add to the transcript before all is announced. */
  async perform<Type extends keyof Jobs>(type: Type, body: () => Jobs[Type][0], done?: (reply: Jobs[Type][1]) => void) {
    while (this.current) await this.stop();
    const main = this.workspace.active?.name ?? "";
    this.said = this.reported = "";
    this.isStopping = false;
    this.transcript.goTo = (place) => attempt(() => this.goTo({ ...place, file: beside(main, place.file) }));
    const job = this.machine
      .ask(type, body())
      .then((reply) => (reply.stopped ? this.remark("Stopped.") : done?.(reply)))
      .catch((error) => this.fail(error))
      .finally(() => this.finish());
    this.current = job;
    this.busyChanged.emit(true);
    await job;
  }

  private fail(error: unknown) {
    if (this.isStopping) this.remark("Stopped. The REPL starts afresh.");
    else this.remark(`${messageOf(error)}.`, "verdict bad");
  }

  private finish() {
    this.current = undefined;
    this.transcript.stopAsking();
    this.busyChanged.emit(false);
    const lines = this.said.split("\n").filter((line) => !isExcerpt(line));
    announce(this.transcript.spoken(lines.join("\n").trim().slice(-longestAnnouncement)) || "Done.");
  }

  async goTo(place: Place) {
    if (!(await this.workspace.names()).includes(place.file)) return;
    const { view } = await this.workspace.open(place.file);
    view.dispatch({ selection: { anchor: spanAt(view.state.doc, place).from }, scrollIntoView: true });
    view.focus();
  }

  private mark(program: Program, untested: Place[] = []) {
    const failures = reportsIn(this.reported).flatMap(({ head, lines }): Mark[] => {
      const title = [head?.message, ...lines.filter((line) => !isExcerpt(line))].join("\n");
      return head?.place && head.severity === "error" ? [{ place: head.place, kind: "failed", title }] : [];
    });
    const all = [
      ...failures,
      ...untested.map((place): Mark => ({ place, kind: "untested", title: "No test reaches this." })),
    ];
    for (const { name, text, view } of this.workspace.documents.values()) {
      const isAsItRan = (program.texts[name] ?? text) === text;
      setMarks(view, isAsItRan ? all.filter(({ place }) => beside(program.main, place.file) === name) : []);
    }
  }

  private begin() {
    this.transcript.clear();
    this.loaded = this.workspace.program();
    for (const each of this.workspace.documents.values()) each.save();
    return this.loaded;
  }

  run() {
    if (!this.workspace.active) return;
    return this.perform(
      "run",
      () => this.begin(),
      ({ failed }) => {
        if (this.loaded) this.mark(this.loaded);
        if (!failed && !this.said) this.remark("It ran, and printed nothing. You can try its definitions here.");
      },
    );
  }

  test() {
    if (!this.workspace.active) return;
    return this.perform(
      "test",
      () => this.begin(),
      ({ failed, tests, failures, untested = [] }) => {
        if (this.loaded) this.mark(this.loaded, untested);
        if (failures > 0) this.remark(`${failures} of ${count(tests, "test")} failed.`, "verdict bad");
        else if (failed) this.remark("The program failed before its tests were done.", "verdict bad");
        else if (tests > 0) this.remark(`${count(tests, "test")} passed.`, "verdict good");
        else this.remark("This file has no tests. Write some with check-expect, or with rackunit's check-equal?.");
        const lines = [...new Set(untested.map(({ from }) => from[0]))];
        if (lines.length > 0)
          this.remark(
            `No test reaches the shaded code, on line${lines.length > 1 ? "s" : ""} ${lines.slice(0, 20).join(", ")}.`,
          );
      },
    );
  }

  /** Makes an entry, with the program if the REPL is not yet inside it as it now is. */
  entry(text: string): Entry {
    const [old, program] = [this.loaded, this.workspace.program()];
    const isChanged = ([name, text]: [string, string]) =>
      text !== (old?.texts[name] ?? this.workspace.documents.get(name)?.opened ?? text);
    const isSame = old?.main === program.main && !Object.entries(program.texts).some(isChanged);
    if (isSame || !program.main) return { text };
    if (old)
      this.transcript.remark(
        old.main === program.main ? "The program has changed, so it is loaded afresh." : `Now inside ${program.main}.`,
      );
    this.loaded = program;
    return { text, program };
  }

  evaluate(text: string) {
    return this.perform("eval", () => this.entry(text));
  }
}
