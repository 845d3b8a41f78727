//! A player's settings.

use linefeud_client_logic::private::{Bindings, Handling};
use linefeud_protocol::Name;

use crate::draw::ThemeName;

#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    /// `None` stands for the login name.
    pub(crate) name: Option<Name>,
    pub(crate) handling: Handling,
    pub(crate) theme: ThemeName,
    pub(crate) motion: bool,
    pub(crate) bell: bool,
    pub(crate) keys: Bindings,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            name: None,
            handling: Handling::default(),
            theme: ThemeName::Auto,
            motion: true,
            bell: false,
            keys: Bindings::default(),
        }
    }
}

impl Settings {
    pub fn name(&self) -> Name {
        let login =
            || ["USER", "LOGNAME", "USERNAME"].into_iter().find_map(|variable| std::env::var(variable).ok());
        self.name.clone().unwrap_or_else(|| Name::salvage(&login().unwrap_or_default()))
    }
}
