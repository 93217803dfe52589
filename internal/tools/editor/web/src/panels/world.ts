import { button, h } from "../dom";
import type { Machine } from "../machine/machine";
import { announce } from "../notices";
import type { WindowSetup, WorldEvent } from "../protocol";
import { Painter } from "./paint";

const keyNames: Record<string, string> = {
  Enter: "\r",
  Backspace: "\b",
  Delete: "\x7f",
  PageUp: "prior",
  PageDown: "next",
  CapsLock: "capital",
  ShiftRight: "rshift",
  ControlRight: "rcontrol",
};

/** Gives a key's name as key=? takes it. shido drops any that it does not know. */
function nameOf({ key, code }: KeyboardEvent) {
  return keyNames[code] ?? keyNames[key] ?? ([...key].length === 1 ? key : key.replace("Arrow", "").toLowerCase());
}

/** A big-bang's window: frames come in, and keys and the mouse go out. */
export class World {
  readonly element: HTMLElement;
  private readonly canvas: HTMLCanvasElement;
  private readonly painter: Painter;
  private readonly caption = h("p", { className: "faint" });
  private isOver = false;

  constructor(
    private readonly machine: Machine,
    private readonly setup: WindowSetup,
  ) {
    const { title, width, height, keys, mouse, fullscreen } = setup;
    const density = Math.min(Math.max(devicePixelRatio, fullscreen ? 2 : 1), 8192 / Math.max(width, height));
    const size = { width: Math.ceil(width * density), height: Math.ceil(height * density) };
    this.canvas = h("canvas", { ...size, tabIndex: 0, role: "application", ariaLabel: `${title}. Tab leaves it.` });
    this.canvas.style.width = fullscreen ? "100%" : `${width}px`;
    this.painter = new Painter(this.canvas, density);
    this.caption.append(button("End the world", () => this.send({ kind: "close" })));
    this.element = h("div", { className: "world" }, this.canvas, this.caption);
    if (keys) this.hearKeys();
    if (mouse) this.hearMouse();
  }

  /** Plays each world that shido opens. place puts one in the page, and gives a way to take it out. */
  static playAll(machine: Machine, place: (world: World, title: string) => () => void) {
    let current: World | undefined;
    let remove = () => {};
    const end = () => current?.end();
    machine.on("window", (setup) => {
      end();
      current = new World(machine, setup);
      remove = place(current, setup.title);
      current.canvas.focus();
      announce(`${setup.title} is playing.`);
    });
    machine.on("frame", (frame) => current?.painter.show(frame));
    machine.on("lost", end);
    machine.on("ended", () => {
      end();
      if (current?.setup.closeAfter !== undefined) setTimeout(remove, current.setup.closeAfter);
    });
    return end;
  }

  send(event: WorldEvent) {
    if (!this.isOver) this.machine.tell("event", event);
  }

  private end() {
    this.isOver = true;
    this.caption.replaceChildren("The world has stopped.");
  }

  private hearKeys() {
    const pass = (kind: "key" | "release") => (event: KeyboardEvent) => {
      const isShortcut = (event.ctrlKey || event.metaKey) && event.key !== "Control";
      if (this.isOver || isShortcut || ["Tab", "F5", "F6"].includes(event.key)) return;
      event.preventDefault();
      this.send({ kind, name: nameOf(event) });
    };
    this.canvas.onkeydown = pass("key");
    this.canvas.onkeyup = pass("release");
    this.canvas.onwheel = ({ deltaY }) =>
      void (deltaY && this.send({ kind: "key", name: deltaY < 0 ? "wheel-up" : "wheel-down" }));
  }

  private hearMouse() {
    const pass = (name?: string) => (event: PointerEvent) => {
      const scale = this.setup.width / this.canvas.clientWidth;
      const [x, y] = [Math.floor(event.offsetX * scale), Math.floor(event.offsetY * scale)];
      this.send({ kind: "mouse", name: name ?? (event.buttons ? "drag" : "move"), x, y });
    };
    this.canvas.style.touchAction = "none";
    this.canvas.onpointerdown = pass("button-down");
    this.canvas.onpointerup = pass("button-up");
    this.canvas.onpointerenter = pass("enter");
    this.canvas.onpointerleave = pass("leave");
    this.canvas.onpointermove = pass();
  }
}
