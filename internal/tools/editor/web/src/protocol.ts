// Every message between the page and shido. The other side is in ../../conversation.go.
// On the wire one is {type, id, body}, and a request's answer is {type: "reply", id, body, error}.

export type Nothing = Record<string, never>;
export type Base64 = string;

/** A name counts from the top of the folder. With no bytes, the file is removed. */
export type File = { name: string; bytes: Base64 | null };
export type Setup = {
  mode: "edit" | "site" | "window";
  folder?: string;
  open?: string;
  starters?: File[];
  languages?: { name: string; title: string }[];
  checks?: Checks;
  /** Only shido reads them. */
  rules?: object;
};

/** The public part of a rubric. */
export type Checks = { rubric: string; files: Record<string, Base64> };
export type Verdict = { name: string; passed: boolean; feedback: string };
export type Checked = Ending & { remarks: string; questions: Verdict[] };

/** The texts stand in for files that are not saved. */
export type Program = { main: string; texts: Record<string, string> };
/** Text to evaluate inside the last program. If it brings a program, that is loaded first. */
export type Entry = { text: string; program?: Program; all?: boolean };
export type Ending = { failed?: boolean; stopped?: boolean };
export type Viewed<View> = Ending & { view?: View };
export type LineAndColumn = [line: number, column: number];
export type Place = { file: string; from: LineAndColumn; to?: LineAndColumn };
export type Picture = { url?: string; description: string };

export type Definition = {
  name: string;
  parameters: string[] | null;
  purpose?: string;
  signature?: string;
  tests?: number;
  toWrite?: "wished" | "unfinished";
  line?: number;
  from?: string;
  recursive: boolean;
  uses: string[];
};
export type Outline = { definitions: Definition[]; roots: string[]; unused: string[] };
/** The data of a trace or of steps. Only the scripts in tools/page read the rest of it. */
export type Remarked = { remarks?: string[] };
export type Drawn = { boxes: string; tree: string; picture?: Picture };
export type Claim = { call: string; gave: string };
/** A question, or else the finding. */
export type Inquired = { claims?: Claim[]; report?: string; pictures?: Picture[] };

/** The requests that may run a program, each as [body, reply]. One runs at a time. */
export interface Jobs {
  run: [Program, Ending];
  test: [Program, Ending & { tests: number; failures: number; untested?: Place[] }];
  check: [{ program: Program; checks: Checks }, Checked];
  eval: [Entry, Ending];
  trace: [Entry, Viewed<Remarked>];
  step: [Entry, Viewed<Remarked>];
  why: [Entry & { reference: string }, Viewed<Inquired>];
  answer: [number, Viewed<Inquired>];
  draw: [Entry, Viewed<Drawn>];
  outline: [Entry, Viewed<Outline>];
}

export type Decoded = { text: string; isWXME: boolean; objects: { noun: string; png?: Base64 }[] };

export interface Requests extends Jobs {
  decode: [File, Decoded];
  // Only shido edit has these three.
  list: [Nothing, string[]];
  read: [{ name: string; version: string }, { bytes: Base64 | null; version: string }];
  write: [File & { version: string }, { version: string; conflict?: boolean }];
}

export type WorldEvent = { kind: "key" | "release" | "mouse" | "close"; name?: string; x?: number; y?: number };

/** What the page says with no reply. */
export interface Told {
  stop: Nothing;
  input: { text?: string; end?: boolean };
  event: WorldEvent;
  language: object[];
  file: File;
}

export type Stream = "out" | "error" | "report" | "note" | "value" | "remark";
export type Output = { stream: Stream; text: string; pictures?: Record<number, Picture> };
export type WindowSetup = {
  title: string;
  width: number;
  height: number;
  keys: boolean;
  mouse: boolean;
  fullscreen: boolean;
  closeAfter?: number;
};
export type Step =
  | { op: "fill"; path: string; color: string }
  | {
      op: "stroke";
      path: string;
      color: string;
      width?: number;
      cap: CanvasLineCap;
      join: CanvasLineJoin;
      dashes?: number[];
    }
  | { op: "text"; text?: string; color: string; width?: number; matrix: number[]; font: Font }
  | { op: "bitmap"; bitmap?: number; width?: number; height?: number; matrix: number[] }
  | { op: "clip"; path: string }
  | { op: "unclip" };
export type Font = { family: string; size: number; bold?: boolean; italic?: boolean };
export type Drawing = { width: number; height: number; steps: Step[] | null; bitmaps?: string[] };

export type LanguageMessage = {
  id?: number;
  method?: string;
  params?: unknown;
  result?: unknown;
  error?: { message: string };
};

/** What shido says unasked. The last three come from the link to it. */
export interface Heard {
  output: Output;
  asks: Nothing;
  window: WindowSetup;
  frame: Drawing;
  ended: Nothing;
  language: LanguageMessage;
  file: File;

  /** A new shido takes messages, and knows nothing yet. */
  started: Nothing;
  ready: Nothing;
  lost: { reason: string };
}
