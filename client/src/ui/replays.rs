//! Runs the screens of replays.

use linefeud_protocol::replay::{Playback, Replay};
use tokio::time::{Instant, sleep_until};

use super::Ui;
use crate::screens::{ReplayList, ReplayScreen};
use crate::terminal::Quit;

impl Ui {
    pub async fn replay(&mut self, playback: Playback) -> Result<(), Quit> {
        let (mut screen, started) = (ReplayScreen::new(playback), Instant::now());
        loop {
            screen.update(&self.context, started.elapsed());
            screen.copied.take().inspect(|text| self.terminal.copy(text));
            self.paint(false, |canvas, context| screen.draw(canvas, context))?;
            let deadline = screen.deadline();
            let input = tokio::select! {
                input = self.next_input() => input?,
                () = sleep_until(started + deadline.unwrap_or_default()), if deadline.is_some() => continue,
            };
            screen.update(&self.context, started.elapsed());
            if screen.handle(&input, &self.context) {
                return Ok(());
            }
        }
    }

    pub(super) async fn browse_replays(&mut self) -> Result<(), Quit> {
        let mut list = ReplayList::new(&self.context.home);
        while let Some(path) = self.run(&mut list).await? {
            match Replay::open(&path).and_then(Playback::new) {
                Ok(playback) => self.replay(playback).await?,
                Err(why) => self.tell("Linefeud", &format!("cannot open that replay: {why}")).await?,
            }
        }
        Ok(())
    }
}
