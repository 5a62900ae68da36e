/** The language that the page speaks. */

import { recall } from "./storage.js";

/** @type {Record<string, {name: string, dir: string}>} */
export const LANGUAGES = {
  en: { name: "English", dir: "ltr" },
  he: { name: "עברית", dir: "rtl" },
};

// Some Android phones still report Hebrew by its old code.
const preferred = [recall("language"), ...navigator.languages].map((tag) =>
  tag?.split("-")[0]?.replace("iw", "he"),
);
export const language = preferred.find((code) => code && code in LANGUAGES) ?? "en";
