//! A room's options: all can read them, and the leader changes them.

use std::ops::RangeInclusive;

use linefeud_client_logic::Client;
use linefeud_client_logic::private::{ClientExt, Key};
use linefeud_protocol::{Format, Options, Order};
use ratatui::text::Line;

use super::menu::Entry;
use crate::draw::{Canvas, Tone, words};
use crate::screens::widgets::{cycled, move_cursor, pressed, sideways};
use crate::terminal::Input;

struct Row {
    label: &'static str,
    about: &'static str,
    show: fn(&Options) -> String,
    /// By -1 or 1.
    change: fn(&mut Options, i8),
}

fn step<T: Copy + Into<i32> + TryFrom<i32>>(value: &mut T, range: RangeInclusive<T>, by: i8) {
    let stepped = ((*value).into() + i32::from(by)).clamp((*range.start()).into(), (*range.end()).into());
    *value = stepped.try_into().unwrap_or(*value);
}

fn pick(is_first: bool, first: &str, second: &str) -> String {
    if is_first { first } else { second }.to_owned()
}

const FORMATS: [Format; 3] = [Format::FreeForAll, Format::Teams, Format::WinnerStaysOn];

const ROWS: [Row; 18] = [
    Row {
        label: "Format",
        about: "Where the winner stays on, two play and the rest queue.",
        show: |it| ["free for all", "teams", "winner stays on"][it.format as usize].to_owned(),
        change: |it, by| it.format = cycled(&FORMATS, Some(it.format), by),
    },
    Row {
        label: "First to",
        about: "Within a set, rounds follow without readying.",
        show: |it| it.first_to.to_string(),
        change: |it, by| step(&mut it.first_to, Options::FIRST_TO, by),
    },
    Row {
        label: "Seats",
        about: "Others watch until one is free.",
        show: |it| it.seats.to_string(),
        change: |it, by| step(&mut it.seats, Options::SEATS, by),
    },
    Row {
        label: "Handicaps",
        about: "Automatic: after each round, losers' attacks count for more.",
        show: |it| pick(it.automatic_handicaps, "automatic", "set under Players"),
        change: |it, _| it.automatic_handicaps ^= true,
    },
    Row {
        label: "Rules",
        about: "Classic has random pieces, and no spins or combos.",
        show: |it| pick(it.is_classic, "classic", "modern"),
        change: |it, _| {
            it.is_classic ^= true;
            it.previews = it.ruleset().previews;
        },
    },
    Row {
        label: "Plain SRS",
        about: "The standard kicks, without half turns.",
        show: |it| pick(it.plain_srs, "on", "off"),
        change: |it, _| it.plain_srs ^= true,
    },
    Row {
        label: "Previews",
        about: "The pieces shown ahead.",
        show: |it| it.previews.to_string(),
        change: |it, by| step(&mut it.previews, Options::PREVIEWS, by),
    },
    Row {
        label: "Hold",
        about: "Keeping a piece for later.",
        show: |it| pick(it.hold, "on", "off"),
        change: |it, _| it.hold ^= true,
    },
    Row {
        label: "Gravity",
        about: "A steady level, from a row a second at 1 to instant at 19.",
        show: |it| pick(it.gravity == 0, "growing", &format!("level {}", it.gravity)),
        change: |it, by| step(&mut it.gravity, Options::GRAVITY, by),
    },
    Row {
        label: "Garbage delay",
        about: "The time to cancel an attack before it can rise.",
        show: |it| format!("{:.2} s", f64::from(it.garbage_delay) / 60.0),
        change: |it, by| step(&mut it.garbage_delay, Options::GARBAGE_DELAY, 10 * by),
    },
    Row {
        label: "Garbage cap",
        about: "The most rows that rise at once.",
        show: |it| it.garbage_cap.to_string(),
        change: |it, by| step(&mut it.garbage_cap, Options::GARBAGE_CAP, by),
    },
    Row {
        label: "Multiplier",
        about: "Scales every attack, after cancelling.",
        show: |it| format!("{}%", it.multiplier_percent),
        change: |it, by| step(&mut it.multiplier_percent, Options::MULTIPLIER, 25 * by),
    },
    Row {
        label: "Messiness",
        about: "The chance that the hole moves from one row to the next.",
        show: |it| format!("{}%", it.messiness_percent),
        change: |it, by| step(&mut it.messiness_percent, Options::MESSINESS, 10 * by),
    },
    Row {
        label: "Bench idlers",
        about: "Whoever keeps the others waiting for a minute watches.",
        show: |it| pick(it.benches_idlers, "on", "off"),
        change: |it, _| it.benches_idlers ^= true,
    },
    Row {
        label: "Listed",
        about: "Whether the server's list shows this room.",
        show: |it| pick(it.unlisted, "no", "yes"),
        change: |it, _| it.unlisted ^= true,
    },
    Row {
        label: "Spectators",
        about: "Without them, whoever has no seat is sent away.",
        show: |it| pick(it.allows_spectators, "on", "off"),
        change: |it, _| it.allows_spectators ^= true,
    },
    Row {
        label: "Watching delay",
        about: "So that nobody who watches can coach a player.",
        show: |it| format!("{} s", it.spectator_delay),
        change: |it, by| step(&mut it.spectator_delay, Options::SPECTATOR_DELAY, 5 * by),
    },
    Row {
        label: "Watchers' chat",
        about: "Held: living players get it once they are out, or the round is over.",
        show: |it| pick(it.holds_chat, "held", "open"),
        change: |it, _| it.holds_chat ^= true,
    },
];

