// What the pupil's JupyterLab does beyond its settings, on their own computer and on the site alike.

import { app, IS_SITE, waitForApp } from "./app.js";
import { showBar } from "./bar.js";
import { watchLinks } from "./hand_in.js";
import { watchDialogs } from "./messages.js";
import { refreshProgress } from "./progress.js";
import * as running from "./running.js";
import { keepSaved, saveAll, saveChanged, savers, watchFiles } from "./saving.js";
import "./access.js"; // it must hear a key before slips.js does
import "./slips.js";

const NARROW = 1200; // pixels; below this, as on a tablet, the file browser would crowd the lesson

let showsFileUnasked = IS_SITE; // the site opens the file browser once, for the lesson that its address names
const watched = new WeakSet();

async function watch(panel, pupil, site) {
  if (!panel.node.matches(".jp-NotebookPanel") || watched.has(panel)) return;
  watched.add(panel);
  const { context, sessionContext } = panel;
  const connect = () => running.connectKernel(panel, pupil, site.onOthersZip);
  connect();
  sessionContext.kernelChanged.connect(connect);
  await context.ready;
  if (!savers.has(context)) keepSaved(context, pupil); // two views may show one notebook
  context.fileChanged.connect(() => refreshProgress(pupil)); // a reload empties it
  sessionContext.statusChanged.connect((_, status) => {
    running.removeDeadFields(panel);
    if (status === "idle" && context.model.dirty) savers.get(context)?.();
  });
  await sessionContext.ready;
  await running.freeKernel(panel);
}

function makeRoom() {
  if (window.innerWidth < NARROW) app.shell.collapseLeft();
}

function onCommand(_, { id, result }) {
  if (id === "docmanager:show-in-file-browser" && showsFileUnasked) {
    showsFileUnasked = false;
    result.then(makeRoom);
  }
  const panel = app.shell.currentWidget;
  if (!watched.has(panel)) return;
  if (id.startsWith("notebook:run")) {
    saveAll();
    if (panel.sessionContext.pendingInput) running.waitingFields(panel)[0]?.scrollIntoView({ block: "center" });
  }
  if (IS_SITE && ["notebook:interrupt-kernel", "kernelmenu:interrupt"].includes(id)) running.stopOnTheSite(panel);
}

function saveBeforeShutdown() {
  const sessions = app.serviceManager.sessions;
  const shutdownAll = sessions.shutdownAll.bind(sessions); // «Herunterfahren» begins with this call
  sessions.shutdownAll = () => saveAll().then(shutdownAll);
}

// `site` has what only the site can do; see its `visit.js`.
export async function start(pupil, site) {
  await waitForApp();
  app.commands.commandExecuted.connect(onCommand);
  running.makeCellsWaitForKernel();
  saveBeforeShutdown();
  watchDialogs();
  watchFiles(pupil);
  watchLinks(pupil);
  await app.restored;
  showBar(pupil, site);
  app.shell.collapseRight(); // with nothing left in it, this side would stay as a blank strip

  function catchUp() {
    saveAll();
    refreshProgress(pupil);
  }
  function onTabChange() {
    for (const panel of app.shell.widgets("main")) watch(panel, pupil, site);
    makeRoom();
    catchUp();
  }
  app.shell.currentChanged.connect(onTabChange);
  window.addEventListener("focus", catchUp);
  window.addEventListener("blur", saveChanged);
  window.addEventListener("visibilitychange", () => (document.hidden ? saveChanged() : catchUp()));
  onTabChange();
}
