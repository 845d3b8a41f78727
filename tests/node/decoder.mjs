// Reads binary packets with the protocol's own code, which is in decode_packets.rs.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { DECODER } from "./programs.mjs";

export class Decoder {
  #child;
  #started;
  #answers;

  /** The packet's messages, as the JSON protocol has them. `kind` is "hello", "client" or "server". */
  async read(kind, packet) {
    await (this.#started ??= this.#start());
    this.#child.stdin.write(`${kind} ${packet.toString("hex")}\n`);
    const { value, done } = await this.#answers.next();
    const answer = done ? "the decoder has ended" : JSON.parse(value);
    if (typeof answer === "string") throw new Error(`cannot read a ${kind} packet: ${answer}`);
    return answer;
  }

  #start() {
    this.#child = spawn(DECODER, { stdio: ["pipe", "pipe", "inherit"] });
    this.#answers = createInterface(this.#child.stdout)[Symbol.asyncIterator]();
    return once(this.#child, "spawn");
  }

  end() {
    this.#child?.stdin.end();
  }
}
