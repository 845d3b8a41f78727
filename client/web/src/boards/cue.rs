//! What the page makes a sound or an effect for.

use linefeud_client_logic::private::Cue;
use linefeud_core::Spin;
use linefeud_protocol::Shape;
use linefeud_protocol::private::BIG_ATTACK;
use serde::Serialize;
use tsify::Tsify;

#[derive(Serialize, Tsify)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(super) enum BoardCue {
    Move,
    Rotate,
    Hold,
    Lock {
        /// The piece, where it was and where it landed.
        #[tsify(type = "{ kind: string, cells: number[][], ghost: number[][] } | undefined")]
        drop: Option<Shape>,
    },
    Clear {
        /// The cleared rows, as bits.
        rows: u32,
        lines: u32,
        combo: u16,
        is_spin: bool,
        attack: u32,
        is_big: bool,
    },
    Incoming {
        lines: u32,
    },
    Rise {
        lines: u32,
    },
    Danger,
    Countdown,
    Start,
    KnockOut,
    Win,
}

impl From<Cue> for BoardCue {
    fn from(cue: Cue) -> Self {
        match cue {
            Cue::Move => Self::Move,
            Cue::Rotate => Self::Rotate,
            Cue::Hold => Self::Hold,
            Cue::Lock(drop) => Self::Lock { drop },
            Cue::Clear(clear) => Self::Clear {
                rows: clear.rows as u32,
                lines: clear.lines(),
                combo: clear.combo,
                is_spin: clear.spin != Spin::None,
                attack: clear.attack,
                is_big: clear.attack >= BIG_ATTACK,
            },
            Cue::Incoming(lines) => Self::Incoming { lines },
            Cue::Rise(lines) => Self::Rise { lines },
            Cue::Danger => Self::Danger,
            Cue::Countdown => Self::Countdown,
            Cue::Start => Self::Start,
            Cue::KnockOut => Self::KnockOut,
            Cue::Win => Self::Win,
        }
    }
}
