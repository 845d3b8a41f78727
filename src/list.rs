//! `list`: servers and their rooms, for people and for scripts.

use std::io::{self, Write};
use std::net::SocketAddr;
use std::time::Duration;

use anyhow::{Context, Result};
use linefeud_client::{Answer, ConnectError, Failure, Found, Survey};
use linefeud_protocol::Password;
use serde_json::{Value, json};
use tokio::time::timeout;

use crate::cli::OptionalTargetFlags;

const LOOKING_TIME: Duration = Duration::from_secs(3);

/// The extra time in which a server that was found at the last moment may answer.
const LAST_ANSWER_TIME: Duration = Duration::from_millis(500);

const PASSWORD_WARNING: &str = "warning: every server that is found and asks for a password gets this one; give an \
    address to send it to that server alone";

pub(crate) async fn run(target: &OptionalTargetFlags, is_json: bool) -> Result<()> {
    let password = target.password.as_ref();
    let Some(address) = &target.address else {
        if password.is_some() {
            writeln!(io::stderr(), "linefeud: {PASSWORD_WARNING}").ok();
        }
        let survey = look(password).await;
        if survey.servers().next().is_none() {
            writeln!(io::stderr(), "linefeud: {}", survey.advice()).ok();
        }
        return Ok(print(survey.servers(), is_json)?);
    };
    let answer = match Answer::ask(address, password).await {
        answer @ Answer::Failed(ConnectError::Failed(Failure::Version(_) | Failure::Dismissed(_))) => answer,
        Answer::Failed(error) => return Err(error).with_context(|| format!("cannot list {address}")),
        answer => answer,
    };
    let name = if let Answer::Rooms(listing) = &answer { listing.name.clone() } else { None };
    let server = Found { name, sockets: Vec::new(), address: address.clone(), answer };
    Ok(print([&server].into_iter(), is_json)?)
}

async fn look(password: Option<&Password>) -> Survey {
    let mut survey = Survey::start(Vec::new(), password.cloned());
    if survey.is_looking() {
        let looking = async {
            loop {
                survey.step().await;
            }
        };
        timeout(LOOKING_TIME, looking).await.ok();
    }
    let answering = async {
        while survey.servers().any(|server| matches!(server.answer, Answer::Awaited)) {
            survey.step().await;
        }
    };
    timeout(LAST_ANSWER_TIME, answering).await.ok();
    survey
}

fn print<'a>(servers: impl Iterator<Item = &'a Found>, is_json: bool) -> io::Result<()> {
    let mut out = io::stdout().lock();
    if is_json {
        return writeln!(out, "{}", json!({ "servers": servers.map(server_json).collect::<Vec<_>>() }));
    }
    for server in servers {
        match &server.name {
            Some(name) if server.sockets.is_empty() => writeln!(out, "{name}  {}", server.address)?,
            Some(name) => {
                let sockets: Vec<_> = server.sockets.iter().map(SocketAddr::to_string).collect();
                writeln!(out, "{name}  {}", sockets.join("  "))?;
            }
            None => writeln!(out, "{}", server.address)?,
        }
        if let Some(problem) = problem(&server.answer) {
            writeln!(out, "  {problem}")?;
        }
        let rooms = server.answer.rooms();
        let width = rooms.iter().map(|room| room.name.as_str().len()).max().unwrap_or(0);
        for room in rooms {
            writeln!(out, "  {:width$}  {}", room.name, Answer::describe(room))?;
        }
    }
    Ok(())
}

fn problem(answer: &Answer) -> Option<String> {
    match answer {
        Answer::Rooms(_) => None,
        Answer::Locked(reason) => Some(reason.to_string()),
        Answer::Failed(error) => Some(error.to_string()),
        Answer::Awaited => Some(ConnectError::NoAnswer.to_string()),
    }
}

fn server_json(server: &Found) -> Value {
    let ip = |socket: &SocketAddr| match socket {
        SocketAddr::V6(socket) if socket.scope_id() != 0 => format!("{}%{}", socket.ip(), socket.scope_id()),
        _ => socket.ip().to_string(),
    };
    json!({
        "name": server.name,
        "address": server.address.to_string(),
        "addresses": server.sockets.iter().map(ip).collect::<Vec<_>>(),
        "port": server.address.host_and_port().1,
        "locked": matches!(server.answer, Answer::Locked(_)),
        "problem": problem(&server.answer),
        "rooms": server.answer.rooms(),
    })
}
