// The bar above JupyterLab: whose work is open, whether it is handed in, and the buttons for both.

import { button, element } from "./dialog.js";
import { handIn } from "./hand_in.js";
import { LANGUAGE, tr } from "./language.js";
import { askName, isSameName, written } from "./pupil.js";

function stateOf(pupil) {
  if (pupil.hasNewWork) return tr("● Neue Arbeit, noch nicht abgegeben");
  if (pupil.handedInAt) return tr("✓ Abgabe erstellt: {time}", { time: written(pupil.handedInAt) });
  return tr("Noch keine Abgabe erstellt");
}

async function rename(pupil, isTaken) {
  const name = await askName({
    title: tr("Namen ändern"),
    texts: [tr("Die ganze Arbeit, die hier offen ist, gehört danach zu diesem Namen.")],
    value: pupil.name,
    isTaken: (name) => !isSameName(name, pupil.name) && isTaken(name),
  });
  if (!name || name === pupil.name) return;
  pupil.name = name;
  if (pupil.handedInAt) pupil.noteWork(); // the last zip has the old name
}

// `buttons` are further ones, by their labels.
export function showBar(pupil, { buttons = {}, isTaken = () => false }) {
  let isBusy = false; // a double click must not make two zips
  const once = (action) => async () => {
    if (isBusy) return;
    isBusy = true;
    await action().finally(() => (isBusy = false));
  };
  const name = button("", once(() => rename(pupil, isTaken)), "mm-name");
  const state = element("span", { role: "status" });
  const main = button(tr("Abgeben"), once(() => handIn(pupil)), "mm-main");
  main.title = main.ariaKeyShortcuts = "Alt+A";
  // With the Tab key alone, the way up here leads through the whole lesson.
  addEventListener("keydown", (event) => {
    if (event.code !== "KeyA" || !event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    main.click();
  }, true);
  const others = Object.entries(buttons).map(([label, action]) => button(label, once(action)));
  const bar = element("section", { className: "mm-bar", lang: LANGUAGE, ariaLabel: tr("Deine Arbeit") });
  bar.append(name, state, main, ...others);

  function show() {
    name.hidden = !pupil.name;
    name.textContent = pupil.name;
    name.ariaLabel = name.title = tr("{name}: Namen ändern", { name: pupil.name });
    state.classList.toggle("mm-new", pupil.hasNewWork);
    if (state.textContent !== stateOf(pupil)) state.textContent = stateOf(pupil); // or each key would be announced
  }
  pupil.addEventListener("change", show);
  show();
  document.body.prepend(bar);
}
