// Whose work is open, and whether the last hand-in holds all of it. The browser keeps this, for all of its tabs.

import { button, element, open } from "./dialog.js";
import { LOCALE, tr } from "./language.js";

const FIELDS = ["name", "work", "handed-in"];

export const written = (time) => new Date(time).toLocaleString(LOCALE, { dateStyle: "medium", timeStyle: "short" });
const tidy = (name) => name.normalize("NFC").trim().replace(/\s+/g, " ");
export const isSameName = (one, other) => tidy(one).toLowerCase() === tidy(other).toLowerCase();

// Sends "change", and also "work" if the work has changed. That has the document as its detail, if it is of this tab.
export class Pupil extends EventTarget {
  constructor(key) {
    super();
    this.key = key;
    addEventListener("storage", (event) => {
      const field = FIELDS.find((field) => event.key === `${key} ${field}`);
      if (field) this.#tell(field);
    });
  }

  #get(field) {
    return JSON.parse(localStorage.getItem(`${this.key} ${field}`));
  }

  #set(field, value, detail) {
    localStorage.setItem(`${this.key} ${field}`, JSON.stringify(value));
    this.#tell(field, detail);
  }

  #tell(field, detail) {
    if (field === "work") this.dispatchEvent(new CustomEvent("work", { detail }));
    this.dispatchEvent(new Event("change"));
  }

  get name() {
    return this.#get("name");
  }

  set name(name) {
    this.#set("name", tidy(name));
  }

  // A mark that is new after each change.
  get work() {
    return this.#get("work");
  }

  noteWork(context) {
    this.#set("work", Math.random(), context);
  }

  noteHandIn(work) {
    this.#set("handed-in", { work, time: Date.now() });
  }

  get handedInAt() {
    return this.#get("handed-in")?.time;
  }

  get hasNewWork() {
    return this.work !== (this.#get("handed-in")?.work ?? null);
  }

  forget() {
    for (const field of FIELDS) localStorage.removeItem(`${this.key} ${field}`);
  }
}

// Returns the name that was typed, or the value of one of the `known`, which are pairs of label and value.
export function askName({ title, texts = [], known = [], value = "", isTaken = () => false, mustAnswer = false }) {
  const field = element("input", { value, maxLength: 120, autocomplete: "off", autocapitalize: "words" });
  const fault = element("p", { role: "alert", className: "mm-fault" });
  const label = known.length
    ? tr("Neu hier? Schreibe deinen Vor- und Nachnamen.")
    : tr("Schreibe deinen Vor- und Nachnamen.");
  const form = element(
    "form",
    {},
    element("label", {}, label, field),
    element("small", {}, tr("Arbeitet ihr zusammen? Verbindet eure Namen mit «und».")),
    fault,
    element(
      "div",
      { className: "mm-buttons" },
      element("button", { className: "mm-main" }, tr("Weiter")),
      ...(mustAnswer ? [] : [button(tr("Abbrechen"), () => close())]),
    ),
  );
  const { dialog, closed, close } = open(title, texts, mustAnswer);
  if (known.length) {
    const names = known.map(([label, value]) => button(label, () => close(value)));
    dialog.append(element("p", {}, tr("Wähle deinen Namen.")), element("div", { className: "mm-buttons" }, ...names));
  }
  dialog.append(form);
  form.onsubmit = (event) => {
    event.preventDefault();
    const name = tidy(field.value);
    if (!/\p{L}/u.test(name)) fault.textContent = tr("✗ Hier fehlt noch dein Name.");
    else if (isTaken(name)) fault.textContent = tr("✗ Unter diesem Namen liegt hier schon eine andere Arbeit.");
    else close(name);
  };
  field.focus(); // not a known name, which a stray Enter would open
  return closed;
}
