//! Reads the permanent rooms of `server.toml`. Their options are the rows of [`OPTIONS`].

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use linefeud_client::private::{TomlEntry, TomlProblem};
use linefeud_core::bot::Level;
use linefeud_protocol::private::{BadOption, OPTIONS, OptionRow, OptionSet};
use linefeud_protocol::{Options, RoomName, Value};
use linefeud_server::private::PermanentRoomExt;
use linefeud_server::{PermanentRoom, RoomOptions};

use super::config_values::{password, table, unknown_key};

/// Reads the table `rooms`. Each room starts with the seats and the fewest players of `usual`.
pub(super) fn read_rooms(
    rooms: &TomlEntry<'_>,
    usual: &RoomOptions,
    config: &Path,
    secret_files: &mut Vec<PathBuf>,
) -> Result<BTreeMap<RoomName, PermanentRoom>, TomlProblem> {
    let mut permanent = BTreeMap::new();
    for entry in table(rooms)? {
        let name: RoomName = entry.written_key.parse().map_err(|why| entry.unusable(why))?;
        let room = read_room(&entry, usual, config, secret_files)?;
        if name == RoomName::main() && room.password.is_some() {
            return Err(entry.problem("is open to all; move its password to the top, for the whole server"));
        } else if name == RoomName::main() && room.options.unlisted {
            return Err(entry.problem("is always listed; remove `unlisted`"));
        } else if permanent.insert(name, room).is_some() {
            return Err(entry.problem("is there twice; remove one"));
        }
    }
    Ok(permanent)
}

fn read_room(
    heading: &TomlEntry<'_>,
    usual: &RoomOptions,
    config: &Path,
    secret_files: &mut Vec<PathBuf>,
) -> Result<PermanentRoom, TomlProblem> {
    let (mut room, entries) = (PermanentRoom::default(), table(heading)?);
    room.min_players = usual.min_players;
    for entry in &entries {
        match entry.key.as_str() {
            "password" | "password_file" => room.password = Some(password(entry, config, secret_files)?),
            "min_players" => room.min_players = entry.number(1..=*Options::SEATS.end())?,
            "bots" => room.bots = entry.list(|each| each.number(1..=Level::HIGHEST))?,
            key if OPTIONS.iter().any(|row| row.key == key) => {}
            _ => return Err(unknown_key(entry)),
        }
    }
    let mut options = OptionSet::from(Options { seats: usual.seats, ..Options::default() });
    // Options are chosen in the table's order, so that a ruleset resets only what the file leaves open.
    for row in OPTIONS {
        if let Some(entry) = entries.iter().find(|entry| entry.key == row.key) {
            read_option(entry, row, &mut options)?;
        }
    }
    for entry in &entries {
        if let Some(row) = OptionRow::of_key(&entry.key)
            && let Some(successor) = row.successor()
            && entry.item.as_bool().map(Value::Flag) != Some(row.value(&options))
        {
            return Err(entry.problem(format!("disagrees with `{}`; remove it", successor.key)));
        }
    }
    room.set_option_set(options);
    if room.bots.len().max(room.min_players.into()) > room.options.seats.into() {
        return Err(heading.problem("has fewer `seats` than `bots` or `min_players`"));
    }
    Ok(room)
}

/// A choice may be written in any letter case, with spaces or hyphens for underscores.
fn read_option(entry: &TomlEntry<'_>, row: &OptionRow, options: &mut OptionSet) -> Result<(), TomlProblem> {
    let word = entry.item.as_str().map(|text| text.trim().to_ascii_lowercase().replace([' ', '-'], "_"));
    let number = entry.item.as_integer().and_then(|number| number.try_into().ok());
    let value = word
        .as_deref()
        .map(Value::word)
        .or(number.map(Value::Number))
        .or(entry.item.as_bool().map(Value::Flag));
    let chosen = value.ok_or_else(|| row.complaint()).and_then(|value| row.choose(options, &value));
    chosen.map_err(|complaint| match (complaint, word) {
        (BadOption::NoChoice(choices), Some(word)) => {
            entry.unusable(format!("unknown variant `{word}`, expected one of `{}`", choices.join("`, `")))
        }
        (complaint, _) => entry.problem(complaint),
    })
}

#[cfg(test)]
mod tests {
    use linefeud_client::private::TomlFile;
    use linefeud_core::Rules;
    use linefeud_core::private::Ruleset;
    use linefeud_protocol::private::OptionRange;

    use super::*;
    use crate::hosting::config::DIALECT;

    fn options_of(lines: &str) -> Result<OptionSet, String> {
        let file = TomlFile::parse(&format!("[den]\n{lines}"), DIALECT).unwrap();
        let room = read_room(
            &file.entries().remove(0).unwrap(),
            &RoomOptions::default(),
            Path::new(""),
            &mut Vec::new(),
        );
        room.map(|room| room.option_set()).map_err(|problem| problem.text)
    }

    #[test]
    fn every_option_takes_its_whole_range_and_nothing_else() {
        for row in OPTIONS {
            let (good, bad): (Vec<_>, _) = match row.range {
                OptionRange::Flag { .. } => {
                    ([false, true].map(|flag| (flag.to_string(), Value::Flag(flag))).into(), vec![1])
                }
                OptionRange::Number { least, most, .. } => (
                    [least, most].map(|number| (number.to_string(), Value::Number(number))).into(),
                    vec![i64::from(least) - 1, i64::from(most) + 1, i64::from(most) + (1 << 32)],
                ),
                OptionRange::Choice(choices) => (
                    choices.iter().map(|each| (format!("'{}'", each.key), Value::word(each.key))).collect(),
                    vec![0],
                ),
            };
            let read =
                |text: &str| options_of(&format!("{} = {text}", row.key)).map(|options| row.value(&options));
            for (text, value) in good {
                assert_eq!(read(&text), Ok(value));
            }
            for text in bad.iter().map(i64::to_string).chain(["1.5".to_owned(), "[1]".to_owned()]) {
                assert_eq!(read(&text), Err(format!("`{}` {}", row.key, row.complaint())));
            }
        }
    }

    #[test]
    fn the_ruleset_decides_the_previews_unless_they_are_given_before_or_after_it() {
        let files = ["classic = true", "previews = 4\nclassic = true", "classic = true\npreviews = 4"];
        assert_eq!(files.map(|lines| options_of(lines).unwrap().released.previews), [1, 4, 4]);
    }

    #[test]
    fn a_room_plays_the_ruleset_that_it_names() {
        for ruleset in Ruleset::ALL {
            assert_eq!(options_of(&format!("rules = '{ruleset}'")).unwrap().rules(), ruleset.rules());
        }
        let slow = options_of("garbage_delay_ticks = 30\nrules = 'Surge'\nclassic = false").unwrap();
        assert_eq!(slow.rules(), Rules { garbage_delay: 30, ..Rules::SURGE });
        let both = options_of("rules = 'surge'\nclassic = true");
        assert_eq!(both, Err("`classic` disagrees with `rules`; remove it".to_owned()));
    }
}
