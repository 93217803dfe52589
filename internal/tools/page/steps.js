import { withPictures } from "./pictures.js";
import { button, element, keepInView, mountView, pane } from "./view.js";

const roomForRule = 60; // pixels

function stepText(className, { before, part, after }, show) {
  return element("pre", className, ...show(before), part && element("mark", "", ...show(part)), ...show(after));
}

function stepRow(step, index, pictures) {
  const show = (text) => withPictures(text, pictures);
  const texts = step.narrow ? [stepText("wide", step.wide, show), stepText("narrow", step.narrow, show)] : [stepText("", step.wide, show)];
  return element("div", "step", element("span", "equals", index > 0 ? "=" : ""), ...texts, element("span", "rule", ...show(step.rule)));
}

// Draws the JSON of a page.Steps inside host. The steps so far stay, so that a class can see where each came from.
export function mountSteps(host, data) {
  const { whole, scroller: list, update } = pane("list");
  const position = element("span", "position");
  const last = data.steps.length - 1;
  let current = 0;

  // A tall step may not fit, but the start of its marked part must.
  function scroll() {
    const mark = [...(list.lastChild?.querySelectorAll("mark") ?? [])].find((each) => each.offsetParent);
    keepInView(list.lastChild, 8);
    keepInView(mark, roomForRule);
    update();
  }

  function goTo(index) {
    list.lastChild?.classList.remove("current");
    current = Math.min(Math.max(index, 0), last);
    for (let shown = list.children.length; shown > current + 1; shown--) list.lastChild.remove();
    for (let shown = list.children.length; shown <= current; shown++) list.append(stepRow(data.steps[shown], shown, data.pictures));
    list.lastChild?.classList.add("current");
    for (const ending of [view.error, view.remarks]) if (ending) ending.hidden = current < last;
    back.setAttribute("aria-disabled", current <= 0);
    forward.setAttribute("aria-disabled", current === last);
    position.textContent = `${current + 1} of ${last + 1}`;
    scroll();
  }

  const next = () => goTo(current + 1);
  const previous = () => goTo(current - 1);
  const back = button("back", "← Back", previous);
  const forward = button("forward", "Forward →", next);
  const view = mountView(host, data, {
    kind: "steps",
    controls: [back, position, forward],
    content: [whole],
    // A presenter's remote sends PageDown and PageUp.
    keys: {
      ArrowRight: next, ArrowDown: next, PageDown: next, " ": next,
      ArrowLeft: previous, ArrowUp: previous, PageUp: previous,
      Home: () => goTo(0), End: () => goTo(last),
    },
    hints: [["→", "forward"], ["←", "back"], ["Home", "the start"], ["End", "all steps"]],
  });
  position.setAttribute("aria-live", "polite");
  if (view.error) whole.after(view.error);
  new ResizeObserver(scroll).observe(list);
  goTo(0);
  return { focus: view.focus };
}
