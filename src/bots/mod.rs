//! `linefeud bot`: players without a screen.

mod engine;
mod flags;
mod invite;

use std::io::{IsTerminal, Write};
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use futures_util::future::try_join_all;
use futures_util::{StreamExt, TryStreamExt, stream};
use linefeud_client::private::{is_invite_to, open_checked};
use linefeud_client::{Bot, Health, Home, Keyring, Route, SeatFile, Session, Settings};
use linefeud_protocol::{Join, Name, Outcome, Role, RoomName};

use tokio::sync::watch;
use tokio::task::JoinSet;

use self::engine::Engine;
pub(crate) use self::flags::{BotFlags, pace};
use crate::report::{RoundReport, summary};

/// The most bots that connect at once: enough to start thousands quickly, and few enough for a listener's
/// backlog.
const CONNECTING_AT_ONCE: usize = 32;

/// The most engines that run at once. Each is a process that may take a whole core.
const MAX_ENGINES: usize = 16;

/// The bots in one room. They report each round once, and leave together.
struct RoomBots {
    room: RoomName,
    json: bool,
    tally: watch::Sender<RoundTally>,
}

#[derive(Default)]
struct RoundTally {
    last: Option<Outcome>,
    rounds_left: Option<u32>,
}

pub(crate) async fn run(flags: BotFlags) -> Result<()> {
    let home = Home::find()?;
    let mut join =
        flags.joining.join(Settings::load(&home)?.name(), Role::Bot, flags.target.password.as_ref());
    let (address, count) = (&flags.target.address, usize::from(flags.count));
    ensure!(
        flags.engine.is_none() || count <= MAX_ENGINES,
        "--engine runs a process for each bot; give a --count of at most {MAX_ENGINES}"
    );
    let room = flags.joining.room(Some(address))?;
    if is_invite_to(address, &room) {
        ensure!(flags.per_room.is_none(), "--per-room makes rooms, which an invite never does; leave it out");
        invite::unlock(address, &room, &mut join).await.with_context(|| format!("cannot join {address}"))?;
    }
    let mut stop = crate::stop::StopSignals::listen()?;
    // If the limit cannot be raised, the bots that find no descriptor say so.
    rlimit::increase_nofile_limit(count as u64 + 1024).ok();
    let per_room = flags.per_room.map_or(count, usize::from);
    let rooms = (1..=count.div_ceil(per_room))
        .map(|number| RoomBots::new(&flags, number))
        .collect::<Result<Vec<_>>>()?;

    let connect = async |index: usize| {
        let room_bots = rooms[index / per_room].clone();
        let name = if count == 1 { join.name.clone() } else { join.name.numbered(index + 1) };
        // A crowd gets no seat files: it is a load test, which needs its descriptors for sockets.
        let seat_file =
            (count <= 8).then(|| SeatFile::claim(&home, address, &room_bots.room, &name)).flatten();
        let join = Join { name: name.clone(), ..join.clone() };
        let session = open_checked(
            Route::Remote(address.clone()),
            room_bots.room.clone(),
            join,
            Keyring::new(seat_file, None),
        )
        .await;
        anyhow::Ok((session.with_context(|| format!("cannot join {address}"))?, name, room_bots))
    };
    let mut bots = JoinSet::new();
    let playing = async {
        let engines = flags.engine.iter().flat_map(|program| (0..count).map(|_| Engine::start(program)));
        let mut engines = try_join_all(engines).await?;
        let mut sessions = stream::iter(0..count).map(connect).buffer_unordered(CONNECTING_AT_ONCE);
        while let Some((session, name, room_bots)) = sessions.try_next().await? {
            let bot = Bot::new(flags.level, flags.pps, rand::random());
            if count == 1 && std::io::stderr().is_terminal() {
                writeln!(std::io::stderr(), "{name} has joined {}; Ctrl-C makes it leave", room_bots.room)
                    .ok();
            }
            bots.spawn(play(session, bot, engines.pop(), name, room_bots));
        }
        while let Some(finished) = bots.join_next().await {
            finished??;
        }
        Ok(())
    };
    let result = tokio::select! {
        result = playing => result,
        _ = stop.next() => Ok(()),
    };
    rooms.iter().for_each(|room_bots| room_bots.tally.send_modify(|tally| tally.rounds_left = Some(0)));
    bots.join_all().await;
    result
}

async fn play(
    mut session: Session,
    mut bot: Bot,
    mut engine: Option<Engine>,
    name: Name,
    room_bots: Arc<RoomBots>,
) -> Result<()> {
    let mut tally = room_bots.tally.subscribe();
    let mut was_connected = true;
    let result = loop {
        let step = async {
            match &mut engine {
                Some(engine) => engine.step(&mut session, &mut bot, &name).await,
                None => session.step_with(&mut bot).await,
            }
        };
        tokio::select! {
            _ = tally.wait_for(|tally| tally.rounds_left == Some(0)) => break Ok(()),
            () = step => {}
        }
        let client = &mut session.client;
        if let Some(failure) = client.failure() {
            bail!("the game has ended: {failure}");
        }
        let is_connected = !matches!(client.health(), Health::Reconnecting { .. });
        if std::mem::replace(&mut was_connected, is_connected) != is_connected {
            let change =
                if is_connected { "is back" } else { "lost the connection to the server, and keeps trying" };
            writeln!(std::io::stderr(), "{name} {change}").ok();
        }
        let me = client.me();
        let played = client
            .poll_outcome()
            .filter(|outcome| outcome.standings.iter().any(|each| Some(each.player) == me));
        if let Some(Err(error)) = played.map(|outcome| room_bots.report(outcome)) {
            break Err(error);
        }
    };
    session.leave().await;
    if let Some(engine) = engine {
        engine.quit().await;
    }
    result
}

impl RoomBots {
    fn new(flags: &BotFlags, number: usize) -> Result<Arc<Self>> {
        let mut room = flags.joining.room(Some(&flags.target.address))?;
        if flags.per_room.is_some() {
            room = format!("{room}-{number}").parse().context("--room is too long to be numbered")?;
        }
        Ok(Arc::new(Self {
            room,
            json: flags.json,
            tally: watch::Sender::new(RoundTally { last: None, rounds_left: flags.rounds }),
        }))
    }

    fn report(&self, outcome: Outcome) -> Result<()> {
        let line = if self.json {
            serde_json::to_string(&RoundReport::new(&self.room, &outcome))?
        } else {
            summary(&self.room, &outcome)
        };
        let mut printed = Ok(());
        // The line is printed while the tally is locked, or the last round could end the process first.
        self.tally.send_if_modified(|tally| {
            let is_new = tally.last.as_ref() != Some(&outcome);
            if is_new {
                printed = writeln!(std::io::stdout(), "{line}");
                *tally = RoundTally {
                    last: Some(outcome),
                    rounds_left: tally.rounds_left.map(|left| left.saturating_sub(1)),
                };
            }
            is_new
        });
        printed.context("cannot print a result")
    }
}
