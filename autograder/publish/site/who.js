// Asks whose work to open.

import { ask } from "./dialog.js";
import { tr } from "./language.js";
import { askName, isSameName, Pupil, written } from "./pupil.js";
import { filesOf, FIRST, knownPupils, newPupil } from "./storage.js";

export const pupilNamed = (name) => knownPupils().find((pupil) => isSameName(pupil.name, name));
export const isTaken = (name) => Boolean(pupilNamed(name));

export function named(pupil, name) {
  pupil.name = name;
  return pupil;
}

// When the work without a name was last saved, if there is any.
async function timeOfNameless(first) {
  const times = first.name ? [] : (await filesOf(first)).map((file) => Date.parse(file.last_modified));
  return times.length ? written(Math.max(...times)) : null;
}

async function isOwnWork(time) {
  return ask({
    title: tr("Ist das deine Arbeit?"),
    texts: [tr("In diesem Browser liegt Arbeit ohne Namen. Zuletzt gespeichert: {time}.", { time })],
    choices: [[tr("Ja, das ist meine"), true], [tr("Nein, ich fange neu an"), false]],
    mustAnswer: true,
  });
}

// A pupil who first said that it was not theirs has an empty place under their name. The work takes that place.
async function giveName(first) {
  const withWork = [];
  for (const pupil of knownPupils()) if ((await filesOf(pupil)).length) withWork.push(pupil.name);
  const isTaken = (name) => withWork.some((other) => isSameName(other, name));
  const name = await askName({ title: tr("Wem gehört die Arbeit ohne Namen?"), isTaken });
  if (!name) return null;
  pupilNamed(name)?.forget();
  return named(first, name);
}

export async function askWho() {
  const first = new Pupil(FIRST);
  const nameless = await timeOfNameless(first);
  const known = knownPupils().map((pupil) => [pupil.name, pupil]);
  if (nameless && known.length) known.push([tr("Arbeit ohne Namen ({time})", { time: nameless }), first]);
  const answer = await askName({
    title: tr("Wer arbeitet hier?"),
    texts: [tr("Deine Arbeit liegt nur in diesem Browser. Drücke darum am Ende jeder Stunde oben auf «Abgeben».")],
    known,
    mustAnswer: true,
  });
  if (answer === first && !first.name) return (await giveName(first)) ?? askWho();
  if (answer instanceof Pupil) return answer.name ? answer : askWho(); // another tab may have removed it meanwhile
  return pupilNamed(answer) ?? named(nameless && (await isOwnWork(nameless)) ? first : newPupil(), answer);
}
