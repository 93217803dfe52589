import { Emitter } from "../emitter";
import type { Heard, Requests, Told } from "../protocol";

export type Message = { type: string; id?: number; body?: unknown; error?: string };

/** A way to reach shido. It reports its own life with the messages started, ready and lost. */
export interface Link {
  send(message: Message): void;
  /** Ends a program that does not heed stop, if that can be done. */
  kill?(): void;
}

type Awaited = { resolve(body: unknown): void; reject(error: Error): void };

/** shido, wherever it runs. */
export class Machine {
  private link?: Link;
  private readonly listeners = new Map<string, Emitter<never>>();
  private readonly awaited = new Map<number, Awaited>();
  private lastID = 0;
  private lost?: string;

  connect(open: (receive: (message: Message) => void) => Link) {
    this.link = open((message) => this.receive(message));
  }

  ask<Type extends keyof Requests>(type: Type, body: Requests[Type][0]): Promise<Requests[Type][1]> {
    if (this.lost !== undefined) return Promise.reject(new Error(this.lost));
    return new Promise((resolve, reject) => {
      this.awaited.set(++this.lastID, { resolve, reject } as Awaited);
      this.link?.send({ type, id: this.lastID, body });
    });
  }

  tell<Type extends keyof Told>(type: Type, body: Told[Type]) {
    if (this.lost === undefined) this.link?.send({ type, body });
  }

  on<Type extends keyof Heard>(type: Type, listener: (body: Heard[Type]) => void) {
    const emitter = this.listeners.get(type) ?? new Emitter();
    this.listeners.set(type, emitter);
    emitter.on(listener);
  }

  kill() {
    this.link?.kill?.();
  }

  private receive({ type, id = 0, body, error }: Message) {
    if (type === "reply") {
      const request = this.awaited.get(id);
      this.awaited.delete(id);
      return error ? request?.reject(new Error(error)) : request?.resolve(body);
    }
    if (type === "started") this.lost = undefined;
    if (type === "lost") {
      this.lost = (body as Heard["lost"]).reason;
      for (const request of this.awaited.values()) request.reject(new Error(this.lost));
      this.awaited.clear();
    }
    this.listeners.get(type)?.emit(body as never);
  }
}
