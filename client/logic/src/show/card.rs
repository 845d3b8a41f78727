//! Everything that is shown of one board.

use std::borrow::Cow;

use linefeud_core::{Cell, Ending, Game, Kind, Rules, Spin, Stats, Tick};
use linefeud_protocol::{BoardView, Feats, PlayerId, Presence, Shape, Share, Team};

use super::tone::{Phrase, Tone};
use super::words;

/// A stack this high, with its incoming garbage, is in danger.
const DANGER_HEIGHT: usize = 16;
/// How long the rows of a clear are marked.
const FLASH_TICKS: u32 = 12;
/// How long a clear's name stands out.
const FRESH_TICKS: u32 = 120;

#[derive(Clone)]
pub struct BoardCard<'a> {
    pub view: Cow<'a, BoardView>,
    pub feats: Feats,
    pub name: &'a str,
    pub tick: Tick,
    pub wins: Option<u32>,
    pub team: Option<Team>,
    pub share: Share,
    /// Whether this board is in the viewer's team.
    pub is_ally: bool,
    /// Whether the viewer aims at this board.
    pub is_target: bool,
    /// Whether this board aims at the viewer.
    pub is_attacker: bool,
    pub knocked_out_by: Option<&'a str>,
    pub presence: Presence,
    pub place: Option<u8>,
    pub has_won: bool,
    /// The figures and the time played as the round's outcome has them, so that board and table agree.
    pub final_figures: Option<(Stats, Tick)>,
    pub is_mine: bool,
    /// Whether the cells are hidden, as they are in a pause so that nobody can plan ahead.
    pub is_hidden: bool,
    /// The seconds until play starts.
    pub countdown: Option<u32>,
    /// The rules of a solo game, whose board also shows its score and goal.
    pub solo: Option<Rules>,
    pub has_motion: bool,
    /// The piece that was last dropped, as it was just before, and when that was.
    pub last_drop: Option<(Shape, Tick)>,
    /// The ticks since the round ended. `tick` stands still from then on, but effects have to finish.
    pub since_the_end: u32,
}

impl<'a> BoardCard<'a> {
    pub fn new(view: Cow<'a, BoardView>, name: &'a str, tick: Tick) -> Self {
        Self {
            view,
            feats: Feats::default(),
            name,
            tick,
            wins: None,
            team: None,
            share: Share::FULL,
            is_ally: false,
            is_target: false,
            is_attacker: false,
            knocked_out_by: None,
            presence: Presence::Here,
            place: None,
            has_won: false,
            final_figures: None,
            is_mine: false,
            is_hidden: false,
            countdown: None,
            solo: None,
            has_motion: false,
            last_drop: None,
            since_the_end: 0,
        }
    }

    pub fn of_game(player: PlayerId, game: &Game, name: &'a str) -> Self {
        Self {
            feats: Feats::of(game),
            ..Self::new(Cow::Owned(BoardView::of(player, game)), name, game.tick())
        }
    }

    /// How many ticks ago something happened.
    pub fn age_of(&self, tick: Tick) -> u32 {
        self.tick.since(tick).saturating_add(self.since_the_end)
    }

    pub fn is_out(&self) -> bool {
        !self.has_won && self.view.end.is_some_and(|end| end.how != Ending::ReachedGoal)
    }

    /// The board's figures, and the time for which it has been played.
    pub fn figures(&self) -> (Stats, Tick) {
        self.final_figures.unwrap_or((self.view.stats, self.view.end.map_or(self.tick, |end| end.tick)))
    }

    pub fn incoming(&self) -> u32 {
        self.view.garbage_due.saturating_add(self.view.garbage_waiting)
    }

    pub fn is_in_danger(&self) -> bool {
        self.view.end.is_none()
            && !self.has_won
            && self.view.rows.iter().len() + self.incoming() as usize >= DANGER_HEIGHT
    }

    pub fn garbage_rows(&self) -> usize {
        self.view.rows.iter().filter(|row| row.contains(&Cell::Garbage)).count()
    }

    /// Whether the board is being played, and can be seen.
    pub fn is_live(&self) -> bool {
        self.view.end.is_none() && !self.is_hidden && !self.has_won
    }

