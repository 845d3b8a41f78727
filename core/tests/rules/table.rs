//! Sets up games from boards drawn as text.

use linefeud_core::*;
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;

pub(crate) fn kind(letter: char) -> Kind {
    Kind::ALL["IOTSZJL".find(letter).expect("a piece's letter")]
}

/// Highest row first, with `.` for an empty cell.
pub(crate) fn board(drawing: &str) -> Board {
    Board::from_rows(drawing.split_whitespace().rev().map(|row| {
        let cells = row.chars().map(|cell| match cell {
            '.' => Cell::Empty,
            '#' => Cell::Garbage,
            letter => Cell::Piece(kind(letter)),
        });
        cells.collect::<Vec<_>>().try_into().expect("ten cells")
    }))
}

pub(crate) fn bags(seed: u64) -> impl Iterator<Item = Kind> {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    std::iter::repeat(Kind::ALL).flat_map(move |mut bag| {
        bag.shuffle(&mut rng);
        bag
    })
}

/// A game, and the events that it has given.
pub(crate) struct Table {
    pub(crate) game: Game,
    pub(crate) events: Vec<Event>,
}

impl Table {
    pub(crate) fn new(drawing: &str, pieces: &str) -> Self {
        Self::with(Rules::MODERN, State { board: board(drawing), ..State::default() }, pieces)
    }

    pub(crate) fn with(rules: Rules, state: State, pieces: &str) -> Self {
        let mut table = Self { game: Game::restore(rules, state).unwrap(), events: Vec::new() };
        table.deal(pieces);
        table
    }

    pub(crate) fn deal(&mut self, pieces: &str) {
        let mut kinds = pieces.chars().map(kind);
        self.game.deal(|| kinds.next(), &mut |event| self.events.push(event));
    }

    pub(crate) fn play(&mut self, actions: &[Action]) -> &mut Self {
        for &action in actions {
            self.game.act(action, &mut |event| self.events.push(event));
        }
        self
    }

    pub(crate) fn wait(&mut self, ticks: u32) -> &mut Self {
        self.game.advance_to(self.game.tick() + ticks, &mut |event| self.events.push(event));
        self
    }

    pub(crate) fn piece(&self) -> Piece {
        self.game.piece().expect("a piece in play")
    }

    pub(crate) fn locks(&self) -> u32 {
        self.game.piece_number()
    }

    pub(crate) fn state(&self) -> &State {
        self.game.state()
    }

    pub(crate) fn clear(&self) -> Clear {
        self.state().last_clear.expect("a clear")
    }

    pub(crate) fn sent(&self) -> u32 {
        self.events.iter().map(|event| if let Event::Attacked(lines) = event { *lines } else { 0 }).sum()
    }

    #[track_caller]
    pub(crate) fn assert_board(&self, drawing: &str) {
        assert_eq!(self.state().board, board(drawing));
    }
}
