import { element, keepInView, pane } from "./view.js";

// A file longer than twice this shows only so many lines on each side of the place that matters.
const nearbyLines = 300;

// Places count bytes.
class SourceFile {
  constructor({ name, text }) {
    this.name = name;
    this.bytes = new TextEncoder().encode(text);
    this.starts = [0];
    this.bytes.forEach((byte, i) => {
      const endsLine = byte === 10 || (byte === 13 && this.bytes[i + 1] !== 10);
      if (endsLine && i + 1 < this.bytes.length) this.starts.push(i + 1);
    });
  }

  lineAt(offset) {
    return this.starts.findLastIndex((start) => start <= offset);
  }

  // Each of the marks is a place and its class.
  line(index, marks) {
    const [start, end] = [this.starts[index], this.starts[index + 1] ?? this.bytes.length];
    const edges = marks.flatMap(([place]) => [place.start, place.end]).filter((edge) => start < edge && edge < end);
    const cuts = [...new Set([start, end, ...edges])].sort((a, b) => a - b);
    const pieces = cuts.slice(1).map((cut, i) => {
      const kinds = marks.filter(([place]) => place.start <= cuts[i] && cut <= place.end).map(([, kind]) => kind);
      const text = new TextDecoder().decode(this.bytes.subarray(cuts[i], cut)).replace(/[\r\n]+$/, "");
      return text && element("span", kinds.join(" "), ...withComments(text));
    });
    return element("div", "code-line", element("span", "number", index + 1), element("pre", "", ...pieces));
  }

  lines(first, last, marks) {
    const indexes = [...this.starts.keys()].slice(Math.max(first, 0), last + 1);
    return indexes.map((index) => this.line(index, marks));
  }
}

// Strings and characters are matched only so that a semicolon in one starts no comment.
function withComments(text) {
  return text.split(/("(?:[^"\\]|\\.)*"|#\\.|;.*)/).map((piece) =>
    piece.startsWith(";") ? element("span", "comment", piece) : piece);
}

// Shows the function that was called, with the expression that failed, and below it the line that called it.
export class SourcePane {
  constructor({ files, fault }) {
    this.files = (files ?? []).map((file) => new SourceFile(file));
    this.fault = fault;
    this.name = element("h2", "");
    this.text = pane("text", "source");
    this.caller = element("div", "caller");
    this.whole = element("div", "source", this.name, this.text.whole, this.caller);
    new ResizeObserver(() => this.scroll()).observe(this.text.scroller);
  }

  marksIn(file, call) {
    return [[call.definition, "definition"], [call.site, "site"], [this.fault, "fault"]].filter(([place]) => place?.file === file);
  }

  // stopped says that the run failed in this very call.
  show(call, stopped) {
    this.atFault = stopped && this.fault;
    const main = this.atFault || call.definition || call.site;
    this.whole.hidden = !main;
    if (!main) return;
    const file = this.files[main.file];
    const line = file.lineAt(main.start);
    const reach = file.starts.length > 2 * nearbyLines ? nearbyLines : Infinity;
    this.name.textContent = file.name;
    this.text.scroller.replaceChildren(...file.lines(line - reach, line + reach, this.marksIn(main.file, call)));
    this.showCaller(call.definition && call.site);
    this.kind = call.definition ? ".definition" : ".site";
    this.scroll();
  }

  showCaller(site) {
    this.caller.hidden = !site;
    if (!site) return;
    const file = this.files[site.file];
    const line = file.lineAt(site.start);
    const lines = file.lines(line, Math.min(file.lineAt(site.end - 1), line + 1), [[site, "site"]]);
    this.caller.replaceChildren(element("h2", "", `called at ${file.name}:${line + 1}`), ...lines);
  }

  scroll() {
    const { scroller, update } = this.text;
    const lit = this.kind ? [...scroller.querySelectorAll(this.kind)] : [];
    if (lit.length > 0) {
      const height = lit.at(-1).offsetTop + lit.at(-1).offsetHeight - lit[0].offsetTop;
      scroller.scrollTop = lit[0].offsetTop - Math.max((scroller.clientHeight - height) / 2, 2);
    }
    if (this.atFault) keepInView(scroller.querySelector(".fault"), 24);
    update();
  }
}
