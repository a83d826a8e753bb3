// Keeps a whole copy of the site in the browser. files.json lists the site's files, each with its hash.

import { element, showWhile } from "./dialog.js";
import { tr } from "./language.js";

export const ROOT = new URL("..", import.meta.url);
export const openCache = () => caches.open(`mastermind ${ROOT}`);

const COPY = `${ROOT}copy`; // says which stored file is which. It is written last, so a copy is never half new
const WORKER = `${ROOT}service-worker.js`;
const AT_ONCE = 6; // downloads
// With a copy at hand, a weak network may hold the pupil up for so many milliseconds: for the list, and for a file.
const [LIST_WAIT, FILE_WAIT] = [8000, 120_000];
// Many servers do not know these, and a browser runs no code that comes as another type.
const TYPES = { js: "text/javascript", mjs: "text/javascript", wasm: "application/wasm" };

const addressOf = (path, hash) => `${ROOT}${path.split("/").map(encodeURIComponent).join("/")}?fresh=${hash}`;

export class Missing extends Error {} // its message is the path of a file that the server does not give

async function download(path, hash, wait) {
  const response = await fetch(addressOf(path, hash), { cache: "no-store", signal: wait && AbortSignal.timeout(wait) });
  if (!response.ok) throw new Missing(path);
  return response;
}

// Returns where it has put the file. Some hosts add to pages, and an upload may be under way. So a file with another
// hash than the list's is used, but under the hash that it has, and the next visit asks for it again.
async function store(cache, path, hash, wait) {
  const response = await download(path, hash, wait);
  const data = await response.arrayBuffer();
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", data));
  const address = addressOf(path, [...digest.slice(0, 8)].map((byte) => byte.toString(16).padStart(2, "0")).join(""));
  const headers = new Headers(response.headers);
  const type = TYPES[path.split(".").pop()];
  if (type) headers.set("Content-Type", type);
  headers.delete("Vary");
  await cache.put(address, new Response(data, { headers }));
  return address;
}

async function update(cache, old) {
  const list = await (await download("files.json", Date.now(), old && LIST_WAIT)).json();
  const stored = new Set((await cache.keys()).map((request) => request.url));
  const addresses = Object.fromEntries(Object.entries(list).map(([path, hash]) => [path, addressOf(path, hash)]));
  const missing = Object.keys(list).filter((path) => !stored.has(addresses[path]));
  const version = JSON.stringify(list);
  if (!missing.length && version === old?.version) return false;

  const bar = element("progress", { max: missing.length, value: 0, ariaLabel: tr("Geladene Dateien") });
  const storeTheRest = async () => {
    for (let path; (path = missing.pop()); bar.value++) {
      addresses[path] = await store(cache, path, list[path], old && FILE_WAIT);
    }
  };
  const title = old ? tr("Der Kurs wird aktualisiert …") : tr("Der Kurs wird geladen …");
  const text = tr("Danach kannst du auch ohne Internet arbeiten.");
  await showWhile(title, [text, bar], Promise.all(Array.from({ length: AT_ONCE }, storeTheRest)));

  await cache.put(COPY, new Response(JSON.stringify({ version, addresses })));
  for (const address of Object.values(addresses)) stored.delete(address);
  await Promise.all([...stored].filter((address) => address.includes("?fresh=")).map((one) => cache.delete(one)));
  return version !== old?.version;
}

async function startWorker() {
  const registration = await navigator.serviceWorker.register(WORKER);
  const worker = registration.installing ?? registration.waiting ?? registration.active;
  while (!["activated", "redundant"].includes(worker.state)) {
    await new Promise((resolve) => (worker.onstatechange = resolve));
  }
}

// Returns whether this page came from the copy, and that is up to date. If not, a reload makes it so.
export async function keepCopy() {
  const isServed = navigator.serviceWorker.controller?.scriptURL === WORKER;
  const cache = await openCache();
  const old = await (await cache.match(COPY))?.json();
  let isNew = false;
  try {
    isNew = await navigator.locks.request(COPY, () => update(cache, old)); // one tab at a time
  } catch (error) {
    if (!old) throw error;
  }
  if (!isServed) await startWorker();
  if (isNew || !isServed) return false;
  // JupyterLite removes a worker that it has not noted down, and without the network could not bring it back.
  const config = await (await fetch(`${ROOT}jupyter-lite.json`)).json();
  localStorage.setItem(`${WORKER}-version`, config["jupyter-config-data"].appVersion);
  return true;
}
