// Pupils take turns at one browser. JupyterLite opens one pupil's storage for each load, so a switch is a reload.

import { app, START } from "./app.js";
import { ask, open } from "./dialog.js";
import { handIn } from "./hand_in.js";
import { tr } from "./language.js";
import { openCache, ROOT } from "./offline.js";
import { refreshProgress } from "./progress.js";
import { Pupil } from "./pupil.js";
import { saveAll } from "./saving.js";
import { filesOf, newPupil, remove } from "./storage.js";
import { askWho, named, pupilNamed } from "./who.js";

const TICKET = `mastermind ${ROOT}`; // what a page leaves for the next one in its tab
const RELOAD_TIME = 120_000; // milliseconds; a browser that brings back yesterday's tabs also calls that a reload

function takeTicket() {
  const ticket = JSON.parse(sessionStorage.getItem(TICKET));
  sessionStorage.removeItem(TICKET);
  const isReload = performance.getEntriesByType("navigation")[0]?.type === "reload";
  return isReload && Date.now() - ticket?.time < RELOAD_TIME ? ticket : {};
}

let next;
export function beginVisit() {
  next = takeTicket();
  addEventListener("pagehide", () => sessionStorage.setItem(TICKET, JSON.stringify({ ...next, time: Date.now() })));
  addEventListener("pageshow", (event) => event.persisted && reloadWith({})); // the back button is a new visit
}

function reloadWith(ticket) {
  next = ticket;
  location.reload();
}

export async function whoseTurn() {
  if (next.remove) {
    await remove(new Pupil(next.remove));
    next = {};
    const texts = [tr("Lösche noch deine ZIP-Datei aus den Downloads, sobald du sie abgegeben hast.")];
    await ask({ title: tr("Deine Arbeit ist aus diesem Browser entfernt."), texts });
  }
  let pupil = next.open && new Pupil(next.open);
  const address = new URL(location);
  if (!(pupil?.name && next.hasLessonsOpen) && !address.searchParams.has("path")) {
    address.searchParams.set("path", START);
    history.replaceState(null, "", address);
  }
  if (!pupil?.name) pupil = await askWho();
  next = { open: pupil.key, hasLessonsOpen: true };
  pupil.addEventListener("change", () => pupil.name || reloadWith({})); // removed in another tab
  return pupil;
}

export async function switchPupil() {
  await saveAll();
  reloadWith({});
}

// The zip must hold all that is removed. «abgaben» has only the copies of earlier hand-ins.
export async function leave(pupil) {
  const isOwn = (path) => !/^abgaben\/.*\.zip$/.test(path);
  const own = async () => (await filesOf(pupil)).map(({ path }) => path).filter(isOwn);
  const texts = [
    tr("Sieh nach, ob die Datei in deinen Downloads liegt. Nur mit ihr holst du deine Arbeit später zurück."),
    tr("Hast du die Datei, und soll deine Arbeit jetzt aus diesem Browser entfernt werden?"),
  ];
  const choices = [[tr("Nein, hier behalten"), false], [tr("Ja, entfernen"), true]];
  while (await handIn(pupil, { paths: own, texts, choices })) {
    await saveAll();
    if (!pupil.hasNewWork) return reloadWith({ remove: pupil.key }); // or another tab has worked on meanwhile
  }
}

// Another pupil's zip waits in the cache until that pupil's work is open.

const zipFor = (pupil) => `${ROOT}zip?for=${encodeURIComponent(pupil.key)}`;

export async function switchForZip({ name, zip }) {
  const owner = pupilNamed(name) ?? named(newPupil(), name);
  await (await openCache()).put(zipFor(owner), new Response(zip));
  await saveAll();
  reloadWith({ open: owner.key });
}

export async function restoreWaitingZip(pupil) {
  const cache = await openCache();
  const zip = await (await cache.match(zipFor(pupil)))?.text();
  if (!zip) return;
  const waiting = open(tr("Deine Abgabe wird zurückgeholt …"), [tr("Python startet dafür. Das dauert einen Moment.")]);
  const panel = await app.commands.execute("docmanager:open", { path: START });
  await panel.sessionContext.ready;
  const code = `__import__("mastermind_kurs.views.handing_in").views.handing_in.restore_for_the_page("${zip}")`;
  const request = panel.sessionContext.session.kernel.requestExecute({ code, store_history: false });
  let report = tr("Die Abgabe liess sich nicht zurückholen. Wähle die ZIP-Datei auf der Startseite nochmals.");
  request.onIOPub = ({ content }) => (report = content.data?.["text/plain"] ?? report);
  await request.done.finally(waiting.close);
  await cache.delete(zipFor(pupil));
  refreshProgress(pupil);
  const texts = [...report.split("\n"), tr("Die Arbeit, die vorher offen war, bleibt unter ihrem Namen erhalten.")];
  await ask({ title: tr("Jetzt ist die Arbeit von {name} offen.", { name: pupil.name }), texts });
  app.shell.activateById(panel.id); // it has opened behind the dialogs, without the focus
}
