//! Asks the home's router to forward a port to the server, and keeps that up for as long as it is wanted.

mod gateway;
mod lease;
mod nat_pmp;
mod problem;
mod upnp;

use std::net::{SocketAddr, SocketAddrV4};
use std::time::Duration;

use tokio::sync::watch;
use tokio::task::JoinHandle;
use tokio::time::{sleep, timeout};

use self::gateway::Path;
use self::lease::Lease;
pub(super) use self::problem::Problem;

/// How long the port stays open after the server is killed. Many routers grant no shorter lease.
const LEASE_SECONDS: u32 = 120;
/// The wait between renewals, and between attempts. It is also how long a router's restart goes unnoticed.
const ASK_EVERY: Duration = Duration::from_secs(30);
/// How long the server's end waits for the router to close the port.
const CLOSING_TIME: Duration = Duration::from_secs(3);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum PortState {
    Closed,
    Asking,
    Open(OpenPort),
    Failed(Problem),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct OpenPort {
    /// The address at which friends outside reach the server.
    pub(super) outer: SocketAddrV4,
    /// Whether the router takes no lease, so that the port would stay open after a kill.
    pub(super) is_permanent: bool,
}

/// The task that deals with the router. It sends nothing until the port is wanted.
pub(super) struct PortOpener {
    is_wanted: watch::Sender<bool>,
    state: watch::Receiver<PortState>,
    task: JoinHandle<()>,
}

impl PortOpener {
    pub(super) fn new(bound: SocketAddr) -> Self {
        let (is_wanted, wish) = watch::channel(false);
        let (report, state) = watch::channel(PortState::Closed);
        Self { is_wanted, state, task: tokio::spawn(run(bound, Wish(wish), report)) }
    }

    pub(super) fn set_wanted(&self, is_wanted: bool) {
        self.is_wanted.send_replace(is_wanted);
    }

    pub(super) fn is_wanted(&self) -> bool {
        *self.is_wanted.borrow()
    }

    pub(super) fn state(&self) -> watch::Receiver<PortState> {
        self.state.clone()
    }

    pub(super) async fn close(self) {
        self.set_wanted(false);
        drop(self.is_wanted);
        timeout(CLOSING_TIME, self.task).await.ok();
    }
}

/// Whether the host wants the port open.
struct Wish(watch::Receiver<bool>);

impl Wish {
    fn stands(&self) -> bool {
        *self.0.borrow()
    }

    /// Gives up on `work` if the wish is withdrawn first.
    async fn while_it_stands<T>(&mut self, work: impl Future<Output = T>) -> Option<T> {
        tokio::select! {
            biased;
            _ = self.0.wait_for(|&is_wanted| !is_wanted) => None,
            done = work => Some(done),
        }
    }
}

async fn run(bound: SocketAddr, mut wish: Wish, report: watch::Sender<PortState>) {
    let report = |new| _ = report.send_if_modified(|state| std::mem::replace(state, new) != new);
    while wish.0.wait_for(|&is_wanted| is_wanted).await.is_ok() {
        report(PortState::Asking);
        let mut lease = None;
        loop {
            let opened = keep_open(&mut lease, bound, &mut wish).await;
            if wish.stands() {
                report(opened.map_or_else(PortState::Failed, PortState::Open));
            }
            let wait = lease.as_ref().filter(|_| opened.is_ok()).map_or(ASK_EVERY, Lease::renew_after);
            if wish.while_it_stands(sleep(wait)).await.is_none() {
                break;
            }
        }
        if let Some(lease) = lease {
            lease.end().await;
        }
        report(PortState::Closed);
    }
}

/// Renews the lease, or gets a new one. A lease whose router is silent is held on to, so that it can still be
/// ended.
async fn keep_open(
    held: &mut Option<Lease>,
    bound: SocketAddr,
    wish: &mut Wish,
) -> Result<OpenPort, Problem> {
    // The path is looked up each time, since a laptop may have moved to another network.
    let path = Path::to(bound).await?;
    // Friends hold links with the last port in them.
    let outer_port = held.as_ref().map_or(bound.port(), |lease| lease.port().outer.port());
    // The machine has a new address behind the same router, and its old one would keep the port.
    if let Some(stale) = held.take_if(|lease| lease.path() != path && lease.path().router == path.router) {
        stale.end().await;
    }
    let renewed = match held {
        Some(lease) if lease.path() == path => lease.renew().await.map(|()| lease.port()),
        _ => Err(Problem::NoRouter),
    };
    let port = match renewed {
        Ok(port) => port,
        Err(problem) => {
            // A port that is refused may be another machine's by now, and is not ours to close.
            held.take_if(|_| problem == Problem::Refused);
            held.insert(Lease::ask(path, outer_port, wish).await?).port()
        }
    };
    let checked = Problem::check_outer_address(*port.outer.ip());
    if let Some(useless) = held.take_if(|_| checked.is_err()) {
        useless.end().await;
    }
    checked.map(|()| port)
}
