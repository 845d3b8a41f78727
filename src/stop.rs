//! The ways in which the system stops a command that has no screen.

use std::future::poll_fn;
use std::io;
use std::task::{Context, Poll};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stop {
    /// The command may take its time.
    Asked,
    /// Its window has closed, or the machine is going down. Windows kills it 5 s later.
    Urgent,
}

type Listener = Box<dyn FnMut(&mut Context<'_>) -> Poll<Stop>>;

/// Keep this until all is saved. Windows ends a process at once for an event that nothing listens for.
pub(crate) struct StopSignals(Vec<Listener>);

/// Tokio has a type for each of Windows's events, and they share no trait.
macro_rules! listener {
    ($signal:expr, $stop:expr) => {{
        let mut signal = $signal;
        Box::new(move |context: &mut Context<'_>| signal.poll_recv(context).map(|_| $stop)) as Listener
    }};
}

impl StopSignals {
    #[cfg(unix)]
    pub(crate) fn listen() -> io::Result<Self> {
        use std::io::IsTerminal;

        use tokio::signal::unix::{SignalKind, signal};

        let mut listeners = vec![
            listener!(signal(SignalKind::interrupt())?, Stop::Asked),
            listener!(signal(SignalKind::terminate())?, Stop::Asked),
        ];
        // Listening for a hang-up would undo `nohup`, which always leads the output away from the terminal.
        // On Linux it does the same with the input.
        let has_terminal_input = cfg!(target_os = "linux") && io::stdin().is_terminal();
        if has_terminal_input || io::stdout().is_terminal() || io::stderr().is_terminal() {
            listeners.push(listener!(signal(SignalKind::hangup())?, Stop::Urgent));
        }
        Ok(Self(listeners))
    }

    #[cfg(windows)]
    pub(crate) fn listen() -> io::Result<Self> {
        use tokio::signal::windows::{ctrl_break, ctrl_c, ctrl_close, ctrl_logoff, ctrl_shutdown};

        Ok(Self(vec![
            listener!(ctrl_close()?, Stop::Urgent),
            listener!(ctrl_logoff()?, Stop::Urgent),
            listener!(ctrl_shutdown()?, Stop::Urgent),
            listener!(ctrl_c()?, Stop::Asked),
            listener!(ctrl_break()?, Stop::Asked),
        ]))
    }

    /// Waits for the next signal. It is cancel-safe.
    pub(crate) async fn next(&mut self) -> Stop {
        poll_fn(|context| {
            self.0.iter_mut().map(|listener| listener(context)).find(Poll::is_ready).unwrap_or(Poll::Pending)
        })
        .await
    }
}
