//! The one table of a room's options. A row's default is that of its field in `OptionSet`. The released rows
//! name their ranges by the constants of `Options`, which are public and so cannot move here.

use linefeud_core::private::Ruleset;
use linefeud_core::{Rules, Tick};

use super::released::{Format, Options};
use super::row::{Field, OptionChoice, OptionRange, OptionRow};
use super::tournament::Seeding;
use crate::tournament::TournamentFormat;

macro_rules! flag {
    ($($field:ident).+) => {
        Field {
            get: |options| options.$($field).+.into(),
            set: |options, number| options.$($field).+ = number != 0,
            reset_dependents: |_| (),
        }
    };
}

/// The cast loses nothing, as a number is checked against its range before it is set.
macro_rules! number {
    ($($field:ident).+) => {
        Field {
            get: |options| options.$($field).+.into(),
            set: |options, number| options.$($field).+ = number as _,
            reset_dependents: |_| (),
        }
    };
}

macro_rules! numbers {
    ($range:expr, $step:literal, $show:ident) => {
        OptionRange::Number {
            least: *$range.start() as u32,
            most: *$range.end() as u32,
            step: $step,
            show: $show,
        }
    };
}

const OFF_OR_ON: OptionRange = OptionRange::Flag { off: "off", on: "on" };
const FORMATS: [(Format, Option<TournamentFormat>); 6] = [
    (Format::FreeForAll, None),
    (Format::Teams, None),
    (Format::WinnerStaysOn, None),
    (Format::FreeForAll, Some(TournamentFormat::Knockout)),
    (Format::FreeForAll, Some(TournamentFormat::DoubleKnockout)),
    (Format::FreeForAll, Some(TournamentFormat::RoundRobin)),
];
const SEEDINGS: [Seeding; 3] = [Seeding::Rating, Seeding::Chance, Seeding::LeadersOrder];

/// The keys of the rows that mean nothing outside a tournament.
pub(super) const FOR_TOURNAMENTS: [&str; 3] = ["final_first_to", "seeding", "ready_seconds"];

/// The keys of rows that say less than a later row does, each with that row's. Screens show only one of them.
pub(super) const SUPERSEDED: [(&str, &str); 1] = [("classic", "rules")];

