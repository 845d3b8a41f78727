// What people do with the page's buttons, its prompt and the clipboard.

import { shows } from "./page.mjs";

/** The button with exactly this label, within the element with this id. */
export const buttonIn = (page, id, name) => page.locator(`#${id}`).getByRole("button", { name, exact: true });

/** Presses the button that opens a sheet, in the header or in the lobby. */
export const openSheet = (page, name) => buttonIn(page, "sheets", name).or(buttonIn(page, "orders", name)).click();
/** Presses the open sheet's button whose label has these words. */
export const choose = (page, words) => page.locator("#sheet").getByRole("button", { name: words }).click();

/** Opens the menu, and follows these buttons from sheet to sheet. */
export async function chooseInMenu(page, ...labels) {
  await openSheet(page, "Menu");
  for (const label of labels) await buttonIn(page, "sheet", label).click();
}

export async function givePassword(page, question, text) {
  await shows(page, "password", question);
  await page.keyboard.type(`${text}\n`);
}

/** What the clipboard holds, as pasted into the chat's field, which is left empty. */
export async function pasted(page) {
  await page.click("#draft");
  await page.keyboard.press("ControlOrMeta+v");
  const text = await page.inputValue("#draft");
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.press("Backspace");
  return text;
}
