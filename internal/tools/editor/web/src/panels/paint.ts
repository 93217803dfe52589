import type { Drawing, Step } from "../protocol";

/** Paints drawings on a canvas: the latest one, when the screen is next drawn. */
export class Painter {
  private latest?: Drawing;
  private frame = 0;
  private bitmaps = new Map<string, HTMLImageElement>();

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly density: number,
  ) {}

  show(drawing = this.latest) {
    this.latest = drawing;
    this.frame ||= requestAnimationFrame(() => this.paint());
  }

  private load(url: string) {
    return this.bitmaps.get(url) ?? Object.assign(new Image(), { src: url, onload: () => this.show() });
  }

  private paint() {
    this.frame = 0;
    const context = this.canvas.getContext("2d");
    const urls = this.latest?.bitmaps ?? [];
    if (this.bitmaps.size > urls.length + 64) this.bitmaps = new Map(urls.map((url) => [url, this.load(url)]));
    for (const url of urls) this.bitmaps.set(url, this.load(url));
    if (!context) return;
    context.reset();
    context.fillStyle = "white";
    context.fillRect(0, 0, this.canvas.width, this.canvas.height);
    context.scale(this.density, this.density);
    const images = urls.map((url) => this.load(url));
    for (const step of this.latest?.steps ?? []) paintStep(context, step, images);
  }
}

function transformed(
  context: CanvasRenderingContext2D,
  [a = 1, b = 0, c = 0, d = 1, e = 0, f = 0]: number[],
  paint: () => void,
) {
  context.save();
  context.transform(a, b, c, d, e, f);
  paint();
  context.restore();
}

function paintStep(context: CanvasRenderingContext2D, step: Step, images: HTMLImageElement[]) {
  switch (step.op) {
    case "fill":
      context.fillStyle = step.color;
      return context.fill(new Path2D(step.path));
    case "stroke":
      Object.assign(context, {
        strokeStyle: step.color,
        lineWidth: step.width,
        lineCap: step.cap,
        lineJoin: step.join,
      });
      context.setLineDash(step.dashes ?? []);
      return context.stroke(new Path2D(step.path));
    case "text":
      return transformed(context, step.matrix, () => {
        const { text = "", width = 0, font } = step;
        context.font = `${font.italic ? "italic " : ""}${font.bold ? "bold " : ""}${font.size}px ${font.family}`;
        context.fillStyle = step.color;
        context.scale(width / (context.measureText(text).width || 1), 1);
        context.fillText(text, 0, 0);
      });
    case "bitmap":
      return transformed(context, step.matrix, () => {
        const image = images[step.bitmap ?? 0];
        if (image?.naturalWidth) context.drawImage(image, 0, 0, step.width ?? 0, step.height ?? 0);
      });
    case "clip":
      context.save();
      return context.clip(new Path2D(step.path));
    case "unclip":
      return context.restore();
  }
}
