//! The pieces that a player has typed.

use std::fmt;
use std::str::FromStr;

use linefeud_core::Kind;

pub(super) const MAX_PIECES: usize = 200;
const LETTERS: [char; 7] = ['I', 'O', 'T', 'S', 'Z', 'J', 'L'];

/// It is written as the pieces' letters. One in square brackets before them starts in the hold.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Queue {
    pub(super) hold: Option<Kind>,
    pub(super) pieces: Vec<Kind>,
}

impl FromStr for Queue {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.trim_ascii();
        let (hold, pieces) =
            text.strip_prefix('[').and_then(|rest| rest.split_once(']')).unwrap_or(("", text));
        match (&kinds(hold)?[..], kinds(pieces)?) {
            ([_, _, ..], _) => Err("the hold takes one piece".to_owned()),
            (_, pieces) if pieces.len() > MAX_PIECES => {
                Err(format!("a queue has at most {MAX_PIECES} pieces"))
            }
            (hold, pieces) => Ok(Self { hold: hold.first().copied(), pieces }),
        }
    }
}

fn kinds(text: &str) -> Result<Vec<Kind>, String> {
    let kind = |letter: char| {
        let index = LETTERS.iter().position(|known| known.eq_ignore_ascii_case(&letter));
        index.map(|index| Kind::ALL[index]).ok_or_else(|| {
            let shown = if letter.is_ascii_graphic() { letter } else { '?' };
            format!("{shown} is not a piece; a queue is made of I, O, T, S, Z, J and L")
        })
    };
    text.chars()
        .filter(|&letter| !letter.is_ascii_whitespace() && !",()-".contains(letter))
        .map(kind)
        .collect()
}

pub(super) fn letters(kinds: &[Kind]) -> String {
    kinds.iter().map(|&kind| LETTERS[kind as usize]).collect()
}

impl fmt::Display for Queue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.hold.map_or(Ok(()), |kind| write!(f, "[{}]", letters(&[kind])))?;
        f.write_str(&letters(&self.pieces))
    }
}