    /// The rows of a clear that has just happened, as bits, and the percentage of its flash that is left.
    pub fn flash(&self) -> Option<(u64, u32)> {
        let clear = self.view.last_clear.filter(|_| self.has_motion && self.is_live())?;
        let left = FLASH_TICKS.saturating_sub(self.tick.since(clear.tick));
        (left > 0).then(|| (clear.rows, 100 * left / FLASH_TICKS))
    }

    /// What the last clear was, a line at a time.
    pub fn clear_names(&self) -> Vec<Phrase> {
        let Some(clear) = self.view.last_clear else { return Vec::new() };
        let spin = match (clear.spin, self.feats.spun) {
            (Spin::None, _) => None,
            (Spin::Mini, Some(Kind::T)) => Some("T MINI".to_owned()),
            (_, Some(kind)) => Some(format!("{}-SPIN", char::from(b"IOTSZJL"[kind as usize]))),
            (_, None) => Some("SPIN".to_owned()),
        };
        let lines = ["SINGLE", "DOUBLE", "TRIPLE", "QUAD"].get(clear.lines().wrapping_sub(1) as usize);
        let parts = [
            (spin, Tone::Accent),
            (lines.map(|&name| name.to_owned()), Tone::Strong),
            ((self.feats.surge > 0).then(|| "SURGE!".to_owned()), Tone::Accent),
            (clear.all_clear.then(|| "PERFECT".to_owned()), Tone::Good),
            ((clear.chain > 0).then(|| format!("B2B x{}", clear.chain)), Tone::Warning),
            ((clear.combo > 0).then(|| format!("{} COMBO", clear.combo)), Tone::Good),
            ((clear.attack > 0).then(|| format!("+{}", clear.attack)), Tone::Bad),
        ];
        let is_fresh = self.tick.since(clear.tick) < FRESH_TICKS && !self.is_out();
        let phrase =
            |(text, tone): (Option<String>, _)| Some((text?, if is_fresh { tone } else { Tone::Quiet }));
        parts.into_iter().filter_map(phrase).collect()
    }

    /// The surge that the board has charged and what threatens it, or what has become of it, a line at a time.
    pub fn warnings(&self) -> Vec<Phrase> {
        let bad = |text: &str| (text.to_owned(), Tone::Bad);
        if self.has_won {
            Vec::new()
        } else if self.is_out() {
            let victor = self.knocked_out_by.into_iter().flat_map(|name| ["by", name]);
            ["OUT"].into_iter().chain(victor).map(bad).collect()
        } else {
            let tone = if self.view.garbage_due > 0 { Tone::Bad } else { Tone::Warning };
            let incoming =
                (self.incoming() > 0).then(|| [self.incoming().to_string(), "incoming".to_owned()]);
            let danger = self.is_in_danger().then(|| bad("DANGER"));
            let charge =
                (self.feats.charge > 0).then(|| (format!("SURGE {}", self.feats.charge), Tone::Accent));
            charge
                .into_iter()
                .chain(danger)
                .chain(incoming.into_iter().flatten().map(|text| (text, tone)))
                .collect()
        }
    }

    /// How the player has fared or what is wrong with their link, if there is anything to say.
    pub fn fate(&self) -> Option<Phrase> {
        Some(match (self.place, self.presence) {
            _ if self.has_won => ("wins".to_owned(), Tone::Good),
            (Some(place), _) => (words::ordinal(place), Tone::Bad),
            _ if self.is_out() => ("out".to_owned(), Tone::Bad),
            (_, Presence::Away) => ("away".to_owned(), Tone::Bad),
            (_, Presence::Lagging) => ("lag".to_owned(), Tone::Warning),
            (_, Presence::Here) => return None,
        })
    }

    pub fn name_tone(&self) -> Tone {
        self.team.map_or(if self.is_mine { Tone::Accent } else { Tone::Strong }, Tone::from)
    }

    pub fn frame_tone(&self) -> Tone {
        if self.has_won {
            Tone::Good
        } else if self.is_target {
            Tone::Warning
        } else if self.is_in_danger() && !self.is_hidden {
            Tone::Bad
        } else if self.feats.charge > 0 && self.is_live() {
            // A small board has no sides, so only its frame can show a charge.
            Tone::Accent
        } else {
            Tone::Frame
        }
    }
}
