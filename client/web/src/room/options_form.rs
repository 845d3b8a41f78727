//! The sheet of a room's options. It stays open until the room has taken the leader's changes.

use std::time::Duration;

use linefeud_client_logic::private::{ClientExt, RoomOptions};
use linefeud_client_logic::{Client, Health};
use linefeud_protocol::Value;
use linefeud_protocol::private::{OptionRange, OptionRow, OptionSet};
use serde::Serialize;
use tsify::Tsify;

#[derive(Clone, Default, PartialEq)]
pub(super) struct OptionsForm {
    /// The leader's changes, which go out together so that ready marks are cleared once.
    draft: Option<OptionSet>,
    /// When the draft was sent, while no answer has come.
    sent: Option<Duration>,
    problem: Option<String>,
}

#[derive(PartialEq, Serialize, Tsify)]
pub(super) struct OptionsView {
    fields: Vec<OptionField>,
    can_change: bool,
    why_fixed: &'static str,
    warning: Option<String>,
    problem: Option<String>,
}

#[derive(PartialEq, Serialize, Tsify)]
struct OptionField {
    key: &'static str,
    label: &'static str,
    explanation: &'static str,
    value: String,
    /// The value in words, with its unit.
    shown: String,
    is_changed: bool,
    /// The least and the most of a number.
    range: Option<(u32, u32)>,
    /// The values and labels of any other option.
    choices: Vec<(&'static str, &'static str)>,
}

impl OptionsForm {
    /// Takes the text of a field.
    pub(super) fn choose(&mut self, key: &str, text: &str, client: &Client) {
        let Some(row) = OptionRow::of_key(key) else { return };
        let value = (text.parse().map(Value::Flag).ok())
            .or(text.parse().map(Value::Number).ok())
            .unwrap_or_else(|| Value::word(text));
        let chosen = row.choose(self.draft.get_or_insert(client.options()), &value);
        (self.sent, self.problem) = (None, chosen.err().map(|why| format!("{} {why}.", row.label)));
    }

    pub(super) fn apply(&mut self, client: &mut Client, now: Duration) {
        if client.health() != Health::Good {
            self.problem = Some("The link is down; apply them again when it is back.".to_owned());
            return;
        }
        let wanted = *self.draft.get_or_insert(client.options());
        client.change_options(&wanted);
        (self.sent, self.problem) = (Some(now), None);
    }

    /// Looks for the room's answer, and returns whether the form is done.
    pub(super) fn update(&mut self, client: &Client, now: Duration) -> bool {
        let Some(sent) = self.sent else { return false };
        // A room refuses with a notice.
        let mut since = client.chat().rev().take_while(|&(_, age)| age.is_some_and(|age| age < now - sent));
        self.problem = since.find(|(line, _)| line.from.is_none()).map(|(line, _)| line.text.to_string());
        self.draft == Some(client.options())
    }

    pub(super) fn view(&self, client: &Client) -> OptionsView {
        let options = RoomOptions::of(client);
        let draft = self.draft.filter(|_| options.can_change).unwrap_or(options.values);
        let options = options.beside(Some(&draft));
        let field = |row: &&OptionRow| {
            let (range, choices) = match row.range {
                OptionRange::Number { least, most, .. } => (Some((least, most)), Vec::new()),
                OptionRange::Flag { off, on } => (None, vec![("false", off), ("true", on)]),
                OptionRange::Choice(choices) => {
                    (None, choices.iter().map(|each| (each.key, each.label)).collect())
                }
            };
            OptionField {
                key: row.key,
                label: row.label,
                explanation: row.explanation,
                value: text(&row.value(&draft)),
                shown: row.show(&draft),
                is_changed: row.value(&draft) != row.value(&options.values),
                range,
                choices,
            }
        };
        let fields = options.rows.iter().map(field).collect();
        OptionsView {
            fields,
            can_change: options.can_change,
            why_fixed: options.why_fixed,
            warning: options.warning,
            problem: self.problem.clone(),
        }
    }
}

fn text(value: &Value) -> String {
    match value {
        Value::Flag(flag) => flag.to_string(),
        Value::Number(number) => number.to_string(),
        Value::Word(word) => word.to_string(),
        _ => String::new(),
    }
}
