// shido's reports, and those of failed tests, start with FILE:LINE:COLUMN.
import { button, type Child, h } from "../dom";
import type { Place } from "../protocol";

const heading = /^(?:(.{1,200}?):(\d+):(\d+)|shido): (error|warning|note): (.*)$/;

/** What the REPL calls its own text, to which there is no link. */
const entry = "entry";

function parse(line: string) {
  const [, file, row, column, severity, message = ""] = heading.exec(line) ?? [];
  const place: Place | undefined = file && file !== entry ? { file, from: [Number(row), Number(column)] } : undefined;
  return severity ? { place, severity, message } : undefined;
}

/** Cuts a text before each report. */
export function reportsIn(text: string) {
  const reports: { head?: ReturnType<typeof parse>; lines: string[] }[] = [];
  for (const line of text.replace(/\n$/, "").split("\n")) {
    const head = parse(line);
    const last = reports.at(-1);
    if (head) reports.push({ head, lines: [] });
    else if (last && (!last.head || line.startsWith(" "))) last.lines.push(line);
    else reports.push({ lines: [line] });
  }
  return reports;
}

export const isExcerpt = (line: string) => /^ +\d* *\|/.test(line);

export function showReports(text: string, goTo: (place: Place) => void, withPictures: (text: string) => Child[]) {
  return reportsIn(text).map(({ head, lines }) => {
    if (!head) return h("div", {}, ...withPictures(lines.join("\n")));
    const { place, severity, message } = head;
    const link = place
      ? [button(`${place.file}:${place.from[0]}`, () => goTo(place), { className: "place" }), " "]
      : [];
    const body = lines.map((line) => {
      const className = isExcerpt(line) ? "excerpt" : line.startsWith("  hint: ") ? "hint" : "";
      return h("div", { className }, ...withPictures(line.replace(/^ {2}/, "")));
    });
    return h("div", { className: `report-card ${severity}` }, h("div", {}, ...link, h("b", {}, message)), ...body);
  });
}
