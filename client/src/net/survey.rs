//! The servers that one could join, kept fresh by asking each again and again.

use std::net::SocketAddr;
use std::time::Duration;

use futures_util::StreamExt;
use futures_util::future::OptionFuture;
use futures_util::stream::FuturesUnordered;
use linefeud_protocol::{DEFAULT_PORT, Name, Password};
use tokio::task::{AbortHandle, JoinSet};
use tokio::time::sleep;

use super::dial::{ConnectError, HEAD_START, LOCAL_NETWORK_ADVICE};
use super::inquiry::Answer;
use super::lan::{Lan, LanEvent};
use crate::address::Address;

const MAX_SERVERS: usize = 64;

const ASK_EVERY: Duration = Duration::from_secs(1);

/// A server that wants a password is asked less often, since it logs each refusal and has nothing new to
/// tell.
const ASK_LOCKED_EVERY: Duration = Duration::from_secs(15);

const TYPING_ADVICE: &str = "type the address that the host's lobby shows, as in 192.168.1.20";

#[derive(Debug)]
pub struct Found {
    /// The name that the server announces, if it announces itself.
    pub name: Option<Name>,
    pub sockets: Vec<SocketAddr>,
    /// The address that answered, or else the likeliest one.
    pub address: Address,
    pub answer: Answer,
}

struct SurveyedServer {
    /// The server's name in mDNS, or else its address.
    id: String,
    found: Found,
    password: Option<Password>,
    inquiry: Option<AbortHandle>,
}

/// A survey looks for servers and asks them for their rooms, until it is dropped.
pub struct Survey {
    lan: Result<Lan, String>,
    password: Option<Password>,
    surveyed: Vec<SurveyedServer>,
    inquiries: JoinSet<(Address, Answer)>,
}

impl Survey {
    /// Starts a survey of the LAN and of `known`. Any server that wants a password is given `password`.
    pub fn start(known: Vec<Address>, password: Option<Password>) -> Self {
        let mut survey =
            Self { lan: Lan::browse(), password, surveyed: Vec::new(), inquiries: JoinSet::new() };
        for address in known {
            let found = Found { name: None, sockets: Vec::new(), address, answer: Answer::Awaited };
            survey.add(found.address.to_string(), found);
        }
        survey
    }

    pub fn is_looking(&self) -> bool {
        self.lan.is_ok()
    }

    /// Gives the advice for a player for whom no server was found.
    pub fn advice(&self) -> String {
        match &self.lan {
            Ok(_) => advice_for_empty_lan(cfg!(target_os = "macos")),
            Err(cause) => format!("{cause}, so {TYPING_ADVICE}"),
        }
    }

    /// Lists the servers on the LAN, and then the known ones that are not among them.
    pub fn servers(&self) -> impl Iterator<Item = &Found> {
        self.servers_by_id().map(|(_, found)| found)
    }

    /// Lists the same servers with their ids. An id stays the same when a server's address changes.
    pub(crate) fn servers_by_id(&self) -> impl Iterator<Item = (&str, &Found)> {
        let announced = self.surveyed.iter().filter(|surveyed| surveyed.found.name.is_some());
        let sockets = announced.clone().flat_map(|surveyed| &surveyed.found.sockets);
        let known = self.surveyed.iter().filter(move |SurveyedServer { found, .. }| {
            found.name.is_none() && sockets.clone().all(|&socket| Address::from(socket) != found.address)
        });
        announced.chain(known).map(|surveyed| (surveyed.id.as_str(), &surveyed.found))
    }

    /// Waits until something may have changed. It is cancel-safe.
    pub async fn step(&mut self) {
        tokio::select! {
            Some(event) = OptionFuture::from(self.lan.as_ref().ok().map(Lan::next)) => self.handle_lan_event(event),
            Some(ended) = self.inquiries.join_next_with_id() => {
                let Ok((task, (address, answer))) = ended else { return };
                let is_its = |surveyed: &SurveyedServer| surveyed.inquiry.as_ref().is_some_and(|inquiry| inquiry.id() == task);
                if let Some(index) = self.surveyed.iter().position(is_its) {
                    self.record(index, address, answer);
                }
            }
            else => std::future::pending().await,
        }
    }

    /// Takes a password to which the server gave `answer`, and uses it for that server from now on.
    pub(crate) fn unlock(&mut self, server: &Address, password: Password, answer: Answer) {
        if let Some(index) = self.index_of(server) {
            self.surveyed[index].password = Some(password);
            self.record(index, server.clone(), answer);
        }
    }

    pub(crate) fn password_of(&self, server: &Address) -> Option<&Password> {
        self.surveyed[self.index_of(server)?].password.as_ref()
    }

    fn index_of(&self, server: &Address) -> Option<usize> {
        let (id, _) = self.servers_by_id().find(|(_, found)| found.address == *server)?;
        self.surveyed.iter().position(|surveyed| surveyed.id == id)
    }

