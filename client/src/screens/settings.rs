//! Edits the settings, and asks for each change to be saved at once.

use linefeud_client_logic::private::{Bindings, Control, Key, MAX_KEYS_PER_CONTROL, Preset, Timing};
use linefeud_protocol::Name;
use linefeud_protocol::private::normal_name;
use ratatui::layout::{Alignment, Rect};
use ratatui::text::Line;

use super::screen::{Context, Screen};
use super::widgets::{TextField, cycled, move_cursor, pressed, sideways};
use crate::draw::{Canvas, ThemeName, Tone, words};
use crate::home::{Settings, SettingsError};
use crate::input::Input;

const PANEL_WIDTH: u16 = 40;
const LABEL_COLUMNS: usize = 13;
const VALUE_COLUMNS: usize = 19;

#[derive(Clone, Copy, PartialEq)]
enum Row {
    Name,
    Theme,
    Motion,
    Bell,
    Timing(Timing),
    Preset,
    Keys(Control),
}

fn rows() -> Vec<Row> {
    let general =
        [Row::Name, Row::Theme, Row::Motion, Row::Bell].into_iter().chain(Timing::ALL.map(Row::Timing));
    general.chain([Row::Preset]).chain(Control::ALL.map(Row::Keys)).collect()
}

#[derive(Default)]
enum Activity {
    #[default]
    Browsing,
    Typing(TextField),
    /// The screen waits for a key, which replaces the control's keys or, with `adds`, joins them.
    Capturing {
        adds: bool,
    },
}

pub(crate) enum SettingsAnswer {
    /// These settings are to be put in force and saved, and the screen goes on.
    Change(Box<Settings>),
    Close,
}

#[derive(Default)]
pub(crate) struct SettingsScreen {
    cursor: usize,
    activity: Activity,
    problem: Option<String>,
}

impl Screen for SettingsScreen {
    type Answer = SettingsAnswer;

    fn handle(&mut self, input: &Input, context: &Context) -> Option<SettingsAnswer> {
        let (key, row) = (pressed(input), rows()[self.cursor]);
        let mut settings = context.settings.clone();
        let changed = match (&mut self.activity, key) {
            (Activity::Browsing, Some(Key::Esc)) => return Some(SettingsAnswer::Close),
            (_, Some(Key::Esc)) => Ok(Activity::Browsing),
            (Activity::Typing(field), Some(Key::Enter)) => enter(row, &field.text, &mut settings),
            (Activity::Typing(field), _) => {
                field.handle(input);
                return None;
            }
            (&mut Activity::Capturing { adds }, Some(_)) if let Input::Key(stroke) = input => {
                bind(row, stroke.key, adds, &mut settings.keys)
            }
            (Activity::Browsing, Some(key)) => {
                move_cursor(&mut self.cursor, rows().len(), key);
                Ok(change(row, key, &mut settings))
            }
            _ => return None,
        };
        self.problem = changed.map(|activity| self.activity = activity).err();
        (settings != context.settings).then(|| SettingsAnswer::Change(Box::new(settings)))
    }

    fn draw(&self, canvas: &mut Canvas<'_>, context: &Context) {
        let (rows, area) = (rows(), canvas.body());
        let chosen = rows[self.cursor];
        let is_keys = |row: &Row| matches!(row, Row::Keys(_));
        let lines = |keys: bool| -> Vec<_> {
            rows.iter()
                .filter(|row| is_keys(row) == keys)
                .map(|&row| self.line(canvas, row, row == chosen, context))
                .collect()
        };
        let (mut general, mut keys) = (lines(false), lines(true));
        let shown = keys.len().min(usize::from(area.height) - 2);
        let first = (self.cursor + 1).saturating_sub(general.len() + shown);
        keys = keys.drain(first..first + shown).collect();
        general.push(Line::default());
        general.extend(match &self.problem {
            Some(problem) => canvas.wrapped(problem, Tone::Bad, PANEL_WIDTH - 4),
            None => canvas.wrapped(&about(chosen, context), Tone::Quiet, PANEL_WIDTH - 4),
        });
        general.resize(keys.len(), Line::default());

        if area.width >= 2 * PANEL_WIDTH {
            let left = Rect { x: area.width / 2 - PANEL_WIDTH, width: PANEL_WIDTH, ..area };
            canvas.panel(left, Alignment::Center, "Settings", general);
            canvas.panel(Rect { x: left.right(), ..left }, Alignment::Center, "Keys", keys);
        } else if is_keys(&chosen) {
            canvas.dialog("Keys", keys);
        } else {
            canvas.dialog("Settings", general);
        }

        let hint = match (&self.activity, chosen) {
            (Activity::Typing(_), _) => "Enter keeps it · Esc cancels",
            (Activity::Capturing { .. }, _) => "Press the key · Esc cancels",
            (_, Row::Keys(_)) => "Enter sets · A adds · Del clears · D default keys",
            (_, Row::Name) => "Enter edits",
            (_, Row::Timing(_)) => "Left, Right change · Enter types",
            (_, Row::Preset) => "Left, Right change · D default keys",
            _ => "Left, Right change",
        };
        let status = self
            .problem
            .as_ref()
            .map_or(canvas.line(hint, Tone::Quiet), |problem| canvas.line(problem, Tone::Bad));
        canvas.status(status, if matches!(self.activity, Activity::Browsing) { "Esc goes back" } else { "" });
    }

    fn is_typing(&self) -> bool {
        matches!(self.activity, Activity::Typing(_))
    }
}

