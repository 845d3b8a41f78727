//! Solo games: the same server as for friends, in this process and without a port.

mod flags;

use std::time::Duration;

use anyhow::Result;
use linefeud_client::private::{ClientExt, Opposition, SoloGame};
use linefeud_client::{Bot, Keyring, Mode, Session, Ui};
use linefeud_core::bot::Level;
use linefeud_protocol::{Goodbye, Join, Name, Role, RoomName};
use linefeud_server::{RoomOptions, Server, ServerOptions};
use tokio::task::JoinSet;

pub(crate) use self::flags::{SoloFlags, Wanted};
use crate::hosting::route_to;
use crate::workers::workers;

/// The countdown is short, because players restart often.
const COUNTDOWN: Duration = Duration::from_secs(2);

/// Plays game after game, until the player has had enough.
pub(crate) async fn play(ui: &mut Ui, mode: Mode, seed: Option<u64>) -> Result<()> {
    let Opposition { bots, level, pace, first_to, .. } = match mode.into() {
        SoloGame::Versus(opposition) => opposition,
        _ => Opposition::of(0, Level::default()),
    };
    let mut options = ServerOptions::default();
    options.room = RoomOptions {
        seats: 1 + bots,
        min_players: 1 + bots,
        rules: Some(mode.rules()),
        countdown: COUNTDOWN,
        seed,
        // A local round ends when its last person is out, but in a set the bots must settle who won it.
        is_local: first_to == 1 || bots == 1,
    };
    let workers = workers()?;
    loop {
        let server = Server::new(options.clone())?;
        let route = route_to(&server, workers);
        let open = |name, role| {
            Session::open(route.clone(), RoomName::main(), Join::new(name, role), Keyring::default())
        };
        let mut session = open(ui.settings().name(), Role::Player).await?;
        if first_to > 1 {
            let mut options = session.client.options();
            (options.released.first_to, options.released.seats) = (first_to, 1 + bots);
            session.client.change_options(&options);
        }
        session.client.set_ready(true);

        let mut opponents = JoinSet::new();
        for number in 1..=bots {
            let name = Name::salvage("bot");
            let mut session =
                open(if bots == 1 { name } else { name.numbered(number.into()) }, Role::Bot).await?;
            let mut bot = Bot::new(
                level,
                pace,
                seed.map_or_else(rand::random, |seed| seed.wrapping_add(number.into())),
            );
            let playing = async move {
                while session.client.failure().is_none() {
                    session.step_with(&mut bot).await;
                }
            };
            opponents.spawn_on(playing, workers);
        }

        let again = ui.solo(session, mode).await;
        opponents.shutdown().await;
        server.close(Goodbye::for_good("the game is over")).await;
        if !again? {
            return Ok(());
        }
    }
}
