//! Carries out the operator's commands. Each answer is lines for a person.

use std::sync::Arc;

use linefeud_protocol::private::{Likeness, normal_name};
use linefeud_protocol::{Command, Goodbye, Name, Operation, RoomName};
use tracing::{info, warn};

use super::Hall;
use super::record::date;
use crate::door::{Ban, Caller, Refusal, Target, Visitor};
use crate::room::Member;

/// A report has at most as many lines as fit one packet.
const MAX_LINES: usize = 1000;

/// The answer to a command, in words for the operator.
pub(crate) enum Report {
    Done(Vec<String>),
    Failed(String),
}

impl Hall {
    pub(crate) async fn operate(
        self: &Arc<Self>,
        room: &RoomName,
        caller: Caller,
        operation: Operation,
    ) -> Result<Report, Refusal> {
        self.door
            .admit(&Visitor { operator_secret: Some(&operation.secret), ..Visitor::new(caller) }, None)?;
        info!(peer = %caller, %room, command = ?operation.command, "operator");
        let mut lines = match self.obey(room, operation.command).await {
            Ok(lines) => lines,
            Err(reason) => return Ok(Report::Failed(reason)),
        };
        if lines.len() > MAX_LINES {
            let more = format!("and {} more", lines.len() - MAX_LINES);
            lines.splice(MAX_LINES.., [more]);
        }
        Ok(Report::Done(lines))
    }

    /// Bans someone from every room, and across restarts.
    pub(crate) async fn ban(self: &Arc<Self>, ban: Ban) -> Result<String, String> {
        if !self.door.bans.add(ban.clone()) {
            return Err("the server can hold no more bans; lift some".to_owned());
        }
        let refusal = if matches!(ban.target, Target::Address(_)) {
            Refusal::BannedAddress
        } else {
            Refusal::BannedIdentity
        };
        for (_, room) in self.each_room() {
            for (member, caller) in room.members().into_iter().filter(|(member, _)| !member.is_operator) {
                let targets = [
                    member.identity.map(Target::Identity),
                    caller.and_then(Caller::address).map(Target::Address),
                ];
                if targets.contains(&Some(ban.target)) {
                    room.call(|room, now| room.remove(member.player, &refusal.goodbye(), now));
                }
            }
        }
        info!(ban = describe(&ban), "banned");
        self.save_bans().await.map(|()| format!("banned {}", describe(&ban)))
    }

    async fn obey(self: &Arc<Self>, room: &RoomName, command: Command) -> Result<Vec<String>, String> {
        if matches!(command, Command::Bans | Command::Unban(_)) {
            // Another server on this home may have added some. If the file fails, ours are all that we know.
            self.ban_saver.sync().await.ok();
        }
        let line = match command {
            Command::Who => return Ok(or_else(self.who(), "nobody is here")),
            Command::Bans => {
                return Ok(or_else(self.door.bans.all().iter().map(describe).collect(), "nobody is banned"));
            }
            Command::Announce(text) => {
                let rooms = self.each_room();
                rooms.iter().for_each(|(_, room)| {
                    room.call(|room, now| room.notify_all(&format!("The operator says: {text}"), now))
                });
                format!("rooms told: {}", rooms.len())
            }
            Command::Kick(name) => {
                let (member, _) = self.find(room, name.as_str())?;
                let goodbye =
                    Goodbye::for_good("the operator has removed you from the room; you may join again");
                let shared = self.state().rooms.get(room).cloned();
                shared.inspect(|room| room.call(|room, now| room.remove(member.player, &goodbye, now)));
                format!("removed {} from {room}", member.name)
            }
            Command::Ban(name) => {
                let (member, _) = self.find(room, name.as_str())?;
                let identity = member.identity.ok_or("they have no identity; use kick or ban-address")?;
                self.ban(Ban { target: Target::Identity(identity), name: Some(member.name) }).await?
            }
            Command::BanAddress(who) => self.ban(self.address_ban(room, who.as_str())?).await?,
            Command::Unban(who) => {
                let address = who.as_str().parse().ok().map(Target::address);
                let named = called(who.as_str(), self.door.bans.all(), |ban| ban.name.as_ref());
                let lifted = self.door.bans.lift(|ban| Some(ban.target) == address || named.contains(ban));
                if lifted.is_empty() {
                    return Err(format!("{who} is not banned; `bans` lists who is"));
                }
                self.save_bans().await?;
                return Ok(lifted.iter().map(|ban| format!("lifted the ban of {}", describe(ban))).collect());
            }
        };
        Ok(vec![line])
    }

