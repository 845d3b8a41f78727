//! The threads that run servers and bots. A screen has the main thread and a runtime to itself, so a key wakes
//! only the thread that draws it, and a slow terminal never holds up a server in the same process.

use std::io;
use std::sync::OnceLock;

use tokio::runtime::{Handle, Runtime};

/// The threads start when they are first asked for. They are never waited for.
pub(crate) fn workers() -> io::Result<&'static Handle> {
    static WORKERS: OnceLock<Runtime> = OnceLock::new();
    Ok(match WORKERS.get() {
        Some(runtime) => runtime.handle(),
        None => Runtime::new().map(|runtime| WORKERS.get_or_init(|| runtime))?.handle(),
    })
}
