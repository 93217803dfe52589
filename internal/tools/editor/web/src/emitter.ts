/** Something that happens, to which any module may listen. */
export class Emitter<Value = void> {
  private readonly listeners: ((value: Value) => void)[] = [];

  on(listener: (value: Value) => void) {
    this.listeners.push(listener);
  }

  emit(value: Value) {
    for (const listener of this.listeners) listener(value);
  }
}

/** Gives a function that does an action once it has not been called for a while. */
export function debounced(milliseconds: number, action: () => void) {
  let timer = 0;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(action, milliseconds);
  };
}

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

export const count = (number: number, noun: string) => `${number} ${noun}${number === 1 ? "" : "s"}`;
