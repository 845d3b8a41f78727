//! What each [`Scoring`] stands for. `Rules` is released and cannot gain fields, so these values hang on its
//! one field that tells the rulesets apart. Nothing else in the core asks which scoring it has.

use crate::attack::AttackTable;
use crate::rules::Scoring;

pub(crate) struct Terms {
    pub(crate) attack: AttackTable,
    /// Whether spins, combos, back-to-back and all clears are noticed at all.
    pub(crate) counts_feats: bool,
    /// Whether any piece that has turned into a place which it cannot leave is a mini.
    pub(crate) all_spins: bool,
    pub(crate) all_clear_is_hard: bool,
    /// For this many pieces, the attacks of a player who is behind cancel twice as many lines.
    pub(crate) opening_pieces: u32,
    /// Whether, after a clear, a piece whose entry is blocked enters at the first height that fits.
    pub(crate) clutch: bool,
}

impl Terms {
    const MODERN: Self = Self {
        attack: AttackTable::MODERN,
        counts_feats: true,
        all_spins: false,
        all_clear_is_hard: false,
        opening_pieces: 0,
        clutch: false,
    };

    const CLASSIC: Self = Self { attack: AttackTable::CLASSIC, counts_feats: false, ..Self::MODERN };

    const SURGE: Self = Self {
        attack: AttackTable::SURGE,
        counts_feats: true,
        all_spins: true,
        all_clear_is_hard: true,
        opening_pieces: 14,
        clutch: true,
    };

    const GUIDELINE: Self = Self { attack: AttackTable::GUIDELINE, ..Self::MODERN };
}

impl Scoring {
    pub(crate) const fn terms(self) -> &'static Terms {
        match self {
            Self::Modern => &Terms::MODERN,
            Self::Classic => &Terms::CLASSIC,
            Self::Surge => &Terms::SURGE,
            Self::Guideline => &Terms::GUIDELINE,
        }
    }
}
