// Each article has a question, then its steps, then an explanation. A presenter's remote sends PageUp and PageDown.
const articles = [...document.querySelectorAll("article")];
const choice = document.querySelector("select");
let place = 0;

function show(wanted) {
  const article = articles[choice?.selectedIndex ?? 0];
  document.querySelector("nav").hidden = !article;
  if (!article) return;
  const steps = JSON.parse(article.dataset.steps);
  place = Math.max(0, Math.min(wanted, steps.length + 1));
  const [line, variables] = steps[place - 1] ?? [0, null];
  const before = new Map(steps[place - 2]?.[1]);
  for (const other of articles) other.hidden = other !== article;
  article.querySelector(".ask").hidden = place > 0;
  article.querySelector(".explanation").hidden = place <= steps.length;
  article.querySelectorAll("pre span").forEach((span, index) => span.classList.toggle("next", index + 1 === line));
  const table = article.querySelector(".walk");
  table.hidden = !variables;
  table.replaceChildren();
  for (const [name, value] of variables ?? []) {
    const row = table.insertRow();
    row.classList.toggle("new", before.get(name) !== value);
    for (const text of [name, value]) row.insertCell().textContent = text;
  }
  const counter = document.getElementById("place");
  counter.textContent = variables ? counter.dataset.text.replace("{step}", place).replace("{steps}", steps.length) : "";
}

const KEYS = { ArrowRight: 1, PageDown: 1, ArrowLeft: -1, PageUp: -1, End: Infinity, Home: -Infinity };
document.addEventListener("keydown", (event) => {
  if (!KEYS[event.key]) return;
  event.preventDefault();
  show(place + KEYS[event.key]);
});
for (const [id, by] of Object.entries({ back: -1, on: 1, end: Infinity })) {
  document.getElementById(id).onclick = () => show(place + by);
}
choice?.addEventListener("change", () => show(0));
show(0);
