// Puts our own words into JupyterLab's dialogs.

import { app, IS_SITE } from "./app.js";
import { tr } from "./language.js";

export const SERVER_GONE = tr(
  "Das Fenster von «Kurs-starten» ist zu, darum wird nichts gespeichert. " +
    "Lass diese Seite offen und starte den Kurs nochmals.",
);

export const isServerGone = () =>
  fetch(`${app.serviceManager.serverSettings.baseUrl}api`, { cache: "no-store" }).then(() => false, () => true);

// By how their texts begin. The German language pack lacks these, and their English is not for beginners.
const OURS = {
  "Do you want to restart the kernel": tr(
    "Deine Arbeit bleibt erhalten. Python vergisst aber alle Variablen und Funktionen. " +
      "Führe danach die Zellen von oben her nochmals aus.",
  ),
  "Do not ask me again": tr("Nicht mehr fragen"),
  "Cell not executed due to pending input": tr("Eine Zelle wartet noch auf deine Eingabe"),
  "Cell type not changed due to pending input": tr("Eine Zelle wartet noch auf deine Eingabe"),
  "The cell has not been executed to avoid": tr(
    "Antworte zuerst in ihrem Eingabefeld und drücke Enter. Willst du abbrechen? Gib dort «stopp» ein. " +
      "Ist das Feld weg? Starte Python neu mit ↻.",
  ),
  "The cell type has not been changed to avoid": tr("Antworte zuerst in ihrem Eingabefeld und drücke Enter."),
  "Cell is read-only": tr("Diese Zelle ist geschützt"),
  "This cell is read-only": tr("Du kannst sie ausführen, aber nicht ändern."),
  "The cell is read-only": tr("Du kannst sie ausführen, aber nicht ändern."),
  "Kernel Restarting": tr("Python startet neu"),
  "The kernel for": tr(
    "Python wurde beendet. Deine Arbeit bleibt erhalten. Führe die Zellen von oben her nochmals aus.",
  ),
  "Please confirm you want to shut down": tr(
    "Willst du JupyterLab beenden? Deine Lektionen werden vorher gespeichert.",
  ),
  "To use JupyterLab again": tr("Starte den Kurs neu, wenn du weiterarbeiten willst."),
};

function reword(dialog) {
  const texts = document.createTreeWalker(dialog, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const theirs = Object.keys(OURS).find((start) => texts.currentNode.data.startsWith(start));
    if (theirs) texts.currentNode.data = OURS[theirs];
  }
}

// Without its server, JupyterLab reports whatever failed first, partly in the browser's own words. So we ask the
// server, and do not read the dialog. One with a single button only reports; one with more asks something.
async function explainLostServer(dialog) {
  if (dialog.querySelectorAll(".jp-Dialog-button").length !== 1 || !(await isServerGone())) return;
  dialog.querySelector(".jp-Dialog-header").textContent = tr("JupyterLab läuft nicht mehr");
  dialog.querySelector(".jp-Dialog-body").textContent = SERVER_GONE;
}

export function watchDialogs() {
  new MutationObserver((changes) => {
    for (const dialog of changes.flatMap(({ addedNodes }) => [...addedNodes])) {
      if (!dialog.matches?.(".jp-Dialog")) continue;
      reword(dialog);
      new MutationObserver(() => reword(dialog)).observe(dialog, { childList: true, subtree: true }); // drawn later
      if (!IS_SITE) explainLostServer(dialog);
    }
  }).observe(document.body, { childList: true });
}
