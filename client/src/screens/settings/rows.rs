//! The rows of the settings screen: what each shows, and how it is changed.

use linefeud_client_logic::private::{Bindings, Control, Key, MAX_KEYS_PER_CONTROL, Preset, Switch, Timing};
use linefeud_protocol::Name;
use linefeud_protocol::private::normal_name;

use crate::draw::ThemeName;
use crate::home::Settings;
use crate::screens::screen::Context;
use crate::screens::widgets::{cycled, next_choice};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Row {
    Name,
    Theme,
    Motion,
    Bell,
    Timing(Timing),
    Switch(Switch),
    Preset,
    Keys(Control),
}

impl Row {
    pub(super) fn all() -> Vec<Self> {
        let general = [Self::Name, Self::Theme, Self::Motion, Self::Bell].into_iter();
        let handling = Timing::ALL.map(Self::Timing).into_iter().chain(Switch::ALL.map(Self::Switch));
        general.chain(handling).chain([Self::Preset]).chain(Control::ALL.map(Self::Keys)).collect()
    }

    /// The row's label and its value.
    pub(super) fn texts(self, settings: &Settings) -> (&'static str, String) {
        let on_or_off = |is_on| if is_on { "on" } else { "off" }.to_owned();
        match self {
            Self::Name => ("Name", settings.name().to_string()),
            Self::Theme => ("Theme", settings.theme.name().to_owned()),
            Self::Motion => ("Motion", on_or_off(settings.motion)),
            Self::Bell => ("Bell", on_or_off(settings.bell)),
            Self::Timing(timing) => (timing.label(), settings.handling.shown(timing)),
            Self::Switch(switch) => (switch.label(), settings.handling.choice(switch).to_owned()),
            Self::Preset => {
                ("Key preset", preset(&settings.keys).map_or("your own", Preset::label).to_owned())
            }
            Self::Keys(control) => (control.label(), settings.keys.labels(control)),
        }
    }

    pub(super) fn about(self, context: &Context) -> String {
        let text = match self {
            Self::Name => "What others see, from the next game that you join.",
            Self::Theme => "Auto picks the best that this terminal offers.",
            Self::Motion => "Whether the walls flash at a clear.",
            Self::Bell => "Rings when a round starts or ends, and for a big attack on you.",
            Self::Timing(timing) => timing.about(),
            Self::Switch(switch) => switch.about(),
            Self::Preset => "Replaces all keys.",
            Self::Keys(control) => {
                let clash = context.settings.keys.clash(control);
                return clash.map_or_else(String::new, |(key, other)| {
                    format!("{} is also the key for: {}.", key.label(), other.label())
                });
            }
        };
        let needs_releases = match self {
            Self::Timing(timing) => timing != Timing::DropGuard,
            Self::Switch(switch) => {
                switch == Switch::Cancel || context.settings.handling.choice(switch) == "hold"
            }
            _ => false,
        };
        text.to_owned()
            + if needs_releases && !context.has_releases {
                " No effect in this terminal: see linefeud doctor."
            } else {
                ""
            }
    }

    /// Goes to the row's next value, or with a negative `step` to the one before.
    pub(super) fn step(self, step: i8, settings: &mut Settings) {
        let handling = &mut settings.handling;
        match self {
            Self::Name | Self::Keys(_) => {}
            Self::Theme => settings.theme = cycled(&ThemeName::ALL, Some(settings.theme), step),
            Self::Motion => settings.motion = !settings.motion,
            Self::Bell => settings.bell = !settings.bell,
            Self::Timing(timing) => {
                handling.set_time(timing, handling.unit().stepped(handling.time(timing), step))
            }
            Self::Switch(switch) => {
                _ = handling.choose(switch, next_choice(switch.choices(), handling.choice(switch), step))
            }
            Self::Preset => settings.keys = cycled(&Preset::ALL, preset(&settings.keys), step).bindings(),
        }
    }

    /// Takes what was typed for a timing or the name.
    pub(super) fn enter(self, text: &str, settings: &mut Settings) -> Result<(), String> {
        if let Self::Timing(timing) = self {
            settings.handling.set_time(timing, timing.read(text, settings.handling.unit())?);
        } else {
            let name = text.parse().and_then(|name: Name| name.check_visible().map(|()| normal_name(&name)));
            settings.name = Some(name.map_err(|why| why.to_string())?);
        }
        Ok(())
    }

    /// The key replaces the row's keys or, with `adds`, joins them.
    pub(super) fn bind(self, key: Key, adds: bool, bindings: &mut Bindings) -> Result<(), String> {
        let Self::Keys(control) = self else { return Ok(()) };
        let kept = bindings.of(control).iter().copied().filter(|&old| adds && old != key);
        let keys: Vec<_> = kept.chain([key]).collect();
        if !key.can_be_bound() {
            return Err(format!("{} cannot be used; press another key, or Esc", key.label()));
        } else if keys.len() > MAX_KEYS_PER_CONTROL {
            return Err(format!(
                "an action has at most {MAX_KEYS_PER_CONTROL} keys; press Esc, then Del to clear them"
            ));
        }
        bindings.set(control, keys);
        Ok(())
    }
}

fn preset(keys: &Bindings) -> Option<Preset> {
    Preset::ALL.into_iter().find(|preset| preset.bindings() == *keys)
}
