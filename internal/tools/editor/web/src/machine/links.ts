// The two ways to reach shido.
import type { Link, Message } from "./machine";

const retryAfter = 2000;

/** To the shido that serves this page. */
export function socketLink(receive: (message: Message) => void): Link {
  let socket: WebSocket;
  const early: string[] = [];
  const connect = () => {
    socket = new WebSocket(new URL("socket", location.href.replace(/^http/, "ws")));
    socket.onopen = () => {
      for (const text of early.splice(0)) socket.send(text);
      receive({ type: "started" });
      receive({ type: "ready" });
    };
    socket.onmessage = ({ data }) => receive(JSON.parse(data));
    socket.onclose = () => {
      early.length = 0;
      receive({ type: "lost", body: { reason: "shido edit is no longer running" } });
      setTimeout(connect, retryAfter);
    };
  };
  connect();
  return {
    send(message) {
      if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
      else early.push(JSON.stringify(message));
    },
  };
}

/** To shido as wasm, in a worker. */
export function workerLink(receive: (message: Message) => void, rules: object): Link {
  let worker: Worker;
  let compiled: WebAssembly.Module | undefined;
  let isReady = false;
  const start = () => {
    isReady = false;
    worker = new Worker("worker.js");
    worker.postMessage({ rules, compiled });
    worker.onerror = (event) => {
      event.preventDefault();
      lose("shido could not be started");
    };
    worker.onmessage = ({ data }) => {
      if (data instanceof WebAssembly.Module) {
        compiled = data;
        return;
      }
      const message = JSON.parse(data);
      isReady ||= message.type === "ready";
      if (message.type === "lost") lose(message.body.reason);
      else receive(message);
    };
    queueMicrotask(() => receive({ type: "started" }));
  };
  const lose = (reason: string) => {
    worker.onmessage = null;
    worker.terminate();
    receive({ type: "lost", body: { reason } });
    if (isReady) start();
    else setTimeout(start, retryAfter);
  };
  start();
  return {
    send: (message) => worker.postMessage(JSON.stringify(message)),
    kill: () => isReady && lose(""),
  };
}
