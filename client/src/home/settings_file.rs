//! Reads and edits `config.toml`. Names and values may be in any letter case.

use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};

use linefeud_client_logic::private::{Control, MAX_KEYS_PER_CONTROL, Timing};
use linefeud_protocol::private::{Durability, IfExists, write_atomically};
use toml_edit::{Document, DocumentMut, Item, TableLike, Value};

use super::settings::Settings;
use super::{Home, read_text};

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SettingsError {
    #[error("{path}, line {line}: {problem}")]
    Invalid { path: PathBuf, line: usize, problem: String },
    #[error("cannot read {path}: {problem}; mend or remove the file")]
    Unreadable { path: PathBuf, problem: io::Error },
    #[error("{}, so it lasts until you quit: {path}", problem.kind())]
    Unwritable { path: PathBuf, problem: io::Error },
}

/// One line of the file.
#[derive(Clone, Copy)]
enum Setting {
    Name,
    Timing(Timing),
    Theme,
    Motion,
    Bell,
    Keys(Control),
}

impl Setting {
    fn all() -> impl Iterator<Item = Self> {
        let screen = [Self::Theme, Self::Motion, Self::Bell];
        [Self::Name]
            .into_iter()
            .chain(Timing::ALL.map(Self::Timing))
            .chain(screen)
            .chain(Control::ALL.map(Self::Keys))
    }

    /// Its table, empty for the top of the file, and its key.
    fn place(self) -> (&'static str, &'static str) {
        match self {
            Self::Name => ("", "name"),
            Self::Timing(timing) => ("handling", timing.name()),
            Self::Theme => ("screen", "theme"),
            Self::Motion => ("screen", "motion"),
            Self::Bell => ("screen", "bell"),
            Self::Keys(control) => ("keys", control.name()),
        }
    }

    fn get(self, settings: &Settings) -> Value {
        match self {
            Self::Name => settings.name().as_str().into(),
            Self::Timing(timing) => i64::from(settings.handling.ms(timing)).into(),
            Self::Theme => settings.theme.name().into(),
            Self::Motion => settings.motion.into(),
            Self::Bell => settings.bell.into(),
            Self::Keys(control) => settings.keys.of(control).iter().map(|key| key.to_string()).collect(),
        }
    }

    fn set(self, settings: &mut Settings, item: &Item) -> Result<(), String> {
        let text = || item.as_str().ok_or("must be text in quotes");
        let switch = || item.as_bool().ok_or("must be true or false");
        match self {
            Self::Name => {
                settings.name = Some(text()?.parse().map_err(|why| format!("is not usable: {why}"))?)
            }
            Self::Timing(timing) => {
                let ms = item
                    .as_integer()
                    .and_then(|ms| u16::try_from(ms).ok())
                    .filter(|&ms| ms <= timing.max_ms());
                let ms = ms.ok_or_else(|| format!("must be a whole number from 0 to {}", timing.max_ms()))?;
                settings.handling.set_ms(timing, ms);
            }
            Self::Theme => {
                settings.theme = match item.as_integer() {
                    Some(colours) => colours.to_string().parse()?,
                    None => text()?.parse()?,
                };
            }
            Self::Motion => settings.motion = switch()?,
            Self::Bell => settings.bell = switch()?,
            Self::Keys(control) => {
                let names: Option<Vec<_>> = match item.as_array() {
                    Some(array) => array.iter().map(Value::as_str).collect(),
                    None => item.as_str().map(|name| vec![name]),
                };
                let names = names.filter(|names| names.len() <= MAX_KEYS_PER_CONTROL).ok_or_else(|| {
                    format!("must be a list of up to {MAX_KEYS_PER_CONTROL} key names, as in [\"x\", \"up\"]")
                })?;
                settings.keys.set(control, names.into_iter().map(str::parse).collect::<Result<_, _>>()?);
            }
        }
        Ok(())
    }

