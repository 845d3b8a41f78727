//! Solo games: the same server as for friends, in this process and without a port.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use linefeud_client::{Bot, Keyring, Mode, Session, Ui};
use linefeud_core::bot::Level;
use linefeud_protocol::{Goodbye, Join, Name, Role, RoomName};
use linefeud_server::{RoomOptions, Server, ServerOptions};
use tokio::task::JoinSet;

use crate::cli::{ModeName, SoloFlags};
use crate::hosting::route_to;

/// The countdown is short, because players restart often.
const COUNTDOWN: Duration = Duration::from_secs(2);

pub(crate) fn mode(flags: &SoloFlags) -> Result<Mode> {
    let &SoloFlags { mode, level, endless, bots, .. } = flags;
    let has_levels = matches!(mode, ModeName::Classic | ModeName::Marathon | ModeName::Versus);
    ensure!(
        level.is_none() || has_levels,
        "only classic, marathon and versus have levels; leave out --level"
    );
    ensure!(!endless || mode == ModeName::Marathon, "only marathon can be endless; leave out --endless");
    ensure!(bots.is_none() || mode == ModeName::Versus, "only versus has bots; leave out --bots");
    Ok(match mode {
        ModeName::Classic => Mode::Classic { level: level.unwrap_or(1) },
        ModeName::Marathon => Mode::Marathon { level: level.unwrap_or(1), endless },
        ModeName::Sprint => Mode::Sprint,
        ModeName::Ultra => Mode::Ultra,
        ModeName::Dig => Mode::Dig,
        ModeName::Versus => {
            let level = level.map_or(Some(Level::default()), Level::new);
            let level = level.with_context(|| {
                format!("bots have levels 1 to {}; give --level one of those", Level::HIGHEST)
            })?;
            Mode::Versus { bots: bots.unwrap_or(1), level }
        }
    })
}

/// Plays game after game, until the player has had enough.
pub(crate) async fn play(ui: &mut Ui, mode: Mode, seed: Option<u64>) -> Result<()> {
    let (bots, level) =
        if let Mode::Versus { bots, level } = mode { (bots, level) } else { (0, Level::default()) };
    let mut options = ServerOptions::default();
    options.room = RoomOptions {
        seats: 1 + bots,
        min_players: 1 + bots,
        rules: Some(mode.rules()),
        countdown: COUNTDOWN,
        seed,
        is_local: true,
    };
    loop {
        let server = Server::new(options.clone())?;
        let open = |name, role| {
            Session::open(route_to(&server), RoomName::main(), Join::new(name, role), Keyring::default())
        };
        let mut session = open(ui.settings().name(), Role::Player).await?;
        session.client.set_ready(true);

        let mut opponents = JoinSet::new();
        for number in 1..=bots {
            let name = Name::salvage("bot");
            let mut session =
                open(if bots == 1 { name } else { name.numbered(number.into()) }, Role::Bot).await?;
            let mut bot = Bot::new(
                level,
                None,
                seed.map_or_else(rand::random, |seed| seed.wrapping_add(number.into())),
            );
            opponents.spawn(async move {
                while session.client.failure().is_none() {
                    session.step_with(&mut bot).await;
                }
            });
        }

        let again = ui.solo(session, mode).await;
        opponents.shutdown().await;
        server.close(Goodbye::for_good("the game is over")).await;
        if !again? {
            return Ok(());
        }
    }
}
