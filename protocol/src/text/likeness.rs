//! Which names a reader could take for each other, by the rules of Unicode's UTS #39.

use std::collections::HashSet;
use std::sync::LazyLock;

use unicode_normalization::UnicodeNormalization;
use unicode_security::skeleton;

use super::Name;
use super::normal_form::visible;

/// A name's two keys. Names look alike if their first keys are equal, or their second keys are.
///
/// One key cannot do, as case and shape pull apart: `Ian` is like `ian` and like `lan`, which differ. Keys
/// change with Unicode's tables, so one that is stored is only an index.
#[derive(Clone, Debug)]
pub struct Likeness([String; 2]);

impl Likeness {
    pub fn of(name: &Name) -> Self {
        // Every join goes through the names of a whole audience, and nearly all of those are plain.
        static OF_ASCII: LazyLock<[[String; 2]; 128]> =
            LazyLock::new(|| std::array::from_fn(|byte| keys(&char::from(byte as u8).to_string())));
        let text = name.as_str();
        Self(if text.is_ascii() && !text.contains("  ") {
            [0, 1].map(|key| text.bytes().map(|byte| OF_ASCII[usize::from(byte)][key].as_str()).collect())
        } else {
            keys(&visible(text))
        })
    }

    pub fn is_like(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).any(|(ours, theirs)| ours == theirs)
    }

    /// The first key goes by what the letters are, in any case, and the second by how they are drawn.
    pub fn keys(&self) -> [&str; 2] {
        self.0.each_ref().map(String::as_str)
    }
}

fn keys(text: &str) -> [String; 2] {
    [caseless_skeleton(text), caseless_skeleton(&skeleton(text).collect::<String>())]
}

/// Going by way of the capitals also makes `ß` equal to `ss`, and `ς` to `σ`.
fn caseless_skeleton(text: &str) -> String {
    let capitals = text.nfkd().flat_map(char::to_lowercase).flat_map(char::to_uppercase);
    skeleton(&capitals.flat_map(char::to_lowercase).collect::<String>()).collect()
}

/// The wanted name, with the lowest number that makes it unlike all of `taken`, if it needs one.
pub fn distinct_name<'a>(wanted: &Name, taken: impl IntoIterator<Item = &'a Name>) -> Name {
    let taken: HashSet<_> =
        taken.into_iter().flat_map(|name| Likeness::of(name).0.into_iter().enumerate()).collect();
    let is_free = |name: &Name| Likeness::of(name).0.into_iter().enumerate().all(|key| !taken.contains(&key));
    let mut candidates = [wanted.clone()].into_iter().chain((2..).map(|number| wanted.numbered(number)));
    candidates.find(is_free).expect("no two numbers look alike, so each taken key rules out only one")
}
