//! Runs the screens of replays, and reads and writes their files.

use std::path::PathBuf;

use chrono::{DateTime, Local};
use linefeud_client_logic::NoReplay;
use linefeud_protocol::replay::{Playback, Replay, Shelf};
use tokio::time::{Instant, sleep_until};

use super::Ui;
use crate::home::trouble;
use crate::input::KeyUse;
use crate::screens::{Picked, ReplayAnswer, ReplayList, ReplayScreen};
use crate::terminal::Quit;

impl Ui {
    pub async fn replay(&mut self, playback: Playback) -> Result<(), Quit> {
        let (mut screen, started) = (ReplayScreen::new(playback), Instant::now());
        loop {
            screen.update(&self.context, started.elapsed());
            self.paint(KeyUse::Board, |canvas, context| screen.draw(canvas, context))?;
            let deadline = screen.deadline();
            let input = tokio::select! {
                input = self.next_input() => input?,
                () = sleep_until(started + deadline.unwrap_or_default()), if deadline.is_some() => continue,
            };
            screen.update(&self.context, started.elapsed());
            match screen.handle(&input, &self.context) {
                Some(ReplayAnswer::Copy(text)) => self.terminal.copy(&text),
                Some(ReplayAnswer::Leave) => return Ok(()),
                None => {}
            }
        }
    }

    pub(super) async fn browse_replays(&mut self) -> Result<(), Quit> {
        let mut list = ReplayList::new(&Shelf::folder(self.home.data()), Shelf::list(self.home.data()));
        loop {
            self.read_rows_in_view(&mut list);
            match self.step(&mut list).await? {
                Some(Picked::Chosen(path)) => match Replay::open(&path).and_then(Playback::new) {
                    Ok(playback) => self.replay(playback).await?,
                    Err(why) => self.tell("Linefeud", &format!("cannot open that replay: {why}")).await?,
                },
                Some(Picked::Back) => return Ok(()),
                None => {}
            }
        }
    }

    /// Saves a replay that the player asked the server for. Returns its path, or why there is no file.
    pub(super) fn save_replay(&self, fetched: Result<Replay, NoReplay>) -> Result<PathBuf, String> {
        let file = fetched.map_err(|why| why.to_string())?.encode().ok_or("it is too large")?;
        Shelf::write(self.home.data(), "saved", &file).map_err(|error| trouble(&error))
    }

    fn read_rows_in_view(&self, list: &mut ReplayList) {
        for (index, path) in list.unread_in_view(self.terminal.window()) {
            match Replay::open(&path) {
                Ok(Replay { header, .. }) => {
                    let ended = DateTime::from_timestamp_secs(header.ended as i64).unwrap_or_default();
                    list.describe(index, &header, ended.with_timezone(&Local).naive_local());
                }
                Err(_) => list.describe_unreadable(index),
            }
        }
    }
}
