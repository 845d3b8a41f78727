//! Reads and edits `config.toml`. Names and values may be in any letter case.

use std::io;
use std::path::{Path, PathBuf};

use linefeud_client_logic::private::{Control, MAX_KEYS_PER_CONTROL, Switch, TimeUnit, Timing};
use linefeud_protocol::private::{Durability, IfExists, write_atomically};
use toml_edit::{DocumentMut, Item, TableLike, Value};

use super::settings::Settings;
use super::toml_file::{TomlDialect, TomlEntry, TomlFile, TomlProblem, normal_key};
use super::{Home, read_text, trouble};

/// No system follows a longer chain of links, so such a file has already failed to be read.
const MAX_LINKS: usize = 64;

const DIALECT: TomlDialect = TomlDialect {
    alias_endings: &["_ms", "_frames"],
    given_twice: "is there twice; remove one",
    show_key: |key| key.escape_debug().to_string(),
};

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SettingsError {
    #[error("{path}, line {line}: {problem}")]
    Invalid { path: PathBuf, line: usize, problem: String },
    #[error("cannot read {path}: {problem}; mend or remove the file")]
    Unreadable { path: PathBuf, problem: io::Error },
    #[error("{}, so it lasts until you quit: {path}", trouble(problem))]
    Unwritable { path: PathBuf, problem: io::Error },
}

/// One line of the file.
#[derive(Clone, Copy)]
enum Setting {
    Name,
    Timing(Timing, TimeUnit),
    Switch(Switch),
    Theme,
    Motion,
    Bell,
    Keys(Control),
}

impl Setting {
    /// Every setting, with the timings in `unit`.
    fn all(unit: TimeUnit) -> impl Iterator<Item = Self> {
        let screen = [Self::Theme, Self::Motion, Self::Bell];
        [Self::Name]
            .into_iter()
            .chain(Timing::ALL.map(|timing| Self::Timing(timing, unit)))
            .chain(Switch::ALL.map(Self::Switch))
            .chain(screen)
            .chain(Control::ALL.map(Self::Keys))
    }

    /// Every key that a file can have.
    fn known() -> impl Iterator<Item = Self> {
        TimeUnit::ALL.into_iter().flat_map(Self::all)
    }

    /// Returns the setting's table and its key. The table's name is empty at the top of the file.
    fn place(self) -> (&'static str, &'static str) {
        match self {
            Self::Name => ("", "name"),
            Self::Timing(timing, unit) => ("handling", timing.name(unit)),
            Self::Switch(switch) => ("handling", switch.name()),
            Self::Theme => ("screen", "theme"),
            Self::Motion => ("screen", "motion"),
            Self::Bell => ("screen", "bell"),
            Self::Keys(control) => ("keys", control.name()),
        }
    }

    fn get(self, settings: &Settings) -> Value {
        match self {
            Self::Name => settings.name().as_str().into(),
            Self::Timing(timing, unit) => match unit.thousandths(settings.handling.time(timing)) {
                thousandths if thousandths % 1000 == 0 => i64::from(thousandths / 1000).into(),
                thousandths => (f64::from(thousandths) / 1000.0).into(),
            },
            Self::Switch(Switch::Cancel) => settings.handling.cancels().into(),
            Self::Switch(switch) => settings.handling.choice(switch).into(),
            Self::Theme => settings.theme.name().into(),
            Self::Motion => settings.motion.into(),
            Self::Bell => settings.bell.into(),
            Self::Keys(control) => settings.keys.of(control).iter().map(|key| key.to_string()).collect(),
        }
    }

    fn set(self, settings: &mut Settings, entry: &TomlEntry<'_>) -> Result<(), TomlProblem> {
        match self {
            Self::Name => settings.name = Some(entry.text()?.parse().map_err(|why| entry.unusable(why))?),
            Self::Timing(timing, unit) => {
                let number = entry.fraction(0.0..=f64::from(unit.thousandths(timing.max())) / 1000.0)?;
                settings.handling.set_time(timing, unit.time((1000.0 * number).round() as u32));
            }
            Self::Switch(Switch::Cancel) => {
                _ = settings.handling.choose(Switch::Cancel, if entry.flag()? { "on" } else { "off" })
            }
            Self::Switch(switch) => {
                if !settings.handling.choose(switch, entry.text()?) {
                    return Err(entry.problem(format!("must be one of {}", switch.choices().join(", "))));
                }
            }
            Self::Theme => {
                let theme = match entry.item.as_integer() {
                    Some(colours) => colours.to_string().parse(),
                    None => entry.text()?.parse(),
                };
                settings.theme = theme.map_err(|complaint| entry.problem(complaint))?;
            }
            Self::Motion => settings.motion = entry.flag()?,
            Self::Bell => settings.bell = entry.flag()?,
            Self::Keys(control) => {
                let names = entry.list(|each| each.text().map(str::to_owned)).ok();
                let names = names.filter(|names| names.len() <= MAX_KEYS_PER_CONTROL).ok_or_else(|| {
                    entry.problem(format!(
                        "must be a list of up to {MAX_KEYS_PER_CONTROL} key names, as in [\"x\", \"up\"]"
                    ))
                })?;
                let keys: Result<_, _> = names.iter().map(|name| name.parse()).collect();
                settings.keys.set(control, keys.map_err(|complaint| entry.problem(complaint))?);
            }
        }
        Ok(())
    }