    fn handle_lan_event(&mut self, event: LanEvent) {
        let (id, name, mut sockets) = match event {
            LanEvent::Seen { id, name, sockets } => (id, name, sockets),
            LanEvent::Gone { id } => return self.surveyed.retain(|surveyed| surveyed.id != id),
        };
        // A server that was killed and started again has a new id at its old address.
        self.surveyed
            .retain(|surveyed| surveyed.id == id || surveyed.found.sockets.first() != sockets.first());
        let Some(index) = self.surveyed.iter().position(|surveyed| surveyed.id == id) else {
            let address = sockets[0].into();
            return self.add(id, Found { name: Some(name), sockets, address, answer: Answer::Awaited });
        };
        let SurveyedServer { found, password, .. } = &mut self.surveyed[index];
        found.name = Some(name);
        // Anyone on the LAN can announce another address under this id, so a typed password stays with the
        // old ones.
        if password.is_some() && self.password.is_none() {
            if sockets.iter().any(|socket| found.sockets.contains(socket)) {
                sockets.retain(|socket| found.sockets.contains(socket));
            } else {
                *password = None;
            }
        }
        if found.sockets != sockets {
            found.sockets = sockets;
            self.ask(index, Duration::ZERO);
        }
    }

    fn add(&mut self, id: String, found: Found) {
        if self.surveyed.len() < MAX_SERVERS {
            self.surveyed.push(SurveyedServer { id, found, password: None, inquiry: None });
            self.ask(self.surveyed.len() - 1, Duration::ZERO);
        }
    }

    fn record(&mut self, index: usize, address: Address, answer: Answer) {
        let surveyed = &mut self.surveyed[index];
        let is_locked = matches!(answer, Answer::Locked(_));
        if is_locked && surveyed.password.is_none() && self.password.is_some() {
            surveyed.password.clone_from(&self.password);
            return self.ask(index, Duration::ZERO);
        }
        let has_failed = |answer: &Answer| matches!(answer, Answer::Failed(_));
        if let (Ok(lan), Some(_)) = (&self.lan, &surveyed.found.name)
            && has_failed(&answer)
            && !has_failed(&surveyed.found.answer)
        {
            lan.verify(&surveyed.id);
        }
        (surveyed.found.address, surveyed.found.answer) = (address, answer);
        self.ask(index, if is_locked { ASK_LOCKED_EVERY } else { ASK_EVERY });
    }

    fn ask(&mut self, index: usize, delay: Duration) {
        let SurveyedServer { found, password, inquiry, .. } = &mut self.surveyed[index];
        let mut addresses = found.sockets.iter().copied().map(Address::from);
        let likeliest = addresses.next().unwrap_or_else(|| found.address.clone());
        let (others, password): (Vec<_>, _) = (addresses.collect(), password.clone());
        let next = self.inquiries.spawn(async move {
            sleep(delay).await;
            ask_any(likeliest, &others, password.as_ref()).await
        });
        if let Some(outdated) = inquiry.replace(next) {
            outdated.abort();
        }
    }
}

fn advice_for_empty_lan(is_macos: bool) -> String {
    let advice = format!(
        "no server was found; if one is running, a firewall, guest Wi-Fi, WSL2 or NAT usually hides it, so \
         {TYPING_ADVICE}. Firewalls must allow TCP {DEFAULT_PORT} on the host, and on both machines UDP 5353."
    );
    if is_macos { format!("{advice} On this Mac, {LOCAL_NETWORK_ADVICE}.") } else { advice }
}

/// Returns the first answer from any of a server's addresses, or else how the likeliest one failed.
async fn ask_any(likeliest: Address, others: &[Address], password: Option<&Password>) -> (Address, Answer) {
    let mut attempts = FuturesUnordered::new();
    for (order, address) in (0..).zip([likeliest.clone()].into_iter().chain(others.to_vec())) {
        attempts.push(async move {
            sleep(HEAD_START * order).await;
            (Answer::ask(&address, password).await, address)
        });
    }
    let mut failure = ConnectError::NoAnswer;
    while let Some((answer, address)) = attempts.next().await {
        match answer {
            Answer::Failed(error) if address == likeliest => failure = error,
            Answer::Failed(_) => {}
            answer => return (address, answer),
        }
    }
    (likeliest, Answer::Failed(failure))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_empty_lan_names_the_ports_and_on_a_mac_the_permission() {
        for is_macos in [false, true] {
            let advice = advice_for_empty_lan(is_macos);
            assert!(advice.contains("TCP 4410 on the host, and on both machines UDP 5353"));
            assert_eq!(advice.contains("Privacy & Security > Local Network"), is_macos);
        }
    }

    #[tokio::test]
    async fn a_typed_password_outlasts_a_new_address_and_never_goes_there() {
        let mut survey = Survey {
            lan: Err(String::new()),
            password: None,
            surveyed: Vec::new(),
            inquiries: JoinSet::new(),
        };
        let [old, new] = [1, 2].map(|port| SocketAddr::from(([127, 0, 0, 1], port)));
        let seen = |sockets: &[SocketAddr]| LanEvent::Seen {
            id: "box".to_owned(),
            name: Name::salvage("box"),
            sockets: sockets.to_vec(),
        };
        survey.handle_lan_event(seen(&[old]));
        survey.unlock(&old.into(), "sesame".parse().unwrap(), Answer::Awaited);
        survey.handle_lan_event(seen(&[new, old]));
        assert!(survey.password_of(&old.into()).is_some() && survey.surveyed[0].found.sockets == [old]);
        survey.handle_lan_event(seen(&[new]));
        assert!(survey.surveyed[0].password.is_none() && survey.surveyed[0].found.sockets == [new]);
    }
}