    /// Writes its value into a document, keeping the spelling of its key and the comments around it.
    fn write(self, settings: &Settings, document: &mut DocumentMut) {
        let (section, key) = self.place();
        let mut table: &mut dyn TableLike = document.as_table_mut();
        if !section.is_empty() {
            let item = table.entry(&spelling(table, section)).or_insert(toml_edit::table());
            let Some(inner) = item.as_table_like_mut() else { return };
            table = inner;
        }
        let mut value = self.get(settings);
        let item = table.entry(&spelling(table, key)).or_insert(Item::None);
        if let Some(old) = item.as_value() {
            *value.decor_mut() = old.decor().clone();
        }
        *item = Item::Value(value);
    }
}

fn plain(key: &str) -> String {
    key.to_ascii_lowercase().replace('-', "_")
}

fn spelling(table: &dyn TableLike, key: &str) -> String {
    table.iter().map(|(name, _)| name).find(|name| plain(name) == key).unwrap_or(key).to_owned()
}

/// What is wrong, and where in the text.
type Problem = (Option<Range<usize>>, String);

fn read_table(table: &dyn TableLike, section: &str, settings: &mut Settings) -> Result<(), Problem> {
    for (index, (key, item)) in table.iter().enumerate() {
        let span = table.key(key).and_then(|key| key.span());
        let problem = |what: String| (span.clone(), format!("`{}` {what}", key.escape_debug()));
        let name = plain(key);
        if table.iter().take(index).any(|(earlier, _)| plain(earlier) == name) {
            return Err(problem("is there twice; remove one".to_owned()));
        }
        if let Some(setting) = Setting::all().find(|setting| setting.place() == (section, &name)) {
            setting.set(settings, item).map_err(problem)?;
        } else if section.is_empty()
            && !name.is_empty()
            && Setting::all().any(|setting| setting.place().0 == name)
        {
            let inner =
                item.as_table_like().ok_or_else(|| problem(format!("must be a table; write [{name}]")))?;
            read_table(inner, &name, settings)?;
        } else {
            return Err(problem(match Setting::all().map(Setting::place).find(|&(_, key)| key == name) {
                Some(("", _)) => "belongs at the top of the file; move it there".to_owned(),
                Some((section, _)) => format!("belongs under [{section}]; move it there"),
                None => {
                    "is not a setting; remove it, and `linefeud config` lists those that there are".to_owned()
                }
            }));
        }
    }
    Ok(())
}

fn read(path: &Path) -> Result<(Settings, DocumentMut), SettingsError> {
    let text = read_text(path)
        .map_err(|problem| SettingsError::Unreadable { path: path.to_owned(), problem })?
        .unwrap_or_default();
    let invalid = |(span, problem): Problem| {
        let before = text.bytes().take(span.map_or(0, |span| span.start));
        SettingsError::Invalid {
            path: path.to_owned(),
            line: 1 + before.filter(|&byte| byte == b'\n').count(),
            problem,
        }
    };
    let document = Document::parse(text.as_str())
        .map_err(|error| invalid((error.span(), format!("this is not valid TOML: {}", error.message()))))?;
    let mut settings = Settings::default();
    read_table(document.as_table(), "", &mut settings).map_err(invalid)?;
    Ok((settings, document.into_mut()))
}

impl Settings {
    /// Without a file, the defaults.
    pub fn load(home: &Home) -> Result<Self, SettingsError> {
        read(&home.settings_path()).map(|(settings, _)| settings)
    }

    /// Every setting, as a file that would give it.
    pub fn to_toml(&self) -> String {
        let mut document = DocumentMut::new();
        Setting::all().for_each(|setting| setting.write(self, &mut document));
        document.to_string()
    }

    /// Writes what differs from `before` into the file as it is now, and leaves the rest of it alone.
    pub(crate) fn save_changes(&self, before: &Self, home: &Home) -> Result<(), SettingsError> {
        let path = home.settings_path();
        let (_, mut document) = read(&path)?;
        let is_changed = |setting: &Setting| setting.get(self).to_string() != setting.get(before).to_string();
        Setting::all().filter(is_changed).for_each(|setting| setting.write(self, &mut document));
        // The file may be a link that a dotfile manager has made.
        write_atomically(&path, document.to_string().as_bytes(), IfExists::Edit, Durability::Synced)
            .map_err(|problem| SettingsError::Unwritable { path, problem })
    }
}

#[cfg(test)]
mod tests;