    /// Writes the setting into a document, keeping the spelling of its key and the comments around it.
    fn write(self, settings: &Settings, document: &mut DocumentMut) {
        let (section, _) = self.place();
        let mut table: &mut dyn TableLike = document.as_table_mut();
        if !section.is_empty() {
            let item = table.entry(&spelling(table, section)).or_insert(toml_edit::table());
            let Some(inner) = item.as_table_like_mut() else { return };
            table = inner;
        }
        let setting = self.as_in(table);
        let mut value = setting.get(settings);
        let item = table.entry(&spelling(table, setting.place().1)).or_insert(Item::None);
        if let Some(old) = item.as_value() {
            *value.decor_mut() = old.decor().clone();
        }
        *item = Item::Value(value);
    }

    /// A timing that the table has already stays in its unit.
    fn as_in(self, table: &dyn TableLike) -> Self {
        let Self::Timing(timing, _) = self else { return self };
        let has_it = |unit: &TimeUnit| table.contains_key(&spelling(table, timing.name(*unit)));
        TimeUnit::ALL.into_iter().find(has_it).map_or(self, |unit| Self::Timing(timing, unit))
    }
}

/// Finds how the file spells a key, if it has that key.
fn spelling(table: &dyn TableLike, key: &str) -> String {
    table.iter().map(|(name, _)| name).find(|name| normal_key(name) == key).unwrap_or(key).to_owned()
}

/// `section` is the name of the table that the entry is under, and is empty at the top of the file.
fn read_entry(entry: &TomlEntry<'_>, section: &str, settings: &mut Settings) -> Result<(), TomlProblem> {
    let name = entry.key.as_str();
    if let Some(setting) = Setting::known().find(|setting| setting.place() == (section, name)) {
        return setting.set(settings, entry);
    }
    if section.is_empty() && !name.is_empty() && Setting::known().any(|setting| setting.place().0 == name) {
        let entries =
            entry.entries().ok_or_else(|| entry.problem(format!("must be a table; write [{name}]")))?;
        return entries.into_iter().try_for_each(|inner| read_entry(&inner?, name, settings));
    }
    Err(match Setting::known().map(Setting::place).find(|&(_, key)| key == name) {
        Some(("", _)) => entry.problem("belongs at the top of the file; move it there"),
        Some((section, _)) => entry.problem(format!("belongs under [{section}]; move it there")),
        None => {
            entry.problem("is not a setting; remove it, and `linefeud config` lists those that there are")
        }
    })
}

fn read(path: &Path) -> Result<(Settings, DocumentMut), SettingsError> {
    let text = read_text(path)
        .map_err(|problem| SettingsError::Unreadable { path: path.to_owned(), problem })?
        .unwrap_or_default();
    let invalid =
        |TomlProblem { line, text }| SettingsError::Invalid { path: path.to_owned(), line, problem: text };
    let file = TomlFile::parse(&text, DIALECT).map_err(invalid)?;
    let mut settings = Settings::default();
    file.entries()
        .into_iter()
        .try_for_each(|entry| read_entry(&entry?, "", &mut settings))
        .map_err(invalid)?;
    Ok((settings, file.into_editable()))
}

/// Follows the links that a dotfile manager may have made, also to a file that is not there yet.
fn target_of(path: &Path) -> PathBuf {
    let follow = |link: &PathBuf| Some(link.parent()?.join(link.read_link().ok()?));
    std::iter::successors(Some(path.to_owned()), follow).take(MAX_LINKS).last().unwrap_or_default()
}

impl Settings {
    /// Returns the defaults if there is no file.
    pub fn load(home: &Home) -> Result<Self, SettingsError> {
        read(&home.settings_path()).map(|(settings, _)| settings)
    }

    /// Gives the text of a file that holds every setting.
    pub fn to_toml(&self) -> String {
        let mut document = DocumentMut::new();
        Setting::all(self.handling.unit()).for_each(|setting| setting.write(self, &mut document));
        document.to_string()
    }

    /// Writes what differs from `before` into the file as it is now, and leaves the rest of it alone.
    pub(crate) fn save_changes(&self, before: &Self, home: &Home) -> Result<(), SettingsError> {
        let path = home.settings_path();
        let (_, mut document) = read(&path)?;
        let is_changed = |setting: &Setting| match setting {
            Setting::Name => self.name != before.name,
            _ => setting.get(self).to_string() != setting.get(before).to_string(),
        };
        Setting::all(TimeUnit::Milliseconds)
            .filter(is_changed)
            .for_each(|setting| setting.write(self, &mut document));
        write_atomically(
            &target_of(&path),
            document.to_string().as_bytes(),
            IfExists::Edit,
            Durability::Synced,
        )
        .map_err(|problem| SettingsError::Unwritable { path, problem })
    }
}

#[cfg(test)]
mod tests;
