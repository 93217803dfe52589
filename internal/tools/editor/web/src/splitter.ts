import { h } from "./dom";

/** A bar that is dragged or moved with the arrows. It sets its parent's CSS variable to a percentage. */
export function splitter(label: string, variable: string, orientation: "horizontal" | "vertical", start: number) {
  const bar = h("div", {
    className: `splitter ${orientation}`,
    role: "separator",
    tabIndex: 0,
    ariaLabel: label,
    ariaOrientation: orientation,
  });
  const move = (percent: number) => {
    const kept = Math.min(Math.max(percent, 15), 85);
    bar.ariaValueNow = kept.toFixed();
    bar.parentElement?.style.setProperty(variable, `${kept}%`);
  };
  bar.onpointerdown = (event) => {
    event.preventDefault();
    bar.setPointerCapture(event.pointerId);
  };
  bar.onpointermove = ({ pointerId, clientX, clientY }) => {
    const box = bar.parentElement?.getBoundingClientRect();
    if (!box || !bar.hasPointerCapture(pointerId)) return;
    move(100 * (orientation === "horizontal" ? (clientY - box.top) / box.height : (clientX - box.left) / box.width));
  };
  bar.onkeydown = ({ key }) => {
    const step = { ArrowUp: -5, ArrowLeft: -5, ArrowDown: 5, ArrowRight: 5 }[key];
    if (step) move(Number(bar.ariaValueNow) + step);
  };
  queueMicrotask(() => move(start));
  return bar;
}