impl SettingsScreen {
    pub(crate) fn report_unsaved(&mut self, why: &SettingsError) {
        self.problem = Some(format!("This is not saved: {why}"));
    }

    fn line(&self, canvas: &Canvas<'_>, row: Row, is_chosen: bool, context: &Context) -> Line<'static> {
        let settings = &context.settings;
        let switch = |is_on| if is_on { "on" } else { "off" }.to_owned();
        let (label, value) = match row {
            Row::Name => ("Name", settings.name().to_string()),
            Row::Theme => ("Theme", settings.theme.name().to_owned()),
            Row::Motion => ("Motion", switch(settings.motion)),
            Row::Bell => ("Bell", switch(settings.bell)),
            Row::Timing(timing) => (
                ["DAS", "ARR", "Soft drop", "Drop guard"][timing as usize],
                format!("{} ms", settings.handling.ms(timing)),
            ),
            Row::Preset => {
                ("Key preset", preset(&settings.keys).map_or("your own", Preset::label).to_owned())
            }
            Row::Keys(control) => (control.label(), settings.keys.labels(control)),
        };
        let clashes = matches!(row, Row::Keys(control) if settings.keys.clash(control).is_some());
        let value = match &self.activity {
            Activity::Typing(field) if is_chosen => field.line(canvas, VALUE_COLUMNS),
            Activity::Capturing { .. } if is_chosen => {
                canvas.line(words::column("press a key", VALUE_COLUMNS), Tone::Warning)
            }
            _ if clashes => canvas.line(words::column(&value, VALUE_COLUMNS - 6) + " clash", Tone::Bad),
            _ => canvas.line(words::column(&value, VALUE_COLUMNS), Tone::Strong),
        };
        [canvas.item(&words::column(label, LABEL_COLUMNS), is_chosen), " ".into()]
            .into_iter()
            .chain(value)
            .collect()
    }
}

fn preset(keys: &Bindings) -> Option<Preset> {
    Preset::ALL.into_iter().find(|preset| preset.bindings() == *keys)
}

fn about(row: Row, context: &Context) -> String {
    let text = match row {
        Row::Name => "What others see, from the next game that you join.",
        Row::Theme => "Auto picks the best that this terminal offers.",
        Row::Motion => "Whether the walls flash at a clear.",
        Row::Bell => "Rings when a round starts or ends, and for a big attack on you.",
        Row::Timing(Timing::Das) => "How long a shift is held before it repeats.",
        Row::Timing(Timing::Arr) => "The time between repeats. 0 goes straight to the wall.",
        Row::Timing(Timing::SoftDrop) => "The time for each row. 0 goes straight to the floor.",
        Row::Timing(Timing::DropGuard) => {
            "After a piece locks by itself, a hard drop is ignored for this long."
        }
        Row::Preset => "Replaces all keys.",
        Row::Keys(control) => {
            let clash = context.settings.keys.clash(control);
            return clash.map_or_else(String::new, |(key, other)| {
                format!("{} is also the key for: {}.", key.label(), other.label())
            });
        }
    };
    let needs_releases =
        matches!(row, Row::Timing(Timing::Das | Timing::Arr | Timing::SoftDrop)) && !context.has_releases;
    text.to_owned() + if needs_releases { " No effect in this terminal: see linefeud doctor." } else { "" }
}

fn change(row: Row, key: Key, settings: &mut Settings) -> Activity {
    let step = if key == Key::Enter { 1 } else { sideways(key) };
    match (row, key) {
        (Row::Preset | Row::Keys(_), Key::Char('d')) => settings.keys = Bindings::default(),
        (Row::Name, Key::Enter) => {
            return Activity::Typing(TextField::new(settings.name().to_string(), Name::MAX_CHARS));
        }
        (Row::Timing(_), Key::Enter) => return Activity::Typing(TextField::new(String::new(), 4)),
        (Row::Keys(_), Key::Enter | Key::Char('a')) => {
            return Activity::Capturing { adds: key != Key::Enter };
        }
        (Row::Keys(control), Key::Delete | Key::Backspace) => settings.keys.set(control, Vec::new()),
        (Row::Name | Row::Keys(_), _) => {}
        _ if step == 0 => {}
        (Row::Theme, _) => settings.theme = cycled(&ThemeName::ALL, Some(settings.theme), step),
        (Row::Motion, _) => settings.motion = !settings.motion,
        (Row::Bell, _) => settings.bell = !settings.bell,
        (Row::Timing(timing), _) => {
            settings.handling.set_ms(timing, settings.handling.ms(timing).saturating_add_signed(step.into()))
        }
        (Row::Preset, _) => settings.keys = cycled(&Preset::ALL, preset(&settings.keys), step).bindings(),
    }
    Activity::Browsing
}

fn enter(row: Row, text: &str, settings: &mut Settings) -> Result<Activity, String> {
    if let Row::Timing(timing) = row {
        let ms = text.trim().parse().ok().filter(|&ms| ms <= timing.max_ms());
        settings
            .handling
            .set_ms(timing, ms.ok_or_else(|| format!("type a whole number from 0 to {}", timing.max_ms()))?);
    } else {
        let name = text.parse().and_then(|name: Name| name.check_visible().map(|()| normal_name(&name)));
        settings.name = Some(name.map_err(|why| why.to_string())?);
    }
    Ok(Activity::Browsing)
}

fn bind(row: Row, key: Key, adds: bool, bindings: &mut Bindings) -> Result<Activity, String> {
    let Row::Keys(control) = row else { return Ok(Activity::Browsing) };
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
    Ok(Activity::Browsing)
}
