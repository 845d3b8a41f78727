//! The commands that put up a screen.

use std::io::Write;

use anyhow::{Context, Result, anyhow, ensure};
use linefeud_client::private::{follow_invite, host_server, is_invite_to, practise};
use linefeud_client::{
    Address, Choice, ConnectError, Home, Identities, Keyring, Quit, Route, Search, SeatFile, Session,
    Settings, Ui,
};
use linefeud_protocol::replay::Playback;
use linefeud_protocol::{Goodbye, Join, Role, RoomName};

use crate::cli::{JoinFlags, OptionalTargetFlags, SeatFlags};
use crate::hosting::{ListeningServer, ServerFlags, WatchedServer, route_to};
use crate::operate::OperatorFlags;
use crate::solo::{self, SoloFlags, Wanted};
use crate::workers::workers;

/// Checks what a screen needs, before anything is started that would have to be undone.
fn prepare() -> Result<(Home, Settings)> {
    let home = Home::find()?;
    let settings = Settings::load(&home)?;
    ensure!(
        Ui::has_terminal(),
        "this command needs a terminal, and has none; run it in one, or use `serve` or `bot`"
    );
    Ok((home, settings))
}

pub(crate) async fn menu() -> Result<()> {
    let (home, settings) = prepare()?;
    let mut ui = Ui::open(home.clone(), settings)?;
    loop {
        let played = match ui.menu().await? {
            Choice::Host => host_from_menu(&mut ui, &home).await,
            Choice::Join => visit_from_menu(&mut ui, &home, Role::Player).await,
            Choice::Watch => visit_from_menu(&mut ui, &home, Role::Spectator).await,
            Choice::Solo(mode) => solo::play(&mut ui, mode, None).await,
            Choice::Quit => return Ok(()),
        };
        match played {
            Err(error) if !error.is::<Quit>() => ui.tell("Linefeud", &format!("{error:#}")).await?,
            other => other?,
        }
    }
}

pub(crate) async fn host(server: &ServerFlags, seat: &SeatFlags) -> Result<()> {
    let (home, settings) = prepare()?;
    let room = seat.joining.room(None)?;
    let listening = ListeningServer::host(server, &home)?;
    host_on(&mut Ui::open(home.clone(), settings)?, &home, listening, room, seat).await
}

pub(crate) async fn visit(
    target: &OptionalTargetFlags,
    joining: &JoinFlags,
    operator: &OperatorFlags,
    role: Role,
    is_ready: bool,
) -> Result<()> {
    let operator_secret = operator.secret()?;
    let (home, settings) = prepare()?;
    let room = joining.room(target.address.as_ref())?;
    let join = Join { operator_secret, ..joining.join(settings.name(), role, target.password.as_ref()) };
    let invite = target.address.as_ref().filter(|address| is_invite_to(address, &room));
    let (mut session, mut ui) = if let Some(address) = invite {
        let mut ui = Ui::open(home.clone(), settings)?;
        let connect = async |join| connect(&home, address, room.clone(), join).await;
        let Some(opened) = follow_invite(&mut ui, address, &room, join, connect).await? else {
            return Ok(());
        };
        (opened.with_context(|| format!("cannot join {address}"))?, ui)
    } else if let Some(address) = &target.address {
        let session =
            connect(&home, address, room, join).await.with_context(|| format!("cannot join {address}"))?;
        (session, Ui::open(home, settings)?)
    } else {
        let mut ui = Ui::open(home.clone(), settings)?;
        let search = Search { join, room: joining.room.clone(), goes_straight_in: true };
        let Some(session) = find(&mut ui, &home, search).await? else { return Ok(()) };
        (session, ui)
    };
    if is_ready {
        session.client.set_ready(true);
    }
    let Some(failure) = ui.visit(session).await? else { return Ok(()) };
    let error = anyhow!("the game has ended: {failure}");
    // The error is shown on the screen too, since a window that was opened for this command closes with it.
    ui.tell("Linefeud", &error.to_string()).await.ok();
    Err(error)
}

pub(crate) async fn solo(flags: &SoloFlags) -> Result<()> {
    let wanted = flags.wanted()?;
    let (home, settings) = prepare()?;
    let mut ui = Ui::open(home, settings)?;
    match wanted {
        Wanted::Game(mode) => solo::play(&mut ui, mode, flags.seed).await,
        Wanted::Practice(setup) => Ok(practise(&mut ui, *setup, flags.seed).await?),
    }
}

pub(crate) async fn replay(playback: Playback) -> Result<()> {
    let (home, settings) = prepare()?;
    Ok(Ui::open(home, settings)?.replay(playback).await?)
}

pub(crate) async fn doctor() -> Result<()> {
    let (home, settings) = prepare()?;
    let verdict = Ui::open(home, settings)?.doctor().await?;
    Ok(writeln!(std::io::stdout(), "{verdict}")?)
}

async fn host_from_menu(ui: &mut Ui, home: &Home) -> Result<()> {
    let listening = ListeningServer::host(&ServerFlags::default(), home)?;
    host_on(ui, home, listening, RoomName::main(), &SeatFlags::default()).await
}

async fn host_on(
    ui: &mut Ui,
    home: &Home,
    listening: ListeningServer,
    room: RoomName,
    seat: &SeatFlags,
) -> Result<()> {
    let join = seat.joining.join(ui.settings().name(), Role::Player, listening.password());
    let goodbye = Goodbye::for_good(&format!(
        "the host, {}, closed the server; join again if they start another",
        join.name
    ));
    let (mut is_ready, identities) = (seat.ready, Identities::of(home, &join.name));
    let route = route_to(&listening.server, workers()?);
    let enter = async || {
        let opened = Session::open(
            route.clone(),
            room.clone(),
            join.clone(),
            Keyring::new(None, Some(identities.clone())),
        )
        .await;
        // A friend who is already looking goes straight in, and any sooner would miss the host's room.
        listening.announce(&join.name);
        let mut session = opened?;
        if std::mem::take(&mut is_ready) {
            session.client.set_ready(true);
        }
        Ok(session)
    };
    let played = host_server(ui, &WatchedServer::new(&listening), (&room, &join), enter).await;
    listening.close(goodbye).await;
    Ok(played?)
}

async fn visit_from_menu(ui: &mut Ui, home: &Home, role: Role) -> Result<()> {
    let search = Search { join: Join::new(ui.settings().name(), role), room: None, goes_straight_in: false };
    let Some(session) = find(ui, home, search).await? else { return Ok(()) };
    ui.visit(session).await?.map_or(Ok(()), |failure| Err(anyhow!("the game has ended: {failure}")))
}

async fn find(ui: &mut Ui, home: &Home, search: Search) -> Result<Option<Session>, Quit> {
    ui.search(search, async |address, room, join| connect(home, address, room, join).await).await
}

async fn connect(
    home: &Home,
    address: &Address,
    room: RoomName,
    join: Join,
) -> Result<Session, ConnectError> {
    let seat_file =
        if join.role == Role::Spectator { None } else { SeatFile::claim(home, address, &room, &join.name) };
    let identities = Some(Identities::of(home, &join.name));
    let session =
        Session::open(Route::Remote(address.clone()), room, join, Keyring::new(seat_file, identities))
            .await?;
    home.remember_server(address);
    Ok(session)
}
