// Where the programs that the tests run are. `cargo test --no-run` builds ours.

import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";

const built = (name) => fileURLToPath(new URL(`../../target/debug/${name}`, import.meta.url));

export const BINARY = process.env.LINEFEUD_BINARY ?? built("linefeud");
export const DECODER = process.env.LINEFEUD_DECODER ?? built("examples/decode-packets");
export const BRACKET_PRINTER = built("examples/print-brackets");
export const installed = (name) => execFileSync("sh", ["-c", `command -v ${name}`], { encoding: "utf8" }).trim();
