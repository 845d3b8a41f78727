//! What the system may ask of a program that holds a terminal.

#[cfg(unix)]
pub(super) use self::unix::{Signals, suspend};
#[cfg(windows)]
pub(super) use self::windows::{Signals, suspend};

#[derive(Clone, Copy)]
#[cfg_attr(windows, expect(dead_code, reason = "only Unix continues a stopped program"))]
pub(super) enum Request {
    Interrupt,
    Terminate,
    Suspend,
    Continue,
    Resize,
}

#[cfg(unix)]
mod unix {
    use std::future::poll_fn;
    use std::io;
    use std::task::Poll;

    use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH};
    use tokio::signal::unix::{Signal, signal};

    use super::Request;

    pub(in crate::terminal) struct Signals(Vec<(Signal, Request)>);

    impl Signals {
        pub(in crate::terminal) fn listen() -> io::Result<Self> {
            let requests = [
                (SIGINT, Request::Interrupt),
                (SIGTERM, Request::Terminate),
                (SIGHUP, Request::Terminate),
                (SIGQUIT, Request::Terminate),
                (SIGTSTP, Request::Suspend),
                (SIGCONT, Request::Continue),
                (SIGWINCH, Request::Resize),
            ];
            let listen = |(number, request): (i32, _)| Ok((signal(number.into())?, request));
            requests.into_iter().map(listen).collect::<io::Result<_>>().map(Self)
        }

        pub(in crate::terminal) async fn next(&mut self) -> Request {
            poll_fn(|context| {
                let heard = self
                    .0
                    .iter_mut()
                    .find_map(|(signal, request)| signal.poll_recv(context).is_ready().then_some(*request));
                heard.map_or(Poll::Pending, Poll::Ready)
            })
            .await
        }
    }

    /// Stops the process, and returns when it is continued.
    pub(in crate::terminal) fn suspend() -> io::Result<()> {
        signal_hook::low_level::emulate_default_handler(SIGTSTP)
    }
}

#[cfg(windows)]
mod windows {
    use std::io;

    use tokio::signal::windows::{self, CtrlBreak, CtrlC, CtrlClose, CtrlLogoff, CtrlShutdown};

    use super::Request;

    /// While these exist, a closed window leaves the program 5 s in which a host says goodbye and saves.
    pub(in crate::terminal) struct Signals {
        ctrl_c: CtrlC,
        ctrl_break: CtrlBreak,
        close: CtrlClose,
        logoff: CtrlLogoff,
        shutdown: CtrlShutdown,
    }

    impl Signals {
        pub(in crate::terminal) fn listen() -> io::Result<Self> {
            Ok(Self {
                ctrl_c: windows::ctrl_c()?,
                ctrl_break: windows::ctrl_break()?,
                close: windows::ctrl_close()?,
                logoff: windows::ctrl_logoff()?,
                shutdown: windows::ctrl_shutdown()?,
            })
        }

        pub(in crate::terminal) async fn next(&mut self) -> Request {
            tokio::select! {
                _ = self.ctrl_c.recv() => Request::Interrupt,
                _ = self.ctrl_break.recv() => Request::Terminate,
                _ = self.close.recv() => Request::Terminate,
                _ = self.logoff.recv() => Request::Terminate,
                _ = self.shutdown.recv() => Request::Terminate,
            }
        }
    }

    pub(in crate::terminal) fn suspend() -> io::Result<()> {
        Ok(())
    }
}
