// When the page is put together, `pupil_page.py` translates the text in each call of these functions.

export const tr = (text, fields = {}) => text.replace(/\{(\w+)\}/g, (_, field) => fields[field]);
export const tr_as = (context, text) => text;
export const inEveryLanguage = (...names) => names; // of a name that pupils type; a lesson may be of another edition

export const LOCALE = tr_as("locale of a browser", "de-CH");
export const [LANGUAGE] = LOCALE.split("-");
