//! Runs a solo game, stores its best and its replay, and shows its result.

use std::io::{self, ErrorKind};
use std::time::Duration;

use linefeud_client_logic::Client;
use linefeud_protocol::replay::{Replay, Shelf};
use tokio::time::sleep;

use super::Ui;
use super::room::RoomEnd;
use crate::home::{Bests, BestsError, Home, Record, is_disk_full, trouble};
use crate::net::Session;
use crate::screens::{JoinedAs, RoomExit, RoomScreen, SoloResult, SoloRun};
use crate::solo::{Mode, RunLog, SoloGame};
use crate::terminal::Quit;

/// A replay is named after its game in the place of a room, whose name is no longer than this.
const MAX_ROOM_CHARS: usize = 32;
const RETRY_EVERY: Duration = Duration::from_secs(1);

impl Ui {
    /// Plays one solo game and shows its result. Returns whether the player wants another.
    pub async fn solo(&mut self, mut session: Session, mode: Mode) -> Result<bool, Quit> {
        let (game, bindings, mut log) =
            (SoloGame::from(mode), self.context.settings.keys.clone(), RunLog::default());
        let mut screen = RoomScreen::new(session.room().clone(), JoinedAs::Solo(game));
        let follow = |client: &Client, screen: &mut RoomScreen| {
            log.faults += u32::from(screen.presses().take_fault(&bindings).is_some());
            log.keys = screen.presses().total();
            client.game().into_iter().for_each(|board| log.note_splits(game, board));
            SoloRun::of(client, game, &log)
        };
        let run = match self.run_room(&mut session, &mut screen, follow).await? {
            RoomEnd::ByPlayer(exit) => return Ok(exit == RoomExit::Restart),
            RoomEnd::ByServer(run) => run,
        };
        let mut best = record(&run, &self.home);
        let replay = fetch_replay(&mut session).await;
        let mut result = SoloResult::new(run);
        // While the disk is full, the player can free some space and lose nothing.
        while store(&mut result, &best, replay.as_ref(), &self.home) == Stored::NotYet {
            tokio::select! {
                answer = self.run(&mut result) => return answer,
                () = sleep(RETRY_EVERY) => {}
            }
            if matches!(best, Err(BestsError::DiskFull)) {
                best = record(result.run(), &self.home);
            }
        }
        self.run(&mut result).await
    }
}

#[derive(PartialEq)]
enum Stored {
    AsFarAsPossible,
    /// The disk is full.
    NotYet,
}

fn record(run: &SoloRun, home: &Home) -> Result<Record, BestsError> {
    Bests::of(home).record(run.game, run.counted())
}

/// Stores the replay of a run that has been recorded, and puts what came of both on the screen.
fn store(
    result: &mut SoloResult,
    best: &Result<Record, BestsError>,
    replay: Option<&Replay>,
    home: &Home,
) -> Stored {
    result.report_best(best.as_ref().cloned().map_err(|why| explain(why, home)));
    // The replay waits too, since a best's goes on another shelf.
    if matches!(best, Err(BestsError::DiskFull)) {
        return Stored::NotYet;
    }
    let failure = keep_replay(replay.cloned(), result.run().game, result.is_new_best(), home).err();
    result.report_replay(failure.as_ref().map(trouble));
    if failure.as_ref().is_some_and(is_disk_full) { Stored::NotYet } else { Stored::AsFarAsPossible }
}

fn explain(why: &BestsError, home: &Home) -> String {
    let path = Bests::of(home).path;
    let advice = match why {
        BestsError::DiskFull => "Free some space while this is shown, and it is saved.".to_owned(),
        BestsError::Unavailable(_) => format!("Check {}.", path.display()),
        BestsError::Damaged(_) | BestsError::TooNew => {
            format!("{} is left as it is; move it away to start anew.", path.display())
        }
    };
    format!("This run is not saved: {why}. {advice}")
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
fn keep_replay(replay: Option<Replay>, game: SoloGame, is_best: bool, home: &Home) -> io::Result<()> {
    // The name of the game says more than that of its room.
    let named = replay.and_then(|mut replay| {
        replay.header.room = game
            .key()
            .replace(['/', '.'], "-")
            .chars()
            .take(MAX_ROOM_CHARS)
            .collect::<String>()
            .parse()
            .ok()?;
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
