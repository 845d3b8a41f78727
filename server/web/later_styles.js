// Adds a style sheet that a first visit does without.

import { make } from "./dom.js";

/** Returns once it applies, or has failed to load. @param {string} path Within the page's folder. */
export const addStyles = (path) => new Promise((done) => document.head.append(make("link", { rel: "stylesheet", href: new URL(path, import.meta.url).href, onload: done, onerror: done })));
