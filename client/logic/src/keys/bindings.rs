//! Which keys do what.

use linefeud_core::Action;

use super::key::{Key, Keystroke};

pub const MAX_KEYS_PER_CONTROL: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    Left,
    Right,
    SoftDrop,
    HardDrop,
    TurnClockwise,
    TurnAnticlockwise,
    TurnHalf,
    Hold,
    LeftWall,
    RightWall,
    DropToFloor,
    Pause,
    Ready,
    Restart,
    Help,
    Chat,
    AimRandom,
    AimEven,
    AimAttackers,
    AimWeakest,
    AimNext,
    SaveReplay,
    Undo,
    Redo,
    Garbage,
}

struct Row {
    control: Control,
    /// The control's key in the settings file.
    name: &'static str,
    /// The control's name on a screen.
    label: &'static str,
    /// The keys that each preset binds, with spaces between them.
    keys: [&'static str; 3],
}

const fn row(control: Control, name: &'static str, label: &'static str, keys: [&'static str; 3]) -> Row {
    Row { control, name, label, keys }
}

/// The rows are in the order of [`Control`]. Y rotates as Z does, since German keyboards swap them.
const ROWS: [Row; 25] = [
    row(Control::Left, "left", "Move left", ["left", "a", "h"]),
    row(Control::Right, "right", "Move right", ["right", "d", "l"]),
    row(Control::SoftDrop, "soft_drop", "Soft drop", ["down", "s", "j"]),
    row(Control::HardDrop, "hard_drop", "Hard drop", ["space", "space w", "space"]),
    row(Control::TurnClockwise, "turn_clockwise", "Rotate right", ["up x", "right k", "k x"]),
    row(Control::TurnAnticlockwise, "turn_anticlockwise", "Rotate left", ["z y", "left j", "z y"]),
    row(Control::TurnHalf, "turn_half", "Rotate 180", ["a", "up l", "a"]),
    row(Control::Hold, "hold", "Hold", ["c", "down c", "c"]),
    row(Control::LeftWall, "left_wall", "To left wall", ["s home", "q", "b"]),
    row(Control::RightWall, "right_wall", "To right wall", ["f end", "e", "e"]),
    row(Control::DropToFloor, "drop_to_floor", "To the floor", ["d pagedown", "x", "g"]),
    row(Control::Pause, "pause", "Pause", ["p"; 3]),
    row(Control::Ready, "ready", "Ready", ["enter"; 3]),
    row(Control::Restart, "restart", "Start over", ["r"; 3]),
    row(Control::Help, "help", "Help", ["? f1"; 3]),
    row(Control::Chat, "chat", "Chat", ["t"; 3]),
    row(Control::AimRandom, "aim_random", "Aim: random", ["1"; 3]),
    row(Control::AimEven, "aim_even", "Aim: even", ["2"; 3]),
    row(Control::AimAttackers, "aim_attackers", "Aim: payback", ["3"; 3]),
    row(Control::AimWeakest, "aim_weakest", "Aim: weakest", ["4"; 3]),
    row(Control::AimNext, "aim_next", "Aim: choose", ["5 tab"; 3]),
    row(Control::SaveReplay, "save_replay", "Save replay", ["v"; 3]),
    row(Control::Undo, "undo", "Undo", ["u backspace"; 3]),
    row(Control::Redo, "redo", "Redo", ["o"; 3]),
    row(Control::Garbage, "garbage", "Garbage", ["n"; 3]),
];

impl Control {
    pub const ALL: [Self; ROWS.len()] = {
        let mut all = [Self::Left; ROWS.len()];
        let mut index = 0;
        while index < ROWS.len() {
            assert!(ROWS[index].control as usize == index);
            all[index] = ROWS[index].control;
            index += 1;
        }
        all
    };

    pub fn moves_the_piece(self) -> bool {
        self.action().is_some()
    }

    pub fn is_for_practice(self) -> bool {
        matches!(self, Self::Undo | Self::Redo | Self::Garbage)
    }

    /// What one press does to the piece.
    pub(super) fn action(self) -> Option<Action> {
        Some(match self {
            Self::Left => Action::Left,
            Self::Right => Action::Right,
            Self::SoftDrop => Action::StepDown,
            Self::HardDrop => Action::HardDrop,
            Self::TurnClockwise => Action::TurnClockwise,
            Self::TurnAnticlockwise => Action::TurnAnticlockwise,
            Self::TurnHalf => Action::TurnHalf,
            Self::Hold => Action::Hold,
            Self::LeftWall => Action::LeftWall,
            Self::RightWall => Action::RightWall,
            Self::DropToFloor => Action::DropToFloor,
            _ => return None,
        })
    }

    pub fn name(self) -> &'static str {
        ROWS[self as usize].name
    }

    pub fn label(self) -> &'static str {
        ROWS[self as usize].label
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Preset {
    Default,
    Wasd,
    Vim,
}

impl Preset {
    pub const ALL: [Self; 3] = [Self::Default, Self::Wasd, Self::Vim];

    pub fn label(self) -> &'static str {
        ["default", "WASD", "vim"][self as usize]
    }

    pub fn bindings(self) -> Bindings {
        Bindings(ROWS.map(|row| row.keys[self as usize].split(' ').flat_map(str::parse).collect()))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Bindings([Vec<Key>; ROWS.len()]);

impl Default for Bindings {
    fn default() -> Self {
        Preset::Default.bindings()
    }
}

impl Bindings {
    pub fn of(&self, control: Control) -> &[Key] {
        &self.0[control as usize]
    }

    pub fn set(&mut self, control: Control, keys: Vec<Key>) {
        self.0[control as usize] = keys;
    }

    /// The control that a keystroke stands for. A key that is bound twice stands for its first control.
    pub fn control(&self, stroke: Keystroke) -> Option<Control> {
        stroke.meanings().find_map(|key| self.controls(key).next())
    }

    pub fn controls(&self, key: Key) -> impl Iterator<Item = Control> {
        Control::ALL.into_iter().filter(move |&control| self.of(control).contains(&key))
    }

    /// A key that this control shares with another, and that other control.
    pub fn clash(&self, control: Control) -> Option<(Key, Control)> {
        self.of(control)
            .iter()
            .find_map(|&key| Some((key, self.controls(key).find(|&other| other != control)?)))
    }

    /// The label of the control's first key, for a hint on a screen.
    pub fn hint(&self, control: Control) -> String {
        self.of(control).first().map_or_else(|| "(no key)".to_owned(), |key| key.label())
    }

    pub fn labels(&self, control: Control) -> String {
        self.of(control).iter().map(|key| key.label()).collect::<Vec<_>>().join(" ")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_preset_binds_every_control_without_a_clash() {
        for preset in Preset::ALL {
            let bindings = preset.bindings();
            for row in ROWS {
                assert_eq!(bindings.of(row.control).len(), row.keys[preset as usize].split(' ').count());
                assert_eq!(bindings.clash(row.control), None, "{preset:?}");
            }
        }
    }
}
