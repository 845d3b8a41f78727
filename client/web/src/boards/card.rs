//! All that the canvas shows of one board.

use linefeud_client_logic::private::{BoardCard, Tone, words};
use linefeud_core::Kind;
use linefeud_protocol::{Rows, Shape, Share};
use serde::Serialize;
use tsify::Tsify;

use crate::text::{Text, texts, tone_name};

#[derive(Clone, PartialEq, Serialize, Tsify)]
pub(super) struct Card {
    pub(super) player: u32,
    name: Text,
    frame: &'static str,
    /// The rows from the lowest, with a letter for each cell.
    #[tsify(type = "string[]")]
    rows: Rows,
    #[tsify(type = "{ kind: string, cells: number[][], ghost: number[][] } | undefined")]
    falling: Option<Shape>,
    is_out: bool,
    has_won: bool,
    is_hidden: bool,
    /// The lines on the meter, and those of them that are due.
    meter: (u32, u32),
    /// The rows of a clear as bits, and the percentage of its flash that is left.
    flash: Option<(u32, u32)>,
    fate: Option<Text>,
    /// Only a large board has these. They change with every tick, and a small board is drawn only when it must be.
    pub(super) sides: Option<Sides>,
}

#[derive(Clone, PartialEq, Serialize, Tsify)]
pub(super) struct Sides {
    #[tsify(type = "string | undefined")]
    hold: Option<Kind>,
    is_hold_used: bool,
    #[tsify(type = "string[]")]
    previews: Vec<Kind>,
    clear: Vec<Text>,
    figures: Vec<Text>,
    warnings: Vec<Text>,
    score: String,
    countdown: Option<u32>,
}

impl Card {
    pub(super) fn of(card: &BoardCard<'_>, is_large: bool) -> Self {
        let (view, is_shown) = (&card.view, !card.is_hidden);
        let mark = |is_marked, text| if is_marked { text } else { "" };
        let name = [mark(card.is_target, "► "), card.name, mark(card.is_attacker, " !")].concat();
        Self {
            player: view.player.0,
            name: Text::new(name, if card.is_out() { Tone::Quiet } else { card.name_tone() }),
            frame: tone_name(card.frame_tone()),
            rows: if is_shown { view.rows.clone() } else { Rows::default() },
            falling: view.falling.filter(|_| is_shown && !card.has_won),
            is_out: card.is_out(),
            has_won: card.has_won,
            is_hidden: card.is_hidden,
            meter: if card.is_live() { (card.incoming(), view.garbage_due) } else { (0, 0) },
            flash: card.flash().map(|(rows, left)| (rows as u32, left)),
            fate: if card.has_won {
                Some(Text::new("★ WINNER ★", Tone::Good))
            } else {
                card.fate().map(Text::from)
            },
            sides: is_large.then(|| Sides::of(card)),
        }
    }
}

impl Sides {
    fn of(card: &BoardCard<'_>) -> Self {
        let (view, (stats, played), is_shown) = (&card.view, card.figures(), !card.is_hidden);
        let wins = card.wins.map(|wins| format!("★ {wins}"));
        let share = (card.share != Share::FULL).then(|| format!("{}%", card.share.0));
        Self {
            hold: view.hold.filter(|_| is_shown),
            is_hold_used: view.hold_used,
            previews: if is_shown { view.previews.to_vec() } else { Vec::new() },
            clear: texts(card.clear_names()),
            figures: vec![
                Text::new(words::pieces_per_second(stats.pieces, played) + " pps", Tone::Strong),
                Text::new(words::attack_per_minute(&stats, played) + " apm", Tone::Strong),
                Text::new(words::minutes(played), Tone::Quiet),
            ],
            warnings: if is_shown { texts(card.warnings()) } else { Vec::new() },
            score: wins.into_iter().chain(share).collect::<Vec<_>>().join("  "),
            countdown: card.countdown,
        }
    }
}
