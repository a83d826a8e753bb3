// A visit to the site: bring the browser's copy up to date, ask who it is, and only then start JupyterLite.

import { app } from "./app.js";
import { ask } from "./dialog.js";
import { tr } from "./language.js";
import { keepCopy, Missing, ROOT } from "./offline.js";
import { start } from "./pupil_page.js";
import { filesOf, useStorageOf } from "./storage.js";
import { beginVisit, leave, restoreWaitingZip, switchForZip, switchPupil, whoseTurn } from "./turns.js";
import { isTaken } from "./who.js";

const RELOADS = `mastermind ${ROOT} reloads`;

// A reload puts the page under our service worker. A browser that does not allow that would reload for ever.
function reloadAgain() {
  const count = Number(sessionStorage.getItem(RELOADS)) + 1;
  if (count > 3) throw new Error("no service worker");
  sessionStorage.setItem(RELOADS, count);
  location.reload();
}

function adviceFor(error) {
  if (error instanceof Missing) {
    return tr("Auf dem Server fehlt die Datei «{file}». Sag das deiner Lehrperson.", { file: error.message });
  }
  if (error.name === "QuotaExceededError") return tr("Auf diesem Gerät ist zu wenig Speicherplatz frei.");
  // A failed download is a TypeError, and the login page of a network is no JSON.
  if (navigator.serviceWorker && navigator.locks && ["TypeError", "SyntaxError"].includes(error.name)) {
    return tr("Die Verbindung ist abgebrochen. Beim ersten Mal braucht der Kurs Internet.");
  }
  return tr("Dieser Browser lässt den Kurs nichts speichern. Nimm einen aktuellen Browser und kein privates Fenster.");
}

// JupyterLite shows no file whose folder is gone, as when the teacher has taken some lessons out of the course.
async function bringBackFolders(pupil) {
  const contents = app.serviceManager.contents;
  const folders = new Set((await filesOf(pupil)).flatMap(({ path }) => path.match(/^[^/]+(?=\/)/) ?? []));
  for (const folder of folders) await contents.get(folder).catch(() => contents.save(folder, { type: "directory" }));
}

async function prepare() {
  beginVisit();
  if (!(await keepCopy())) return reloadAgain();
  sessionStorage.removeItem(RELOADS);
  const pupil = await whoseTurn();
  await useStorageOf(pupil);
  return pupil;
}

const pupil = await prepare().catch(async (error) => {
  console.error(error);
  const choices = [[tr("Nochmals versuchen"), true]];
  await ask({ title: tr("Der Kurs kann nicht starten."), texts: [adviceFor(error)], choices, mustAnswer: true });
  location.reload();
});

if (pupil) {
  navigator.storage?.persist?.(); // or the browser may clear the work when it needs space
  import("../config-utils.js");
  const buttons = { [tr("Abgeben und gehen")]: () => leave(pupil), [tr("Das bin nicht ich")]: switchPupil };
  await start(pupil, { buttons, isTaken, onOthersZip: switchForZip });
  await bringBackFolders(pupil);
  await restoreWaitingZip(pupil);
}
