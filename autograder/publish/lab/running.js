// What passes between a lesson and its Python: the cells' text, a waiting input(), the stop button.

import { app, IS_SITE } from "./app.js";
import { ask } from "./dialog.js";
import { inEveryLanguage, tr } from "./language.js";

const connected = new WeakSet();
const isRunning = (context) => [...context.model.cells].some((cell) => cell.executionState === "running");

// The self-check judges what stands in the cells, and a kernel knows only what has run.
function cellsFor(code, context) {
  if (!inEveryLanguage("selbsttest").some((name) => code.includes(name))) return {};
  const cells = [...context.model.cells].map((cell) => ({
    cell_type: cell.type,
    source: cell.sharedModel.getSource(),
    metadata: { nbgrader: cell.getMetadata("nbgrader") ?? {} },
  }));
  return { mastermind: { cells } };
}

// On the site, input() waits in a request that the browser ends after some minutes. Python then asks again. The pupil
// keeps the field, with what is typed in it, and it answers the latest request.
function keepOneField(future) {
  const [show, reply] = [future.onStdin, future.sendInputReply.bind(future)];
  let waiting = null;
  future.onStdin = (request) => {
    if (!waiting) show(request);
    waiting = request.header;
  };
  future.sendInputReply = (content) => {
    reply(content, waiting);
    waiting = null;
  };
}

// `views/cells.py` and `views/handing_in.py` are the other end.
export function connectKernel({ context, sessionContext }, pupil, onOthersZip) {
  const kernel = sessionContext.session?.kernel;
  if (!kernel || connected.has(kernel)) return;
  connected.add(kernel);
  const request = kernel.requestExecute.bind(kernel);
  kernel.requestExecute = (content, disposeOnDone, metadata) => {
    const ours = { ...cellsFor(content.code, context), mastermind_pupil: { name: pupil.name ?? "", is_site: IS_SITE } };
    const future = request(content, disposeOnDone, { ...metadata, ...ours });
    if (IS_SITE) queueMicrotask(() => keepOneField(future)); // once the cell has taken the future
    return future;
  };
  if (onOthersZip) kernel.registerCommTarget("mastermind_zip", (_, { content }) => onOthersZip(content.data));
}

export const waitingFields = (panel) =>
  panel.node.querySelectorAll(".jp-OutputArea-stdin-item:not(.jp-OutputArea-stdin-hiding) .jp-Stdin-input");

export function removeDeadFields(panel) {
  if (panel.sessionContext.pendingInput) return;
  for (const field of waitingFields(panel)) field.closest(".jp-Stdin").remove();
}

// Python in a browser cannot be interrupted. The answer «stopp» ends a cell that waits, and only a restart any other.
export async function stopOnTheSite(panel) {
  const [field] = waitingFields(panel);
  if (field) {
    field.value = tr("stopp");
    field.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter" }));
  } else if (isRunning(panel.context)) {
    const texts = [
      tr("Auf der Webseite stoppt sie nur ein Neustart von Python. Deine Arbeit bleibt erhalten."),
      tr("Führe danach die Zellen von oben her nochmals aus."),
    ];
    const choices = [[tr("Python neu starten"), true], [tr("Weiterlaufen lassen"), false]];
    if (await ask({ title: tr("Die Zelle rechnet noch."), texts, choices })) await panel.sessionContext.restartKernel();
  }
}

// A kernel that is busy when its lesson opens has outlived a reload. It may wait for a field that is gone.
export async function freeKernel({ context, sessionContext }) {
  await app.serviceManager.kernels.refreshRunning();
  const kernel = sessionContext.session?.kernel;
  const known = [...app.serviceManager.kernels.running()].find(({ id }) => id === kernel?.id);
  if (known?.execution_state === "busy" && !isRunning(context)) await kernel.interrupt();
}

// JupyterLab silently drops a cell that is run in the moment before its lesson has a kernel.
export function makeCellsWaitForKernel() {
  const execute = app.commands.execute.bind(app.commands);
  app.commands.execute = (id, args) => {
    const session = app.shell.currentWidget?.sessionContext;
    const tooEarly = id.startsWith("notebook:run") && session && !session.session;
    return tooEarly ? session.ready.then(() => execute(id, args)) : execute(id, args);
  };
}
