// Reads screenshots, for what only the pixels can tell.

import jsQR from "jsqr";
import { screenshot } from "./page.mjs";

/** The red, green, blue and alpha of each pixel in this box. A transparent page is seen over white. */
export async function pixels(page, clip) {
  const png = await screenshot(page, { clip });
  const { data, width, height } = await page.evaluate(async (base64) => {
    const picture = await createImageBitmap(new Blob([Uint8Array.fromBase64(base64)]));
    const { width, height } = picture;
    const pen = new OffscreenCanvas(width, height).getContext("2d");
    pen.drawImage(picture, 0, 0);
    return { data: new Uint8Array(pen.getImageData(0, 0, width, height).data).toBase64(), width, height };
  }, png.toString("base64"));
  return { data: new Uint8ClampedArray(Buffer.from(data, "base64")), width, height };
}

/** What a scanner reads in a picture of the QR code within an element. */
export async function scanned(page, id) {
  const code = page.locator(`#${id}`).getByRole("img", { name: "QR code" }).locator("svg");
  await code.scrollIntoViewIfNeeded();
  const { data, width, height } = await pixels(page, await code.boundingBox());
  return jsQR(data, width, height, { inversionAttempts: "dontInvert" })?.data;
}

/** The contrast, as WCAG has it, of the lightest pixel in this box with the median one, which is the ground behind light text. */
export async function contrastOfLightText(page, clip) {
  const { data } = await pixels(page, clip);
  const linear = (value) => (value <= 10 ? value / 255 / 12.92 : ((value / 255 + 0.055) / 1.055) ** 2.4);
  const luminance = (index) => 0.2126 * linear(data[index]) + 0.7152 * linear(data[index + 1]) + 0.0722 * linear(data[index + 2]);
  const sorted = Float64Array.from({ length: data.length / 4 }, (_, pixel) => luminance(4 * pixel)).sort();
  return (sorted.at(-1) + 0.05) / (sorted[sorted.length >> 1] + 0.05);
}
