// The start page's `fortschritt()` runs by itself, so that it never shows an earlier day's count.

import { app, START } from "./app.js";
import { inEveryLanguage } from "./language.js";
import { saveAll } from "./saving.js";

// Nothing but this very code is ever run unasked.
export const isProgress = (source) =>
  inEveryLanguage("fortschritt").includes(source.match(/^from mastermind_kurs import (\S+)\s+\1\(\)\s*$/)?.[1]);

const shown = new WeakMap(); // by output: the mark of the work that it shows
const queues = new WeakMap(); // by panel; a second run would cancel the first

const cellIn = (panel) =>
  panel.content.widgets.find(({ model }) => model.type === "code" && isProgress(model.sharedModel.getSource()));
const outputIn = (panel) => cellIn(panel)?.model.outputs.get(0);

async function refresh(panel, pupil) {
  await Promise.all([panel.context.ready, panel.revealed]);
  if (!cellIn(panel) || shown.get(outputIn(panel)) === pupil.work) return;
  cellIn(panel).model.clearExecution();
  await Promise.all([panel.sessionContext.ready, saveAll()]);
  const [cell, work] = [cellIn(panel), pupil.work]; // only now, since saving reloads a page whose file was replaced
  await cell.constructor.execute(cell, panel.sessionContext);
  if (outputIn(panel)) shown.set(outputIn(panel), work);
}

export function refreshProgress(pupil) {
  // Not the current panel: behind a dialog, none gets the focus.
  const panel = [...app.shell.widgets("main")].find(({ context, isVisible }) => isVisible && context?.path === START);
  if (!panel?.content.widgets) return;
  const done = Promise.resolve(queues.get(panel)).then(() => refresh(panel, pupil));
  queues.set(panel, done.catch(console.warn)); // a restart cancels it
}
