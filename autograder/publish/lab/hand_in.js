// «Abgeben» in the bar. It makes the same zip as `saved/hand_in.py`, but without Python, which may be busy or starting.

import { app, IS_SITE, sourceOf } from "./app.js";
import { ask, element } from "./dialog.js";
import { tr } from "./language.js";
import { SERVER_GONE, isServerGone } from "./messages.js";
import { askName } from "./pupil.js";
import { saveAll } from "./saving.js";
import { zip } from "./zip.js";

const COUNTS = "zaehler.json"; // see `saved/counts.py`
const encode = (text) => new TextEncoder().encode(text);
const documents = () => [...app.shell.widgets("main")].flatMap((widget) => widget.context ?? []);

async function workIn(folder = "") {
  const { content } = await app.serviceManager.contents.get(folder, { content: true });
  const paths = [];
  for (const { name, path, type } of content.filter(({ name }) => !name.startsWith("."))) {
    if (type !== "directory" && (name.endsWith(".ipynb") || path === COUNTS)) paths.push(path);
    else if (type === "directory" && !folder) paths.push(...(await workIn(path)));
  }
  return paths;
}

async function read(path) {
  // What could not be saved, as when the disk is full, is all the more needed in the zip.
  const unsaved = documents().find((context) => context.path === path && context.model.dirty);
  if (unsaved) return { path, time: new Date(), bytes: encode(unsaved.model.toString()) };
  const file = await app.serviceManager.contents.get(path, { content: true, type: "file" });
  const { format, content } = file;
  const bytes =
    format === "base64"
      ? Uint8Array.from(atob(content), (letter) => letter.charCodeAt(0))
      : encode(format === "json" ? JSON.stringify(content) : content);
  return { path, time: new Date(file.last_modified), bytes };
}

// The same as `fingerprint` in `source/notebooks.py`.
async function fingerprint(cells) {
  const texts = cells.map((cell) => sourceOf(cell).trim()).filter(Boolean);
  const escaped = (letter) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, "0")}`;
  const json = `[${texts.map((text) => JSON.stringify(text)).join(", ")}]`.replace(/[^ -~]/g, escaped);
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", encode(json)));
  return [...digest.slice(0, 8)].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

function aboutTheCounts({ bytes }) {
  try {
    const counts = Object.values(JSON.parse(new TextDecoder().decode(bytes)).mastermind_counts);
    const [selfChecks, hints] = [0, 1].map((place) => counts.reduce((sum, count) => sum + count[place], 0));
    return [
      tr(
        "In der Abgabe steht auch, wie viele Selbsttests ({selfChecks}) und Hinweise ({hints}) du gebraucht hast. " +
          "Auf die Punkte hat das keinen Einfluss.",
        { selfChecks, hints },
      ),
    ];
  } catch {
    return []; // the teacher's side passes over a damaged one too
  }
}

// Tells the pupil what the zip holds, so that an empty or damaged one does not pass for a hand-in.
async function describe(files) {
  const [worked, damaged] = [[], []];
  for (const { path, bytes } of files.filter(({ path }) => path.endsWith(".ipynb"))) {
    try {
      const { cells, metadata } = JSON.parse(new TextDecoder().decode(bytes));
      if (!crypto.subtle || metadata?.mastermind !== (await fingerprint(cells))) worked.push(path);
    } catch {
      damaged.push(path);
    }
  }
  const list = (paths) => element("ul", {}, ...paths.sort().map((path) => element("li", {}, path)));
  return [
    ...(worked.length
      ? [tr("Darin hast du bearbeitet:"), list(worked)]
      : [tr("⚠ Darin ist noch keine Lektion bearbeitet.")]),
    ...(damaged.length ? [tr("⚠ Diese Dateien sind beschädigt. Sag das deiner Lehrperson:"), list(damaged)] : []),
    ...files.filter(({ path }) => path === COUNTS).flatMap(aboutTheCounts),
  ];
}

async function collect(pupil, morePaths) {
  await saveAll();
  // Text files are saved only now and then.
  await Promise.allSettled(documents().filter(({ model }) => model.dirty).map((context) => context.save()));
  const work = pupil.work;
  const paths = new Set([...(await workIn()), ...(await morePaths())]);
  const files = await Promise.all([...paths].sort().map(read));
  if (!files.length) throw new Error("no notebooks");
  const bytes = encode(JSON.stringify({ format: 1, name: pupil.name }));
  const label = { path: "abgabe.json", time: new Date(), bytes };
  return { work, blob: await zip([label, ...files]), contents: await describe(files) };
}

// `paths` gives further files for the zip. `texts` and `choices` go into the last dialog, whose answer is returned.
export async function handIn(pupil, { paths = () => [], texts = [], choices } = {}) {
  const name = pupil.name ?? (await askName({ title: tr("Wer gibt ab?") }));
  if (!name) return;
  pupil.name = name;
  let made;
  try {
    made = await collect(pupil, paths);
  } catch (error) {
    console.error(error);
    const isGone = !IS_SITE && (await isServerGone());
    const advice = isGone ? SERVER_GONE : tr("Lade die Seite neu und versuche es nochmals.");
    const texts = [tr("Nicht alle deine Lektionen liessen sich lesen."), advice];
    return ask({ title: tr("✗ Die Abgabe liess sich nicht erstellen."), texts });
  }
  const download = `${name.replace(/[^\p{L}\p{N}_-]+/gu, "_").replace(/^_+|_+$/g, "").slice(0, 60)}.zip`;
  const link = element("a", { href: URL.createObjectURL(made.blob), download }, tr("Nochmals herunterladen"));
  const first = tr("Dein Browser lädt «{file}» herunter. Gib diese Datei deiner Lehrperson ab.", { file: download });
  const parts = [first, ...made.contents, element("p", {}, link), ...texts];
  const answer = ask({ title: tr("✓ Deine Abgabe ist erstellt."), texts: parts, choices });
  link.click();
  pupil.noteHandIn(made.work);
  return answer;
}

// The links that `abgeben()` and `mein_programm()` show

export function watchLinks(pupil) {
  pupil.addEventListener("work", ({ detail: changed }) => {
    for (const panel of app.shell.widgets("main")) {
      if (changed && panel.context === changed) continue;
      for (const link of panel.node.querySelectorAll(".mm-download")) link.classList.add("mm-outdated");
    }
  });
  addEventListener("click", (event) => {
    const name = event.target.closest?.("[data-hand-in-of] a")?.closest("[data-hand-in-of]").dataset.handInOf;
    if (!name) return;
    pupil.name ??= name;
    pupil.noteHandIn(pupil.work);
  }, true);
}
