// Adds a style sheet that a first visit does without.

import { make } from "../dom.js";

/** Returns once it applies, or has failed to load. @param {URL} link */
export const addStyles = (link) => new Promise((done) => document.head.append(make("link", { rel: "stylesheet", href: link.href, onload: done, onerror: done })));
