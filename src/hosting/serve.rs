//! `linefeud serve`: a server without a screen.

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
use super::{ListeningServer, invite};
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
    let listening = ListeningServer::start(config, &name, &home)?;
    // Scripts connect to what this line says, and `[::]` leads nowhere if IPv6 is off.
    let shown = SocketAddr::new(bind.unwrap_or(Ipv4Addr::UNSPECIFIED.into()), listening.address.port());
    writeln!(std::io::stdout(), "listening on ws://{shown}")?;
    info!(settings = source, "started");
    let (likeliest, others) = reachable_addresses(listening.address);
    info!("players join with: linefeud join {}", invite::typed(likeliest));
    info!("or in a browser: {}", invite::link(likeliest, &RoomName::main()));
    others.into_iter().for_each(|other| info!("another address: {}", invite::typed(other)));

    if stop.next().await == Stop::Asked {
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