/// Every option, in the order in which screens and the manual list them.
pub static OPTIONS: &[OptionRow] = &[
    OptionRow {
        key: "format",
        label: "Format",
        explanation: "Where the winner stays on, the rest queue. Knockouts and round robins are tournaments.",
        range: OptionRange::Choice(&[
            OptionChoice { key: "free_for_all", label: "free for all", since: 0 },
            OptionChoice { key: "teams", label: "teams", since: 0 },
            OptionChoice { key: "winner_stays_on", label: "winner stays on", since: 0 },
            OptionChoice { key: "knockout", label: "knockout", since: 3 },
            OptionChoice { key: "double_knockout", label: "double knockout", since: 3 },
            OptionChoice { key: "round_robin", label: "round robin", since: 3 },
        ]),
        since: 0,
        field: Field {
            get: |options| match options.tournament.format {
                Some(format) => 3 + format as u32,
                None => options.released.format as u32,
            },
            set: |options, index| {
                (options.released.format, options.tournament.format) = FORMATS[index as usize]
            },
            reset_dependents: |_| (),
        },
    },
    OptionRow {
        key: "first_to",
        label: "First to",
        explanation: "Within a set, rounds follow without readying.",
        range: numbers!(Options::FIRST_TO, 1, plain),
        since: 0,
        field: number!(released.first_to),
    },
    OptionRow {
        key: "final_first_to",
        label: "Final first to",
        explanation: "A knockout's final can be longer than its other matches.",
        range: numbers!(0..=*Options::FIRST_TO.end(), 1, wins_in_a_final),
        since: 3,
        field: number!(tournament.final_first_to),
    },
    OptionRow {
        key: "seeding",
        label: "Seeds",
        explanation: "Top seeds get the byes. The leader changes the order under Players.",
        range: OptionRange::Choice(&[
            OptionChoice { key: "rating", label: "by rating", since: 3 },
            OptionChoice { key: "chance", label: "by chance", since: 3 },
            OptionChoice { key: "leaders_order", label: "in the leader's order", since: 3 },
        ]),
        since: 3,
        field: Field {
            get: |options| options.tournament.seeding as u32,
            set: |options, index| options.tournament.seeding = SEEDINGS[index as usize],
            reset_dependents: |_| (),
        },
    },
    OptionRow {
        key: "ready_seconds",
        label: "Time to get ready",
        explanation: "Whoever is not ready for a match by then loses it by walk-over.",
        range: numbers!(15..=600, 15, seconds),
        since: 3,
        field: number!(tournament.ready_seconds),
    },
    OptionRow {
        key: "seats",
        label: "Seats",
        explanation: "Others watch until one is free.",
        range: numbers!(Options::SEATS, 1, plain),
        since: 0,
        field: number!(released.seats),
    },
    OptionRow {
        key: "automatic_handicaps",
        label: "Handicaps",
        explanation: "Automatic: after each round, losers' attacks count for more.",
        range: OptionRange::Flag { off: "set under Players", on: "automatic" },
        since: 0,
        field: flag!(released.automatic_handicaps),
    },
    OptionRow {
        key: "classic",
        label: "Rules",
        explanation: "Classic has random pieces, and no spins or combos.",
        range: OptionRange::Flag { off: "modern", on: "classic" },
        since: 0,
        field: Field {
            get: |options| options.released.is_classic.into(),
            set: |options, number| {
                *options = options.with_released(Options { is_classic: number != 0, ..options.released });
            },
            reset_dependents: |options| options.released.previews = options.released.ruleset().previews,
        },
    },
    OptionRow {
        key: "rules",
        label: "Rules",
        explanation: "In surge any piece spins, and runs charge up. Guideline adds combos. Classic has neither.",
        range: OptionRange::Choice(&[
            ruleset(Ruleset::Modern, 2),
            ruleset(Ruleset::Surge, 2),
            ruleset(Ruleset::Guideline, 2),
            ruleset(Ruleset::Classic, 2),
        ]),
        since: 2,
        field: Field {
            get: |options| options.ruleset() as u32,
            set: |options, index| options.set_ruleset(Ruleset::ALL[index as usize]),
            reset_dependents: |options| {
                let Rules { previews, garbage_delay, .. } = options.ruleset().rules();
                options.released = Options { previews, garbage_delay, ..options.released };
            },
        },
    },
    OptionRow {
        key: "plain_srs",
        label: "Plain SRS",
        explanation: "The standard kicks, without 180s. Guideline always has them.",
        range: OFF_OR_ON,
        since: 0,
        field: flag!(released.plain_srs),
    },
    OptionRow {
        key: "previews",
        label: "Previews",
        explanation: "The pieces shown ahead.",
        range: numbers!(Options::PREVIEWS, 1, plain),
        since: 0,
        field: number!(released.previews),
    },
    OptionRow {
        key: "hold",
        label: "Hold",
        explanation: "Keeping a piece for later.",
        range: OFF_OR_ON,
        since: 0,
        field: flag!(released.hold),
    },
    OptionRow {
        key: "gravity",
        label: "Gravity",
        explanation: "A steady level, from a row a second at 1 to instant at 19.",
        range: numbers!(Options::GRAVITY, 1, gravity_level),
        since: 0,
        field: number!(released.gravity),
    },
    OptionRow {
        key: "garbage_delay_ticks",
        label: "Garbage delay",
        explanation: "The time to cancel an attack before it can rise.",
        range: numbers!(Options::GARBAGE_DELAY, 10, ticks_in_seconds),
        since: 0,
        field: number!(released.garbage_delay),
    },
    OptionRow {
        key: "garbage_cap",
        label: "Garbage cap",
        explanation: "The most rows that rise at once.",
        range: numbers!(Options::GARBAGE_CAP, 1, plain),
        since: 0,
        field: number!(released.garbage_cap),
    },
    OptionRow {
        key: "multiplier_percent",
        label: "Multiplier",
        explanation: "Scales every attack, after cancelling.",
        range: numbers!(Options::MULTIPLIER, 25, percent),
        since: 0,
        field: number!(released.multiplier_percent),
    },
    OptionRow {
        key: "messiness_percent",
        label: "Messiness",
        explanation: "The chance that the hole moves from one row to the next.",
        range: numbers!(Options::MESSINESS, 10, percent),
        since: 0,
        field: number!(released.messiness_percent),
    },
    OptionRow {
        key: "bench_idlers",
        label: "Bench idlers",
        explanation: "Whoever keeps the others waiting for a minute watches.",
        range: OFF_OR_ON,
        since: 0,
        field: flag!(released.benches_idlers),
    },
    OptionRow {
        key: "unlisted",
        label: "Listed",
        explanation: "Whether the server's list shows this room.",
        range: OptionRange::Flag { off: "yes", on: "no" },
        since: 0,
        field: flag!(released.unlisted),
    },
    OptionRow {
        key: "allow_spectators",
        label: "Spectators",
        explanation: "Without them, whoever has no seat is sent away.",
        range: OFF_OR_ON,
        since: 0,
        field: flag!(released.allows_spectators),
    },
    OptionRow {
        key: "spectator_delay_seconds",
        label: "Spectator delay",
        explanation: "So that nobody who watches can coach a player.",
        range: numbers!(Options::SPECTATOR_DELAY, 5, seconds),
        since: 0,
        field: number!(released.spectator_delay),
    },
    OptionRow {
        key: "hold_chat",
        label: "Spectator chat",
        explanation: "Held: living players get it once they are out, or the round is over.",
        range: OptionRange::Flag { off: "open", on: "held" },
        since: 0,
        field: flag!(released.holds_chat),
    },
];

const fn ruleset(ruleset: Ruleset, since: u16) -> OptionChoice {
    OptionChoice { key: ruleset.name(), label: ruleset.name(), since }
}

fn plain(number: u32) -> String {
    number.to_string()
}

fn wins_in_a_final(wins: u32) -> String {
    if wins == 0 { "the same".to_owned() } else { plain(wins) }
}

fn percent(number: u32) -> String {
    format!("{number}%")
}

fn seconds(number: u32) -> String {
    format!("{number} s")
}

fn ticks_in_seconds(ticks: u32) -> String {
    let hundredths = (100 * ticks + Tick::PER_SECOND / 2) / Tick::PER_SECOND;
    format!("{}.{:02} s", hundredths / 100, hundredths % 100)
}

fn gravity_level(level: u32) -> String {
    if level == 0 { "growing".to_owned() } else { format!("level {level}") }
}
