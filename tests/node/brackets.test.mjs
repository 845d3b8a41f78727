// Holds our brackets against those of npm's brackets-manager, for every size from 2 to 64.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { BracketsManager } from "brackets-manager";
import { InMemoryDatabase } from "brackets-memory-db";
import { BRACKET_PRINTER } from "./programs.mjs";

const BYE = "bye";
const UNKNOWN = "unknown";
const SIZES = Array.from({ length: 63 }, (_, index) => index + 2);

const printed = execFileSync(BRACKET_PRINTER, { encoding: "utf8", maxBuffer: 2 ** 26 })
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

/** A bracket is a list of rounds, and a round a list of pairs. A side is a seed from 0, BYE or UNKNOWN. */
function rounds(matches, roundOf, sidesOf) {
  const byRound = new Map();
  for (const match of matches) byRound.set(roundOf(match), [...(byRound.get(roundOf(match)) ?? []), sidesOf(match)]);
  return [...byRound.values()];
}

function ours(format, players) {
  const { matches } = printed.find((each) => each.format === format && each.players === players);
  const side = (side) => (side === "bye" ? BYE : (side.competitor ?? UNKNOWN));
  return rounds(matches, (match) => `${match.section} ${match.round}`, (match) => match.sides.map(side));
}

async function theirs(type, players, settings) {
  const storage = new InMemoryDatabase();
  const size = type === "round_robin" ? players : 2 ** Math.ceil(Math.log2(players));
  const seeding = Array.from({ length: size }, (_, seed) => (seed < players ? `seed ${seed}` : null));
  await new BracketsManager(storage).create.stage({ tournamentId: 0, name: "cup", type, seeding, settings });
  const names = new Map((await storage.select("participant")).map(({ id, name }) => [id, name]));
  const side = (side) => (side === null ? BYE : side.id === null ? UNKNOWN : seeding.indexOf(names.get(side.id)));
  const sides = (match) => [match.opponent1, match.opponent2].map(side);
  return rounds(await storage.select("match"), (match) => match.round_id, sides);
}

const played = (bracket) => bracket.flat().filter((pair) => !pair.includes(BYE));
const unordered = (pairs) => pairs.map((pair) => pair.toSorted().join(" v ")).sort();

function assertSameKnockout(one, other, players) {
  assert.deepEqual(one[0], other[0], `the first round of ${players}, with its byes`);
  assert.equal(one.flat().length, other.flat().length, `the matches of ${players}, with the byes`);
  assert.equal(played(one).length, played(other).length, `the matches of ${players} that are played`);
}

test("a knockout has the same first round, byes and number of matches", async () => {
  for (const players of SIZES) {
    // Two players have no match for third place, and brackets-manager throws if it is asked for one.
    const settings = { seedOrdering: ["inner_outer"], consolationFinal: players > 2 };
    assertSameKnockout(ours("knockout", players), await theirs("single_elimination", players, settings), players);
  }
});

const DOUBLE = { seedOrdering: ["inner_outer"], grandFinal: "double" };

test("a double knockout of three or more has the same first round, byes and number of matches", async () => {
  for (const players of SIZES.slice(1)) {
    const bracket = ours("double_knockout", players);
    assertSameKnockout(bracket, await theirs("double_elimination", players, { ...DOUBLE }), players);
    assert.equal(played(bracket).length, 2 * players - 1);
  }
});

test("a double knockout of two differs, since with us nobody is out after one loss", async () => {
  assert.deepEqual(await theirs("double_elimination", 2, { ...DOUBLE }), [[[0, 1]]]);
  assert.deepEqual(ours("double_knockout", 2), [[[0, 1]], [[UNKNOWN, UNKNOWN]], [[UNKNOWN, UNKNOWN]]]);
});

const resting = (round, players) =>
  Array.from({ length: players }, (_, seed) => seed).filter((seed) => !played([round]).flat().includes(seed));

test("a round robin has the same pairings and number of rounds, and as many byes for each player", async () => {
  for (const players of SIZES) {
    const both = [ours("round_robin", players), await theirs("round_robin", players, { groupCount: 1 })];
    const [one, other] = both.map((bracket) => ({
      pairings: unordered(played(bracket)),
      matchesByRound: bracket.map((round) => played([round]).length),
      byes: bracket.flatMap((round) => resting(round, players)).sort(),
    }));
    assert.deepEqual(one, other, `${players} players`);
  }
});

test("a round robin's first round is the same, and then ours keeps the top two seeds for the last", async () => {
  for (const players of SIZES) {
    const [one, other] = [ours("round_robin", players), await theirs("round_robin", players, { groupCount: 1 })];
    assert.deepEqual(unordered(played([one[0]])), unordered(played([other[0]])), `${players} players`);
    const roundOfTopSeeds = (bracket) => bracket.findIndex((round) => unordered(round).includes("0 v 1"));
    assert.equal(roundOfTopSeeds(one), one.length - 1);
    // That match is the likeliest to decide it, and brackets-manager has it earlier in all but the smallest.
    if (players > 4) assert.ok(roundOfTopSeeds(other) < other.length - 1, `${players} players`);
  }
});
