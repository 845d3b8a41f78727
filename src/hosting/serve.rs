//! `linefeud serve`: a server without a screen.

use std::convert::Infallible;
use std::io::Write;
use std::net::{Ipv4Addr, SocketAddr};

use anyhow::{Context, Result};
use linefeud_client::Home;
use linefeud_protocol::{Goodbye, Name, RoomName};
use linefeud_server::private::reachable_addresses;
use tracing::{info, warn};
use tracing_appender::non_blocking::NonBlockingBuilder;

use super::config::Config;
use super::flags::ServeFlags;
use super::invite::{self, Entrance};
use super::router::PortState;
use super::{ListeningServer, quoting};
use crate::secret;
use crate::stop::{Stop, StopSignals};

/// The most lines that wait for a log that nobody reads. Further lines are lost, so that no room is held up.
const MAX_WAITING_LOG_LINES: usize = 4096;

pub(crate) async fn serve(flags: &ServeFlags) -> Result<()> {
    let (mut stop, home) = (StopSignals::listen()?, Home::find()?);
    let path = flags.config.clone().unwrap_or_else(|| home.server_file());
    let file = Config::load(&path, &flags.server)?;
    let source = if file.is_some() {
        path.display().to_string()
    } else {
        format!("the defaults, as there is no {}", path.display())
    };
    let file = file.or_else(|| flags.config.is_none().then(Config::default));
    let config = flags.apply_to(
        file.with_context(|| format!("there is no file {}; check --config", path.display()))?
            .with_environment()?,
    );
    config.check()?;
    let (log, _flush_at_exit) =
        NonBlockingBuilder::default().buffered_lines_limit(MAX_WAITING_LOG_LINES).finish(std::io::stderr());
    tracing_subscriber::fmt().with_writer(log).with_target(false).init();
    if let Some(file) = config.secret_files.iter().find(|file| secret::is_exposed(file)) {
        warn!(?file, "other users can read a secret; use chmod 600");
    }
    if flags.check {
        return Ok(writeln!(std::io::stdout(), "the settings are valid: {source}")?);
    }

    let machine = || Name::salvage(&hostname::get().unwrap_or_else(|_| "server".into()).to_string_lossy());
    let (name, bind) = (config.server.name.clone().unwrap_or_else(machine), config.bind);
    let had_password = config.server.password.is_some();
    let listening = ListeningServer::start(config, &home)?;
    listening.announce(&name);
    // Scripts connect to what this line says, and `[::]` leads nowhere if IPv6 is off.
    let shown = SocketAddr::new(bind.unwrap_or(Ipv4Addr::UNSPECIFIED.into()), listening.address.port());
    let mut lines = format!("listening on ws://{shown}\n");
    if let Some(made_up) = listening.password().filter(|_| !had_password) {
        // The log never holds a password.
        lines += &format!("the password is {}\n", made_up.as_str());
    }
    std::io::stdout().write_all(lines.as_bytes())?;
    info!(settings = source, "started");
    let (likeliest, others) = reachable_addresses(listening.address);
    log_invite("players", Entrance::Direct(likeliest));
    others.into_iter().for_each(|other| info!("another address: {}", invite::typed(other)));
    if let Some(url) = &listening.public_url {
        log_invite("players elsewhere", Entrance::Url(url));
    }

    let stopped = tokio::select! {
        never = log_the_port(&listening) => match never {},
        stopped = stop.next() => stopped,
    };
    if stopped == Stop::Asked {
        info!("stopping once the running rounds are over; another signal stops at once");
        tokio::select! {
            () = listening.server.finish_rounds() => {}
            _ = stop.next() => {}
        }
    }
    listening.close(Goodbye::for_now("the server has stopped")).await;
    info!("stopped");
    Ok(())
}

fn log_invite(audience: &str, entrance: Entrance<'_>) {
    info!("{audience} join with: linefeud join {}", quoting::for_most_shells(&entrance.typed()));
    info!("or in a browser: {}", entrance.link(&RoomName::main()));
}

/// Logs each change in what the router has answered.
async fn log_the_port(listening: &ListeningServer) -> Infallible {
    let mut states = listening.opener.state();
    while states.changed().await.is_ok() {
        let state = *states.borrow_and_update();
        if let PortState::Open(port) = state {
            info!(address = %port.outer, "the router has opened the port");
            if listening.public_url.is_none() {
                log_invite("players elsewhere", Entrance::Direct(port.outer.into()));
            }
        }
        match listening.remark_on(state) {
            Some(remark) if state == PortState::Asking => info!("{remark}"),
            Some(remark) => warn!("{remark}"),
            None => {}
        }
    }
    std::future::pending().await
}
