// Takes keys and handling from the file that TETR.IO exports.

import { storedKeys } from "../client.js";
import { import_ttc, max_ttc_bytes } from "../client/viewer.js";

/** Unlike `File.text`, a reader also takes UTF-16. @param {File} file @returns {Promise<string>} */
const textOf = (file) => new Promise((resolve, reject) => {
  const reader = new FileReader();
  reader.onload = () => resolve(String(reader.result));
  reader.onerror = () => reject(new Error("it is a folder, or a file that cannot be read"));
  reader.readAsText(file);
});

/** Throws an error that says what is wrong with the file. @param {File} file */
export async function readTtc(file) {
  if (file.size > max_ttc_bytes()) throw new Error(`it is larger than ${max_ttc_bytes() / 1024} KiB`);
  return import_ttc(await textOf(file), storedKeys());
}
