
// The steps so far stay in view, so that a class can see where each came from.
const list = element("div", "");
const remark = element("pre", data.failed ? "remark failed" : "remark", data.remark);
const position = element("span", "");
position.id = "position";
position.setAttribute("aria-live", "polite");
const last = data.steps.length - 1;
let current = 0;

function stepRow(index) {
  const step = data.steps[index];
  const text = element("pre", "", step.before, step.marked && element("mark", "", step.marked), step.after);
  return element("div", "step", element("span", "", index > 0 ? "=" : ""), text, element("span", "rule", step.rule));
}

function goTo(index) {
  list.lastChild?.classList.remove("current");
  current = Math.min(Math.max(index, 0), last);
  for (let shown = list.children.length; shown > current + 1; shown--) list.lastChild.remove();
  for (let shown = list.children.length; shown <= current; shown++) list.append(stepRow(shown));
  list.lastChild?.classList.add("current");
  remark.hidden = current < last || !data.remark;
  back.disabled = current <= 0;
  forward.disabled = current === last;
  position.textContent = `${current + 1} of ${last + 1}`;
  (remark.hidden ? list.lastChild : remark)?.scrollIntoView({ block: "nearest" });
}

const next = () => goTo(current + 1);
const previous = () => goTo(current - 1);
const back = button("back", "← Back", previous);
const forward = button("forward", "Forward →", next);

layOut([back, position, forward], element("main", "", list, remark),
  [["→", "forward"], ["←", "back"], ["Home", "the start"], ["End", "all steps"]]);
// A presenter's remote sends PageDown and PageUp.
bindKeys({
  ArrowRight: next, ArrowDown: next, PageDown: next, " ": next,
  ArrowLeft: previous, ArrowUp: previous, PageUp: previous,
  Home: () => goTo(0), End: () => goTo(last),
});
goTo(0);
