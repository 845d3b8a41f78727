//! The standings' thread. Results go ahead of look-ups, and lobbies hear of what has changed.

use std::path::Path;
use std::sync::Arc;
use std::time::SystemTime;

use linefeud_protocol::{ServerId, Token};
use parking_lot::Mutex;
use tracing::warn;

use super::worker::{Priority, Tool, Worker};
use crate::fingerprint::Fingerprint;
use crate::inquiry::{Answer, Inquiry};
use crate::options::Limits;
use crate::standings::{Entry, Ledger};

const MAX_QUEUED: u32 = 4096;

/// Gives a scope's tables, if they have changed.
pub(super) type NewTables<'a> = &'a mut dyn FnMut(Fingerprint) -> Option<Answer>;

/// A server without a home has no standings, and a new id at each start.
pub(super) struct Standings {
    worker: Option<Worker<Clerk>>,
    server: Arc<Mutex<ServerId>>,
}

struct Clerk {
    ledger: Ledger,
    server: Arc<Mutex<ServerId>>,
    tell_rooms: Box<dyn Fn(NewTables<'_>) + Send>,
}

impl Tool for Clerk {
    fn has_chores(&self) -> bool {
        self.ledger.is_behind()
    }

    fn do_chores(&mut self) {
        self.ledger.save();
        *self.server.lock() = self.ledger.server();
        let changes = self.ledger.take_changes();
        (self.tell_rooms)(&mut |scope| changes.touch(scope).then(|| tables(&mut self.ledger, scope)));
    }
}

impl Standings {
    pub(super) fn start(
        home: Option<&Path>,
        limits: &Limits,
        tell_rooms: impl Fn(NewTables<'_>) + Send + 'static,
    ) -> Self {
        let ledger = home.map(|home| Ledger::open(home, limits));
        let server = ledger.as_ref().map_or_else(|| ServerId(Token(rand::random())), Ledger::server);
        let server = Arc::new(Mutex::new(server));
        let clerk =
            ledger.map(|ledger| Clerk { ledger, server: server.clone(), tell_rooms: Box::new(tell_rooms) });
        Self { worker: clerk.map(|clerk| Worker::start(clerk, MAX_QUEUED)), server }
    }

    /// The id changes only if the file could not be read at the start, and can be later.
    pub(super) fn server(&self) -> ServerId {
        *self.server.lock()
    }

    pub(super) fn inquire(
        &self,
        Inquiry { scope, record, title, askers }: Inquiry,
        reply: impl FnOnce(Answer) + Send + 'static,
    ) {
        let (Some(worker), now) = (&self.worker, SystemTime::now()) else { return };
        if let Some(entry) = record.map(Entry::Round).or(title.map(Entry::Title))
            && !worker.give(Priority::Urgent, move |clerk| clerk.ledger.take(scope, entry, now))
        {
            warn!("a result is not saved: the disk cannot keep up");
        }
        worker.give(Priority::Ordinary, move |clerk| reply(clerk.ledger.answer(scope, &askers, now)));
    }

    /// `None` if the standings are too busy.
    pub(super) async fn open_tables(&self) -> Option<Answer> {
        let Some(worker) = &self.worker else { return Some(Answer::default()) };
        worker.ask(|clerk| tables(&mut clerk.ledger, Fingerprint::OPEN_ROOMS)).await
    }

    /// Waits until the results so far are written.
    pub(super) async fn flush(&self) {
        if let Some(worker) = &self.worker {
            worker.finish(|clerk| clerk.ledger.close()).await;
        }
    }
}

fn tables(ledger: &mut Ledger, scope: Fingerprint) -> Answer {
    ledger.answer(scope, &[], SystemTime::now())
}
