//! Runs a solo game, stores its best and its replay, and shows its result.

use std::io::{self, ErrorKind};

use linefeud_protocol::replay::{Replay, Shelf};

use super::Ui;
use super::room::RoomEnd;
use crate::home::{Bests, Home, Run};
use crate::mode::Mode;
use crate::net::Session;
use crate::screens::{JoinedAs, RoomExit, RoomScreen, SoloResult, SoloRun};
use crate::terminal::Quit;

impl Ui {
    /// Plays one solo game and shows its result. Returns whether the player wants another.
    pub async fn solo(&mut self, mut session: Session, mode: Mode) -> Result<bool, Quit> {
        let mut screen = RoomScreen::new(session.room().clone(), JoinedAs::Solo(mode));
        let run = match self.run_room(&mut session, &mut screen, |client| SoloRun::of(client, mode)).await? {
            RoomEnd::ByPlayer(exit) => return Ok(exit == RoomExit::Restart),
            RoomEnd::ByServer(run) => run,
        };
        let best = record(&run, &self.home);
        let mut result = SoloResult::new(run, best);
        let replay = fetch_replay(&mut session).await;
        if let Err(error) = keep_replay(replay, mode, result.is_new_best(), &self.home) {
            result.report_unsaved_replay(error.kind());
        }
        self.run(&mut result).await
    }
}

/// Stores the run if it is a best. Returns the best before it, or a sentence on why that is not known.
fn record(run: &SoloRun, home: &Home) -> Result<Option<Run>, String> {
    let bests = Bests::of(home);
    bests.record(&run.mode.key(), run.figures, |best| run.beats(best)).map_err(|why| {
        let path = bests.path.display();
        format!("This run is not saved: {why}. {path} is left as it is; move it away to start anew.")
    })
}

async fn fetch_replay(session: &mut Session) -> Option<Replay> {
    session.client.want_replay();
    loop {
        match session.client.poll_replay() {
            None if session.client.failure().is_none() => session.step(None).await,
            fetched => return fetched.and_then(Result::ok),
        }
    }
}

/// Saves a run's replay. That of a best is never removed, and of the others only the newest are kept.
fn keep_replay(replay: Option<Replay>, mode: Mode, is_best: bool, home: &Home) -> io::Result<()> {
    // The name of the game says more than that of its room.
    let named = replay.and_then(|mut replay| {
        replay.header.room = mode.key().replace('/', "-").parse().ok()?;
        replay.encode()
    });
    let file = named.ok_or(ErrorKind::FileTooLarge)?;
    if is_best {
        Shelf::write(home.data(), "best", &file)?;
    } else {
        Shelf::new(home.data(), "solo", Shelf::DEFAULT_FILES, Shelf::DEFAULT_BYTES).keep(&file)?;
    }
    Ok(())
}