    fn address_ban(&self, room: &RoomName, who: &str) -> Result<Ban, String> {
        if let Ok(ip) = who.parse() {
            return Ok(Ban { target: Target::address(ip), name: None });
        }
        let (member, caller) = self.find(room, who)?;
        let address = caller
            .and_then(Caller::address)
            .ok_or("they are not connected; give the address from the server's log")?;
        Ok(Ban { target: Target::Address(address), name: Some(member.name) })
    }

    fn who(&self) -> Vec<String> {
        let mut lines = Vec::new();
        for (name, room) in self.each_room() {
            for (member, caller) in room.members() {
                let (role, from) = (
                    if member.is_seated { "plays" } else { "watches" },
                    caller.map_or("-".to_owned(), |caller| caller.to_string()),
                );
                lines.push(format!("{name:16} {:20} {role:7} {from}", member.name));
            }
        }
        for (name, record) in self.state().kept.iter().filter(|(_, record)| record.is_precious()) {
            let minutes = record.kept_until.unwrap_or_default().saturating_sub(date()).as_secs().div_ceil(60);
            lines.push(format!("{name:16} is empty, and kept for {minutes} min"));
        }
        lines
    }

    fn find(&self, room: &RoomName, name: &str) -> Result<(Member, Option<Caller>), String> {
        let members = self.state().rooms.get(room).map(|room| room.members()).unwrap_or_default();
        let found = called(name, members, |(member, _)| Some(&member.name)).into_iter().next();
        found.ok_or_else(|| {
            format!("nobody in {room} is called {name}; `who` lists everyone, and --room names another room")
        })
    }

    async fn save_bans(&self) -> Result<(), String> {
        self.ban_saver.sync().await.map_err(|error| {
            warn!(%error, "the bans are not saved yet");
            format!("that holds, but bans.json cannot be written: {}; the server keeps trying", error.kind())
        })
    }
}

/// Those whose name is the typed one, in any case and encoding. If there are none, those whose name looks
/// like it, as the operator may have no way to type what they see.
fn called<T>(typed: &str, mut all: Vec<T>, name_of: impl Fn(&T) -> Option<&Name>) -> Vec<T> {
    let Ok(typed) = typed.parse::<Name>() else { return Vec::new() };
    let spelling = |name: &Name| normal_name(name).as_str().to_lowercase();
    let is_spelled_so = |each: &T| name_of(each).is_some_and(|name| spelling(name) == spelling(&typed));
    if all.iter().any(is_spelled_so) {
        all.retain(is_spelled_so);
    } else {
        let likeness = Likeness::of(&typed);
        all.retain(|each| name_of(each).is_some_and(|name| Likeness::of(name).is_like(&likeness)));
    }
    all
}

fn describe(ban: &Ban) -> String {
    match (ban.target, &ban.name) {
        (Target::Address(address), Some(name)) => format!("the address {address}, of {name}"),
        (Target::Address(address), None) => format!("the address {address}"),
        (Target::Identity(_), name) => {
            format!("the identity of {}", name.as_ref().map_or("someone", Name::as_str))
        }
    }
}

fn or_else(lines: Vec<String>, instead: &str) -> Vec<String> {
    if lines.is_empty() { vec![instead.to_owned()] } else { lines }
}
