// What all the views share. Children that are strings become text, never markup.
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

export function button(className, label, action) {
  const made = element("button", className, label);
  made.type = "button";
  made.addEventListener("click", action);
  return made;
}

// A pane scrolls, and says so while there is more to see. The keyboard can reach one that has a label.
export function pane(className, label, ...children) {
  const scroller = element("div", "scroller", ...children);
  const more = element("span", "more");
  const whole = element("div", `pane ${className}`, scroller, more);
  const update = () => {
    const below = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight > 8;
    const beside = scroller.scrollWidth - scroller.scrollLeft - scroller.clientWidth > 8;
    more.textContent = `more${below ? " ↓" : ""}${beside ? " →" : ""}`;
    more.hidden = !below && !beside;
  };
  more.setAttribute("aria-hidden", "true");
  if (label) {
    scroller.tabIndex = 0;
    scroller.setAttribute("role", "group");
    scroller.setAttribute("aria-label", label);
  }
  scroller.addEventListener("scroll", update);
  new ResizeObserver(update).observe(scroller);
  return { whole, scroller, update };
}

// Scrolls a part's own pane, and nothing around that, by as little as shows it. Its start matters most.
export function keepInView(part, margin = 0) {
  const scroller = part?.closest(".scroller");
  if (!scroller) return;
  const [box, view] = [part.getBoundingClientRect(), scroller.getBoundingClientRect()];
  const least = (before, after) => Math.min(before, Math.max(after, 0));
  const spare = Math.max(Math.min(margin, (scroller.clientHeight - box.height) / 2), 0);
  scroller.scrollTop += least(box.top - view.top - spare, box.bottom - view.top - scroller.clientHeight + spare);
  scroller.scrollLeft += least(box.left - view.left, box.right - view.left - scroller.clientWidth);
}

// Words wrap, but code and the carets under it stay together, and scroll sideways to the first caret.
function errorPane(report) {
  const blocks = report.split(/((?:^ +\d* *\|.*\n?)+)/m).map((text, i) => {
    if (i % 2 === 0) return element("pre", i === 0 ? "message" : "", text);
    const pieces = text.split(/(?<=^ +\| +)(\^+)/m).map((piece, j) => (j % 2 ? element("span", "carets", piece) : piece));
    const { whole, scroller } = pane("excerpt", "source of the error", element("pre", "", ...pieces));
    new ResizeObserver(() => {
      const carets = scroller.querySelector(".carets");
      const overhang = carets ? carets.offsetLeft + carets.offsetWidth - scroller.clientWidth : 0;
      if (overhang > 0) scroller.scrollLeft = Math.min(overhang + 60, carets.offsetLeft);
    }).observe(scroller);
    return whole;
  });
  return pane("error", "error", ...blocks);
}

// The browser keeps its own shortcuts, a button its keys, and a pane those that scroll it.
function isTaken(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return true;
  if (event.target.matches("button")) return event.key === " " || event.key === "Enter";
  return event.target.matches(".scroller[tabindex]") && /^(Arrow|Page|Home|End)/.test(event.key);
}

// Puts a view in the place of host's children. Each of the hints is a key and what it does.
/** @type {(host: Element, frame: object, parts?: object) => { focus(): void, error?: Element, remarks: Element }} */
export function mountView(host, frame, { kind = "", controls = [], content = [], keys = {}, hints = [], focus } = {}) {
  const error = frame.error ? errorPane(frame.error) : undefined;
  const remarks = element("div", "remarks", ...(frame.remarks ?? []).map((remark) => element("div", "", remark)));
  const allHints = error && content.length > 0 ? [...hints, ["E", "to the error, and back"]] : hints;
  const view = element("div", `shido-view ${kind}`,
    element("header", "", element("h1", "", frame.title), ...controls),
    ...(error ? [error.whole] : []), ...content, remarks,
    element("footer", "", ...allHints.map(([key, meaning]) => element("span", "", element("kbd", "", key), meaning))));
  const takeKeys = focus ?? (() => view.focus({ preventScroll: true }));
  const actions = { ...keys, Escape: takeKeys, e: () => (error?.scroller.matches(":focus") ? takeKeys() : error?.scroller.focus()) };
  view.tabIndex = -1;
  view.addEventListener("keydown", (event) => {
    const action = actions[event.key.length === 1 ? event.key.toLowerCase() : event.key];
    if (!action || isTaken(event)) return;
    event.preventDefault();
    action();
  });
  // After a click, Space must go on with the view, and not press that button again.
  view.addEventListener("click", (event) => event.detail > 0 && event.target.closest("button") && takeKeys());
  host.replaceChildren(view);
  return { focus: takeKeys, error: error?.whole, remarks };
}
