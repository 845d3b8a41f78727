//! Takes records from the Windows console.

use std::io;
use std::time::Instant;

use crossterm_winapi::{Console, Handle, InputRecord};
use tokio::sync::mpsc;

use super::console::{KeyRecord, Record};

/// The flags of `dwControlKeyState`, for the keys on both sides.
const ALT: u32 = 0x03;
const CTRL: u32 = 0x0c;
const SHIFT: u32 = 0x10;
const ENHANCED: u32 = 0x100;

const MAX_WAITING_BATCHES: usize = 256;

/// Tokio cannot wait for the console, so a thread does.
pub(super) struct Batches(mpsc::Receiver<io::Result<(Vec<Record>, Instant)>>);

impl Batches {
    pub(super) fn open() -> io::Result<Self> {
        let (sender, batches) = mpsc::channel(MAX_WAITING_BATCHES);
        let read = || read_batch().map(|batch| (batch, Instant::now()));
        std::thread::Builder::new().spawn(move || while sender.blocking_send(read()).is_ok() {})?;
        Ok(Self(batches))
    }

    /// Waits for input, and says when it came. It is cancel-safe.
    pub(super) async fn next(&mut self) -> io::Result<(Vec<Record>, Instant)> {
        self.0.recv().await.ok_or(io::ErrorKind::UnexpectedEof)?
    }
}

/// Blocks until there is a record, and gives it with all that were written together with it.
pub(super) fn read_batch() -> io::Result<Vec<Record>> {
    let console = Console::from(Handle::current_in_handle()?);
    let first = console.read_single_input_event()?;
    Ok([first].into_iter().chain(console.read_console_input()?).filter_map(record).collect())
}

fn record(record: InputRecord) -> Option<Record> {
    match record {
        InputRecord::KeyEvent(key) => Some(Record::Key(KeyRecord {
            is_down: key.key_down,
            virtual_key: key.virtual_key_code,
            scan_code: key.virtual_scan_code,
            utf16: key.u_char,
            has_alt: key.control_key_state.has_state(ALT),
            has_ctrl: key.control_key_state.has_state(CTRL),
            has_shift: key.control_key_state.has_state(SHIFT),
            is_enhanced: key.control_key_state.has_state(ENHANCED),
        })),
        InputRecord::FocusEvent(focus) if !focus.set_focus => Some(Record::FocusLost),
        InputRecord::WindowBufferSizeEvent(_) => Some(Record::Resized),
        _ => None,
    }
}
