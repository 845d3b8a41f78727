//! Says who could not play the newer rulesets, so that a leader knows it before choosing one.

use linefeud_core::private::{Ruleset, oldest_revision};
use linefeud_protocol::private::OlderClient;

const MOST_NAMED: usize = 3;

/// `None` if everyone who wants to play can play every ruleset.
pub(super) fn warning(clients: &[OlderClient]) -> Option<String> {
    let lacks = |revision: u16, ruleset: &Ruleset| oldest_revision(&ruleset.rules()) > revision;
    // What the newest of these clients lacks, they all lack.
    let newest = clients.iter().map(|client| client.rules_revision).max()?;
    let rulesets: Vec<_> =
        Ruleset::ALL.iter().filter(|each| lacks(newest, each)).map(|each| each.name()).collect();
    let others = format!("{} more", clients.len().saturating_sub(MOST_NAMED));
    let mut names: Vec<_> = clients.iter().take(MOST_NAMED).map(|client| client.name.as_str()).collect();
    names.extend((clients.len() > MOST_NAMED).then_some(others.as_str()));
    let (names, rulesets) = (listed(&names, "and")?, listed(&rulesets, "or")?);
    Some(format!("{names} cannot play {rulesets} until they upgrade."))
}

fn listed(words: &[&str], conjunction: &str) -> Option<String> {
    Some(match words.split_last()? {
        (&only, []) => only.to_owned(),
        (last, rest) => format!("{} {conjunction} {last}", rest.join(", ")),
    })
}

#[cfg(test)]
mod tests {
    use linefeud_core::RULES_REVISION;
    use linefeud_protocol::Name;

    use super::*;

    fn about(names: &str, revision: u16) -> Option<String> {
        let client = |name| OlderClient::new(Name::salvage(name), revision);
        warning(&names.split_whitespace().map(client).collect::<Vec<_>>())
    }

    #[test]
    fn a_few_are_named_and_the_rest_are_counted() {
        for (names, said) in [
            ("bob", "bob"),
            ("bob cy dot", "bob, cy and dot"),
            ("bob cy dot eve flo", "bob, cy, dot and 2 more"),
        ] {
            assert_eq!(
                about(names, 1),
                Some(format!("{said} cannot play surge or guideline until they upgrade."))
            );
        }
    }

    #[test]
    fn nothing_is_said_where_nobody_lacks_a_ruleset_that_this_client_could_choose() {
        assert_eq!([about("", 1), about("bob", RULES_REVISION)], [None, None]);
    }
}
