//! Turns an engine's move, which is only a place, into the actions that reach it.

use linefeud_core::private::GameExt;
use linefeud_core::{Action, Descent, Event, Falling, Game, Piece, Reach, Spin, State};
use linefeud_protocol::MAX_ACTIONS;

use super::position::can_hold;

/// Finds the actions that lock `target`'s cells. It prefers a path that ends in `spin`.
pub(super) fn actions_to(game: &Game, target: Piece, spin: Spin) -> Option<Vec<Action>> {
    let starts = if can_hold(game) { &[None, Some(Action::Hold)][..] } else { &[None] };
    starts.iter().find_map(|&hold| {
        let mut game = game.clone();
        if let Some(hold) = hold {
            game.act(hold, &mut |_| ());
        }
        let piece = game.piece().filter(|piece| piece.kind == target.kind)?;
        let reach = Reach::explore_under(game.state().board.field(), piece, game.rules(), Descent::Steps);
        let mut ways: Vec<_> = reach.placements().filter(|way| covers(way.piece, target)).collect();
        ways.sort_by_key(|way| way.spin != spin);
        let paths = ways.iter().filter_map(|way| simulate(game.clone(), &reach.path(way), target));
        paths
            .map(|path| hold.into_iter().chain(path).collect::<Vec<_>>())
            .find(|all| all.len() <= MAX_ACTIONS)
    })
}

/// Returns the game as it was before its piece began to fall.
pub(super) fn at_entry(game: &Game) -> Option<Game> {
    let falling = game.entry(game.piece()?.kind).map(Falling::new);
    Game::restore(*game.rules(), State { falling, ..game.state().clone() }).ok()
}

/// Plays a path through, since the search knows nothing of the lock delay's limit on moves. Returns the path,
/// with the steps that end on the floor joined into one action.
fn simulate(mut game: Game, path: &[Action], target: Piece) -> Option<Vec<Action>> {
    let (mut actions, mut has_arrived) = (Vec::new(), false);
    for &action in path {
        game.act(action, &mut |event| {
            has_arrived |= matches!(event, Event::Locked(piece) if covers(piece, target));
        });
        if action == Action::StepDown && game.piece() == game.ghost() {
            while actions.pop_if(|last| *last == Action::StepDown).is_some() {}
            actions.push(Action::DropToFloor);
        } else {
            actions.push(action);
        }
    }
    has_arrived.then_some(actions)
}

/// Compares cells, since an I, O, S or Z covers the same ones in more than one facing.
fn covers(piece: Piece, target: Piece) -> bool {
    piece.cells().iter().all(|cell| target.cells().contains(cell))
}

#[cfg(test)]
mod tests {
    use linefeud_core::{Board, Cell, Facing, Kind, Rules, Streak};

    use super::*;

    /// The rows are drawn highest first.
    fn game(rules: Rules, rows: &[&str], pieces: &[Kind]) -> Game {
        let row = |text: &&str| {
            std::array::from_fn(|x| if text.as_bytes()[x] == b'#' { Cell::Garbage } else { Cell::Empty })
        };
        let board = Board::from_rows(rows.iter().rev().map(row));
        let mut game = Game::restore(rules, State { board, ..State::default() }).unwrap();
        let mut pieces = pieces.iter().copied();
        game.deal(|| pieces.next(), &mut |_| ());
        game
    }

    const SLOT: [&str; 3] = ["####......", "###...####", "####.#####"];
    const IN_SLOT: Piece = Piece { kind: Kind::T, facing: Facing::South, x: 3, y: 0 };

    #[test]
    fn a_spin_with_the_next_piece_holds_drops_and_turns() {
        let mut game = game(Rules::MODERN, &SLOT, &[Kind::O, Kind::T]);
        let actions = actions_to(&game, IN_SLOT, Spin::Full).unwrap();
        assert!(actions[0] == Action::Hold && actions.len() < 7, "{actions:?}");
        actions.into_iter().for_each(|action| assert!(game.act(action, &mut |_| ())));
        assert_eq!(game.state().stats.attack, 4);
    }

    #[test]
    fn a_piece_that_the_rules_keep_out_of_reach_is_not_played() {
        for rules in [Rules { hold: false, ..Rules::MODERN }, Rules { previews: 0, ..Rules::MODERN }] {
            assert_eq!(actions_to(&game(rules, &SLOT, &[Kind::O, Kind::T]), IN_SLOT, Spin::Full), None);
        }
    }

    #[test]
    fn a_spin_of_another_piece_is_played_where_the_rules_have_it() {
        let target = Piece { kind: Kind::S, facing: Facing::South, x: 3, y: 0 };
        for (rules, spin) in [(Rules::SURGE, Spin::Mini), (Rules::GUIDELINE, Spin::None)] {
            let mut game = game(rules, &["####..####", "###..#####"], &[Kind::S]);
            let actions = actions_to(&game, target, Spin::None).unwrap();
            actions.into_iter().for_each(|action| assert!(game.act(action, &mut |_| ())));
            assert_eq!(game.state().last_clear.map(|clear| (clear.lines(), clear.spin)), Some((2, spin)));
        }
    }

    #[test]
    fn a_piece_that_entered_by_the_clutch_is_judged_from_there() {
        let stack = game(Rules::SURGE, &["#########."; 24], &[]).state().clone();
        let state = State { streak: Streak { clears: 1, hard_clears: 0 }, ..stack };
        let mut game = Game::restore(Rules::SURGE, state).unwrap();
        game.deal(|| Some(Kind::O), &mut |_| ());
        assert!(game.piece().is_some() && at_entry(&game).unwrap().piece() == game.piece());
    }

    #[test]
    fn a_tuck_in_mid_air_is_found_and_a_sealed_cave_is_not() {
        let target = Piece { kind: Kind::O, facing: Facing::West, x: 0, y: 2 };
        let ledge = |rows| actions_to(&game(Rules::MODERN, rows, &[Kind::O]), target, Spin::None);
        assert!(ledge(&["##........", "..........", "..........", "##........", "##........"]).is_some());
        assert!(ledge(&["###.......", "..#.......", "..#.......", "##........", "##........"]).is_none());
    }
}
