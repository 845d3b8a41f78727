//! Reads a board off a screen of 24 rows that is drawn in the plain theme.

/// What an effect puts in an empty cell.
const EFFECTS: [&str; 4] = ["''", "**", "~~", "--"];

/// Its 22 rows from the top, two characters to a cell.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Well(pub(crate) Vec<String>);

/// The full-size board whose floor holds `name`.
pub(crate) fn well(screen: &str, name: &str) -> Option<Well> {
    let lines: Vec<&str> = screen.lines().collect();
    let floor = lines.get(22)?;
    let left = floor[..floor.find(&format!(" {name} "))?].rfind('+')?;
    let row = |line: &&str| {
        let cells: String = format!("{line:200}").chars().skip(left + 1).take(20).collect();
        EFFECTS.iter().fold(cells, |cells, effect| cells.replace(effect, " ."))
    };
    Some(Well(lines[..22].iter().map(row).collect()))
}

impl Well {
    /// The columns of the ghost, which say where the piece is however far it has fallen.
    pub(crate) fn ghost(&self) -> Vec<usize> {
        (0..10).filter(|x| self.0.iter().any(|row| row.get(2 * x..2 * x + 2) == Some("::"))).collect()
    }

    /// Cells of pieces, locked or falling.
    pub(crate) fn cells(&self) -> usize {
        self.0.concat().matches("[]").count()
    }

    /// The bottom rows, which no falling piece reaches within a test.
    pub(crate) fn stack(&self) -> &[String] {
        &self.0[16..]
    }
}

impl super::Term {
    /// The address in a host's lobby.
    pub(crate) fn invite(&self) -> String {
        self.wait_until("the invite", |text| {
            Some(text.split_once("linefeud join ")?.1.split([' ', '|']).next()?.to_owned())
        })
    }
}
