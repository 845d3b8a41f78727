//! Reads the keyboard. Crossterm's own reader cannot tell where a key lies, which other layouts need.

#[cfg(any(windows, test))]
mod console;
mod event;
mod phases;
#[cfg(unix)]
mod sequences;
#[cfg(test)]
mod tests;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

use std::collections::VecDeque;
use std::io;
use std::time::Instant;

use tokio::time::sleep_until;

#[cfg(windows)]
use self::console::Console as NativeDecoder;
use self::event::Decoder;
pub(super) use self::event::{Event, KeyEvent};
use self::phases::Phases;
pub(super) use self::phases::Purpose;
#[cfg(unix)]
use self::sequences::Sequences as NativeDecoder;
#[cfg(unix)]
use self::unix::{Batches, read_batch};
#[cfg(windows)]
use self::windows::{Batches, read_batch};

pub(super) struct Reader {
    batches: Batches,
    decoder: NativeDecoder,
    /// Phases are judged one event at a time, since an event can change what the keyboard is used for.
    decoded: VecDeque<(Event, Instant)>,
    phases: Phases,
}

impl Reader {
    pub(super) fn open() -> io::Result<Self> {
        let (batches, phases) = (Batches::open()?, Phases::new(NativeDecoder::FAKES_RELEASES));
        Ok(Self { batches, decoder: NativeDecoder::default(), decoded: VecDeque::new(), phases })
    }

    /// Whether a real release has arrived. Nothing else proves that more will.
    pub(super) fn has_releases(&self) -> bool {
        self.phases.has_releases()
    }

    /// Forgets the held keys, whose releases may have gone to another program.
    pub(super) fn release_all(&mut self) {
        self.phases.release_all();
    }

    /// Waits for the next event, and fails once the terminal has closed. It is cancel-safe.
    pub(super) async fn next(&mut self, purpose: Purpose<'_>) -> io::Result<Event> {
        loop {
            if let Some(event) = self.phases.pop() {
                return Ok(event);
            } else if let Some((event, at)) = self.decoded.pop_front() {
                self.phases.push(event, at, purpose);
                continue;
            }
            tokio::select! {
                biased;
                read = self.batches.next() => {
                    let (batch, at) = read?;
                    self.decoded.extend(self.decoder.decode(batch, at).into_iter().map(|event| (event, at)));
                }
                at = reach(self.decoder.deadline()) => self.decoded.extend(self.decoder.give_up().map(|esc| (esc, at))),
                _ = reach(self.phases.deadline()) => self.phases.give_up(),
            }
        }
    }
}

async fn reach(deadline: Option<Instant>) -> Instant {
    let Some(deadline) = deadline else { return std::future::pending().await };
    sleep_until(deadline.into()).await;
    deadline
}

/// Reads keys without a runtime, for a command that has no screen.
#[derive(Default)]
pub(super) struct BlockingReader(NativeDecoder);

impl BlockingReader {
    pub(super) fn read(&mut self) -> io::Result<Vec<Event>> {
        let mut events = self.0.decode(read_batch()?, Instant::now());
        events.extend(self.0.give_up());
        Ok(events)
    }
}
