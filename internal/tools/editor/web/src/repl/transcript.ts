import { withPictures } from "../../../../page/pictures.js";
import { button, type Child, h } from "../dom";
import { count } from "../emitter";
import type { Output, Picture, Place, Stream, Told } from "../protocol";
import { showReports } from "./reports";

// A text costs its length, and more for each line. Past mostInAll, the oldest blocks go.
const lineCost = 24;
const mostInBlock = 4000;
const mostInAll = 400_000;

type Block = { element: HTMLElement; cost: number; stream?: Stream; text: string };

const costOf = (text: string) => text.length + lineCost * text.split(/[\n\u{f0000}-\u{ffffd}]/u).length;

/** All that the REPL has shown. It is made of small blocks, so that more output never lays out the old again. */
export class Transcript {
  readonly element = h("div", { className: "transcript" });
  /** Follows a link in what is written from now on. */
  goTo: (place: Place) => void = () => {};

  private readonly dropped = h("div", { className: "remark" }, "Earlier output has been dropped.");
  private readonly pictures: Picture[] = [];
  private blocks: Block[] = [];
  private cost = 0;
  private question?: HTMLElement;

  constructor(private readonly grown: () => void) {}

  clear() {
    this.element.replaceChildren();
    this.blocks = [];
    this.cost = 0;
  }

  /** Gives a text as words, with each picture's description. */
  spoken(text: string) {
    return this.pieces(text)
      .map((piece) => (piece instanceof HTMLImageElement ? piece.alt : piece))
      .join("");
  }

  private pieces(text: string): Child[] {
    return withPictures(text, this.pictures);
  }

  add(element: HTMLElement) {
    this.push({ element, cost: 0, text: "" });
    this.charge(mostInAll / 1000);
  }

  remark(text: string, className = "remark") {
    this.add(h("div", { className }, text));
  }

  write({ stream, text, pictures }: Output) {
    Object.assign(this.pictures, pictures);
    if (!text) return;
    let block = this.blocks.at(-1);
    const goesOn = block?.stream === stream && block.cost < mostInBlock * (block.text.endsWith("\n") ? 1 : 5);
    if (!block || !goesOn) block = this.push({ element: h("div", { className: stream }), cost: 0, stream, text: "" });
    block.text += text;
    block.element.replaceChildren(...this.partsOf(block));
    this.charge(costOf(text) + Object.values(pictures ?? {}).reduce((sum, { url = "" }) => sum + url.length / 50, 0));
  }

  private partsOf({ stream, text }: Block): Child[] {
    if (stream !== "error" && stream !== "report" && stream !== "note") return this.pieces(text);
    const reports = showReports(text, this.goTo, (line) => this.pieces(line));
    if (stream !== "note") return reports;
    const summary = h(
      "summary",
      { className: "remark" },
      `${count(reports.length, "note")} on what Racket would refuse`,
    );
    return [h("details", {}, summary, ...reports)];
  }

  private push(block: Block) {
    this.blocks.push(block);
    this.element.append(block.element);
    return block;
  }

  private charge(cost: number) {
    const last = this.blocks.at(-1);
    if (last) last.cost += cost;
    for (this.cost += cost; this.cost > mostInAll && this.blocks.length > 1; ) {
      const oldest = this.blocks.shift();
      this.cost -= oldest?.cost ?? 0;
      oldest?.element.remove();
      this.element.prepend(this.dropped);
    }
    this.grown();
  }

  /** Asks for a line, right after what the program has printed. */
  ask(answer: (input: Told["input"]) => void) {
    const last = this.blocks.at(-1);
    const isOpen = last?.stream === "out" && !last.text.endsWith("\n");
    const prompt = last?.stream === "out" ? last.text.trimEnd().split("\n").at(-1)?.slice(-200) : "";
    const input = h("input", {
      ariaLabel: `Input for the program. ${prompt}`,
      spellcheck: false,
      autocapitalize: "off",
    });
    const send = (text: string, end = false) => {
      this.stopAsking();
      this.write({ stream: "out", text });
      answer({ text, end });
    };
    input.onkeydown = (event) => (event.key === "Enter" && !event.isComposing ? send(`${input.value}\n`) : undefined);
    this.stopAsking();
    this.question = h(
      "span",
      { className: "question" },
      input,
      button("End of input", () => send(input.value, true)),
    );
    (isOpen ? last.element : this.element).append(this.question);
    this.grown();
    input.focus();
  }

  stopAsking() {
    this.question?.remove();
    this.question = undefined;
  }
}
