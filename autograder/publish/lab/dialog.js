// Our own dialogs. They work before JupyterLab has started, and the browser sees to keyboard and screen reader.

import { LANGUAGE, tr } from "./language.js";

// Children that are strings stay text.
export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

export const button = (label, onclick, className = "") =>
  element("button", { type: "button", onclick, className }, label);

let count = 0;

// `parts` are paragraphs or elements. `closed` gives the value that `close` got, and undefined after Escape.
export function open(title, parts, mustAnswer) {
  const id = `mm-dialog-${count++}`;
  const nodes = parts.map((part) => (part.nodeType ? part : element("p", {}, part)));
  const body = element("div", { id: `${id}-body` }, ...nodes);
  const dialog = element("dialog", { className: "mm-dialog", lang: LANGUAGE }, element("h1", { id }, title), body);
  dialog.setAttribute("aria-labelledby", id);
  dialog.setAttribute("aria-describedby", body.id);
  let answer = null;
  const closed = new Promise((resolve) => {
    dialog.onclose = () => {
      if (mustAnswer && !answer) return dialog.showModal();
      dialog.remove();
      resolve(answer?.value);
    };
  });
  document.body.append(dialog);
  dialog.showModal();
  return { dialog, closed, close: (value) => ((answer = { value }), dialog.close()) };
}

// Each choice is a label and what to return for it. The first is the usual one, unless the pupil `mustAnswer`.
export function ask({ title, texts = [], choices = [[tr("OK")]], mustAnswer = false }) {
  const { dialog, closed, close } = open(title, texts, mustAnswer);
  const buttons = choices.map(([label, value]) => button(label, () => close(value)));
  dialog.append(element("div", { className: "mm-buttons" }, ...buttons));
  if (!mustAnswer) Object.assign(buttons[0], { className: "mm-main" }).focus();
  return closed;
}

export async function showWhile(title, parts, promise) {
  const { close } = open(title, parts, true);
  return promise.finally(close);
}
