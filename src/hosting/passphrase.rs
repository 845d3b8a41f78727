//! Makes up a password that can be said over the phone, and typed in any shell.

use linefeud_protocol::Password;

/// Short words that have one spelling each.
const WORDS: &str = "\
    acorn actor album alien angel ankle apple apron arrow atlas bacon badge bagel baker banjo barn basil bath \
    bench bike bird black blade boat bone book boot box brain brick broom brush bus cabin cable cake camel camp \
    candy canoe card cargo cat cave chain chair chalk chess chin city cliff clock cloud clown coach coat cobra \
    coin comet cook corn cow crab crow crown cube cup daisy dance desk dice dish dog doll door dream dress drum \
    duck dust eagle earth egg elbow elf farm fence fern field film fire fish flag flame flute fog foot fork fox \
    frog frost fruit game gecko ghost giant gift glass globe glove goat gold golf goose grape grass green hand \
    harp hat hawk hero hill hippo home honey hook horn hotel house ice igloo ink jam jar jelly judge juice king \
    kite kiwi koala lake lamp laser leaf lemon lime lion lunch magic mango map mask melon milk mint money moon \
    moth motor mouse mouth movie mud music nest net ninja noon nurse nut oak oasis ocean olive onion opera orbit \
    otter oven owl paint panda paper park party pasta peach pen piano pig pilot pink pipe pizza plant plate pond \
    pony pool puppy queen quiz radio raft raven rice river robin robot rock roof rope ruby salad salt sand scarf \
    shark sheep shell ship shirt silk skate sky smile smoke snail snake snow soap sock sofa soup spoon stamp star \
    stone storm sugar swan table taco taxi tent tiger toast torch tower train tree truck tulip wagon wall water \
    wheat wind wing wolf yoga zebra zoo";

/// Three words and two digits give over a billion passwords.
pub(super) fn make_up() -> Password {
    let words: Vec<_> = WORDS.split(' ').collect();
    let said = [(); 3].map(|()| words[rand::random_range(0..words.len())]).join("-");
    format!("{said}-{}", rand::random_range(10..100)).parse().expect("plain words make a password")
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn there_are_over_a_billion_short_passwords() {
        let words: BTreeSet<_> = WORDS.split(' ').collect();
        assert!(words.len().pow(3) * 90 > 1_000_000_000);
        assert!(words.iter().all(|word| (3..=5).contains(&word.len())));
        assert!(make_up() != make_up());
    }
}
