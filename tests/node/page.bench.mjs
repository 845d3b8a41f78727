// The page's benchmarks. `node page.bench.mjs [--seconds N] [PART...]` runs the parts that are named, or else all.

import { parseArgs } from "node:util";
import { corrections } from "./bench/corrections.mjs";
import { crowd } from "./bench/crowd.mjs";
import { keys } from "./bench/keys.mjs";
import { outage } from "./bench/outage.mjs";
import { phone } from "./bench/phone.mjs";
import { download, visits } from "./bench/traffic.mjs";

/** Each takes the seconds to measure for, and has a default of its own. */
const PARTS = { keys, phone, corrections, visits, crowd, download, outage };

const { values, positionals } = parseArgs({ options: { seconds: { type: "string" } }, allowPositionals: true });
const seconds = values.seconds === undefined ? undefined : Number(values.seconds);
if (positionals.some((name) => !Object.hasOwn(PARTS, name)) || !(seconds === undefined || seconds > 0)) {
  console.error(`usage: page.bench.mjs [--seconds N] [${Object.keys(PARTS).join("|")}]...`);
  process.exit(2);
}
for (const name of positionals.length ? positionals : Object.keys(PARTS)) await PARTS[name](seconds);
