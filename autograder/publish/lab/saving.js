// Saves a lesson a moment after each change, and reloads it when its file was replaced.

import { app, sourceOf } from "./app.js";
import { tr } from "./language.js";
import { isProgress } from "./progress.js";

const SAVE_DELAY = 1000; // milliseconds from a change to its saving

export const savers = new Map(); // by open document: a function that brings it and its file into step

export const saveAll = () => Promise.all([...savers.values()].map((save) => save()));
// WebKit freezes a page that is left. A look at the site's storage that is under way then blocks the next page's saves.
export const saveChanged = () => savers.forEach((save, context) => context.model.dirty && save());

const sourcesOf = (context) => [...context.model.cells].map((cell) => cell.sharedModel.getSource());
const textOf = (context) => JSON.stringify(sourcesOf(context));
// Running the last cell adds an empty one, which is no work.
const workOf = (context) => JSON.stringify(sourcesOf(context).filter(Boolean));
// With their outputs, but not the one that we make ourselves.
const cellsOf = (context) =>
  JSON.stringify(context.model.toJSON().cells.map((cell) => (isProgress(sourceOf(cell)) ? cell.source : cell)));

export function keepSaved(context, pupil) {
  const write = context.save.bind(context);
  const otherTabs = new BroadcastChannel(pupil.key);
  let loaded = textOf(context); // where the text differs from this, a new file may lack what was done here
  let saved = loaded;
  let savedCells = cellsOf(context);
  let work = workOf(context);
  let queue = Promise.resolve();
  let timer = null;
  let failing = false;
  let isReloading = false;

  async function step() {
    if (context.isDisposed) return;
    if (await isReplaced(context)) {
      if (textOf(context) !== loaded) await keepCopy(context);
      isReloading = true;
      await context.revert().finally(() => (isReloading = false));
      loaded = saved = textOf(context);
      [savedCells, work] = [cellsOf(context), workOf(context)];
    }
    const [text, cells] = [textOf(context), cellsOf(context)];
    // A starting kernel changes only metadata. Writing that could undo a restore that is under way,
    // and would keep course updates from a lesson that was merely opened.
    if (cells === savedCells) {
      context.model.dirty = false;
      return;
    }
    await write();
    [saved, savedCells] = [text, cells];
    if (!context.isDisposed) otherTabs.postMessage({ path: context.path, isSaved: true });
  }

  // Ctrl + S and JupyterLab's autosave join the queue. Two saves at once would take each other for a conflict.
  context.save = () => {
    const done = queue.then(step);
    queue = done.then(() => (failing = false), () => (failing = true));
    return done;
  };
  // Each failure opens a dialog. So after one, trying again is left to the slower autosave.
  const save = () => (failing || !context.canSave ? queue : context.save().catch(console.warn));

  context.model.contentChanged.connect(() => {
    if (isReloading || context.isDisposed) return;
    if (work !== (work = workOf(context))) pupil.noteWork(context);
    if (timer) return;
    otherTabs.postMessage({ path: context.path });
    timer = setTimeout(() => {
      timer = null;
      save();
    }, SAVE_DELAY);
  });
  // Another tab goes on with this lesson. It never writes over a newer file, so what was saved here needs no copy.
  otherTabs.onmessage = ({ data }) => {
    if (data.path !== context.path) return;
    loaded = saved;
    if (data.isSaved && !document.hidden) save();
  };
  savers.set(context, save);
  context.disposed.connect(() => {
    savers.delete(context);
    otherTabs.close();
  });
}

// Files also change without an editor: they are uploaded, renamed, deleted or restored.
export function watchFiles(pupil) {
  app.serviceManager.contents.fileChanged.connect((_, { type, oldValue, newValue }) => {
    const { path } = newValue ?? oldValue;
    const isOurSave = type === "save" && [...savers.keys()].some((context) => context.path === path);
    if (path.endsWith(".ipynb") && !isOurSave) pupil.noteWork();
  });
}

async function fileAt(path) {
  try {
    return await app.serviceManager.contents.get(path, { content: false, hash: true });
  } catch {
    return null; // if more is wrong than a missing file, the save that follows says so
  }
}

async function isReplaced(context) {
  const file = await fileAt(context.path);
  const known = context.contentsModel;
  if (!file) return false;
  // The site has no hashes.
  return file.hash && known.hash ? file.hash !== known.hash : file.last_modified !== known.last_modified;
}

async function keepCopy(context) {
  const contents = app.serviceManager.contents;
  let file = null;
  // wiederherstellen() names its copies alike, and may have kept this very text already.
  for (let number = 1; !file; number++) {
    const path = context.path.replace(/\.ipynb$/, `_vorher_${number}.ipynb`);
    if (await fileAt(path)) {
      // Without the format, the site gives a file that Python has made as base64.
      const other = await contents.get(path, { content: true, type: "notebook", format: "json" });
      const sources = other.content.cells.map(sourceOf);
      if (JSON.stringify(sources) === textOf(context)) file = other;
    } else {
      file = await contents.save(path, { type: "notebook", format: "json", content: context.model.toJSON() });
    }
  }
  const message = tr("Die Lektion wurde neu geladen. Was vorher hier stand, liegt in {file}.", { file: file.name });
  app.commands.execute("apputils:notify", { message, type: "info", options: { autoClose: false } });
}