/// The rules and the format, and whatever else is not as usual.
pub(super) fn summary(options: &Options) -> String {
    let usual = Options {
        is_classic: options.is_classic,
        format: options.format,
        seats: options.seats,
        previews: options.ruleset().previews,
        ..Options::default()
    };
    let unusual = ROWS.iter().filter(|row| (row.show)(options) != (row.show)(&usual));
    let unusual = unusual.map(|row| format!("{} {}", row.label, (row.show)(options)).to_lowercase());
    [pick(options.is_classic, "classic", "modern"), (ROWS[0].show)(options)]
        .into_iter()
        .chain(unusual)
        .collect::<Vec<_>>()
        .join(", ")
}

#[derive(Default)]
pub(super) struct OptionsPanel {
    /// The leader's changes, which go out together so that ready marks are cleared once.
    draft: Option<Options>,
    cursor: usize,
}

impl OptionsPanel {
    pub(super) fn handle(&mut self, input: &Input, client: &Client) -> Option<Entry> {
        match pressed(input)? {
            Key::Esc => return Some(Entry::Back),
            Key::Enter => {
                return Some(self.draft.map_or(Entry::Back, |draft| Entry::Order(Order::SetOptions(draft))));
            }
            key if sideways(key) != 0 && client.is_leader() => {
                (ROWS[self.cursor].change)(self.draft.get_or_insert(client.roster().options), sideways(key));
            }
            key => move_cursor(&mut self.cursor, ROWS.len(), key),
        }
        None
    }

    pub(super) fn draw(&self, canvas: &mut Canvas<'_>, client: &Client) {
        let (now, draft) = (client.roster().options, self.draft.unwrap_or(client.roster().options));
        let line = |(index, row): (usize, &Row)| {
            let tone = if (row.show)(&draft) == (row.show)(&now) { Tone::Strong } else { Tone::Warning };
            Line::from(vec![
                canvas.item(&words::column(row.label, 14), index == self.cursor),
                canvas.span(format!(" {:<32}", (row.show)(&draft)), tone),
            ])
        };
        let mut lines: Vec<_> = ROWS.iter().enumerate().map(line).chain([Line::default()]).collect();
        lines.extend(canvas.wrapped(ROWS[self.cursor].about, Tone::Quiet, 50));
        lines.resize(ROWS.len() + 3, Line::default());
        canvas.dialog("Options", lines);
        let hint = if client.is_leader() {
            "Left, Right change · Enter applies"
        } else {
            "Only the leader can change these"
        };
        canvas.status(canvas.line(hint, Tone::Quiet), "Esc goes back");
    }
}
