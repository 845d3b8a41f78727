//! Points, which decide solo games.

use crate::attack::entry_or_last;
use crate::clear::{Clear, Spin};
use crate::movement::Action;

pub(crate) fn for_drop(action: Action, rows: u8) -> u64 {
    match action {
        Action::StepDown | Action::DropToFloor => u64::from(rows),
        Action::HardDrop => 2 * u64::from(rows),
        _ => 0,
    }
}

pub(crate) fn for_clear(clear: &Clear, level: u32) -> u64 {
    let lines = clear.lines() as usize;
    let back_to_back = clear.chain > 0;
    let by_lines: &[u32] = match clear.spin {
        Spin::None => &[0, 100, 300, 500, 800],
        Spin::Mini => &[100, 200, 400, 800, 1600],
        Spin::Full => &[400, 800, 1200, 1600],
    };
    let base = entry_or_last(by_lines, lines) * if back_to_back { 3 } else { 2 } / 2;
    let for_all_clear = match lines {
        _ if !clear.all_clear => 0,
        4 if back_to_back => 3200,
        _ => entry_or_last(&[0, 800, 1200, 1800, 2000], lines),
    };
    u64::from(base + for_all_clear + 50 * u32::from(clear.combo)) * u64::from(level)
}
