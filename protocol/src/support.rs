//! What a peer can do beyond the first release. A client says so in the packet after its `Join`, and the
//! server answers in kind. Released peers skip the message, and so count as [`Support::RELEASED`].

use linefeud_core::private::oldest_revision;
use linefeud_core::{RULES_REVISION, Rules};
use serde::{Deserialize, Serialize};

use crate::key_values::{KeyValues, Value};

/// It travels as keys and values, so it can gain fields. A key that is left out has its released value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "KeyValues", into = "KeyValues")]
#[non_exhaustive]
pub struct Support {
    /// The newest revision of the rules that the peer can decode and play. It knows the earlier ones too.
    pub rules_revision: u16,
    /// This rises when an option or a choice is added. From 1 on, the peer takes options as keys and values.
    pub options_revision: u16,
    /// It rises with each new message whose sender has to know whether it will be read.
    pub messages_revision: u16,
}

impl Support {
    /// What a peer that says nothing supports.
    pub const RELEASED: Self = Self { rules_revision: 1, options_revision: 0, messages_revision: 0 };
    pub const OURS: Self = Self { rules_revision: RULES_REVISION, options_revision: 3, messages_revision: 2 };

    /// Whether the peer can decode these rules, and predict a game by them.
    pub fn knows(self, rules: &Rules) -> bool {
        oldest_revision(rules) <= self.rules_revision
    }

    /// Whether the peer reads `ChangeOptions`, if it is a server, or `Options`, if it is a client.
    pub fn has_options_by_key(self) -> bool {
        self.options_revision > 0
    }

    /// Whether the peer reads `Concede`, if it is a server.
    pub fn can_concede(self) -> bool {
        self.messages_revision > 0
    }

    /// Whether the peer has tournaments, and the leader's orders that came with them.
    #[doc(hidden)]
    pub fn has_tournaments(self) -> bool {
        self.messages_revision > 1
    }
}

impl From<KeyValues> for Support {
    fn from(values: KeyValues) -> Self {
        let revision = |key, released| match values.get(key) {
            Some(&Value::Number(number)) => u16::try_from(number).unwrap_or(u16::MAX),
            _ => released,
        };
        Self {
            rules_revision: revision("rules_revision", Self::RELEASED.rules_revision),
            options_revision: revision("options_revision", Self::RELEASED.options_revision),
            messages_revision: revision("messages_revision", Self::RELEASED.messages_revision),
        }
    }
}

impl From<Support> for KeyValues {
    fn from(Support { rules_revision, options_revision, messages_revision }: Support) -> Self {
        let revisions = [
            ("rules_revision", rules_revision),
            ("options_revision", options_revision),
            ("messages_revision", messages_revision),
        ];
        revisions.into_iter().map(|(key, revision)| (key, Value::Number(revision.into()))).collect()
    }
}
