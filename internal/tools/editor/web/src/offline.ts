// The service worker, with which a site works offline. shido site puts the manifest before it.
declare const manifest: { edition: string; files: string[] };
declare const registration: ServiceWorkerRegistration;
declare const clients: { claim(): Promise<void> };
declare function skipWaiting(): Promise<void>;

type WorkerEvent = Event & {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
};

// Several sites may share a host.
const family = `shido ${registration.scope} `;
const cacheName = family + manifest.edition;
const addressOf = (name: string) => new URL(name === "index.html" ? "." : name, registration.scope).href;
const addresses = manifest.files.map(addressOf);

const on = (type: string, listener: (event: WorkerEvent) => void) => addEventListener(type, listener as EventListener);

async function keepAll() {
  const cache = await caches.open(cacheName);
  await cache.addAll(addresses.map((address) => new Request(address, { cache: "no-cache" })));
  await skipWaiting();
}

async function dropEarlierEditions() {
  for (const name of await caches.keys()) if (name.startsWith(family) && name !== cacheName) await caches.delete(name);
  await clients.claim();
}

on("install", (event) => event.waitUntil(keepAll()));
on("activate", (event) => event.waitUntil(dropEarlierEditions()));
on("fetch", (event) => {
  const address = event.request.url.replace(/[?#].*/, "").replace(/\/index\.html$/, "/");
  if (!addresses.includes(address)) return;
  event.respondWith(caches.match(address, { cacheName }).then((kept) => kept ?? fetch(event.request)));
});

export {};
