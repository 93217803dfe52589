
const sourceName = element("h2", "");
const sourceText = element("pre", "");
const sourcePane = element("section", "source", sourceName, sourceText);
sourceText.tabIndex = 0;
sourceText.setAttribute("aria-label", "source");

// Places count bytes.
const sourceBytes = (data.files ?? []).map((file) => new TextEncoder().encode(file.text));

// Strings and characters are matched only so that a semicolon in one starts no comment.
function withComments(text) {
  return text.split(/("(?:[^"\\]|\\.)*"|#\\.|;.*)/).map((piece) =>
    piece.startsWith(";") ? element("span", "comment", piece) : piece);
}

// Lights up the function that was called, and the place that called it.
function showSource(call) {
  const main = call.definition ?? call.site;
  sourcePane.hidden = !main;
  if (!main) return;
  const lit = [[call.definition, "definition"], [call.site, "site"]].filter(([place]) => place?.file === main.file);
  const bytes = sourceBytes[main.file];
  const edges = [0, bytes.length, ...lit.flatMap(([place]) => [place.start, place.end])];
  const cuts = [...new Set(edges)].sort((a, b) => a - b);
  sourceText.replaceChildren(...cuts.slice(1).map((end, i) => {
    const kinds = lit.filter(([place]) => place.start <= cuts[i] && end <= place.end).map(([, kind]) => kind);
    const text = new TextDecoder().decode(bytes.subarray(cuts[i], end));
    return element("span", kinds.join(" "), ...withComments(text));
  }));
  sourceName.textContent = data.files[main.file].name;
  const first = sourceText.querySelector(call.definition ? ".definition" : ".site");
  const margin = Math.max((sourceText.clientHeight - (first?.offsetHeight ?? 0)) / 2, 0);
  sourceText.scrollTop = (first?.offsetTop ?? 0) - margin;
}
