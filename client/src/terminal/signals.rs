//! What the system may ask of a program that holds a terminal.

#[cfg(not(unix))]
pub(super) use self::other::{Signals, suspend};
#[cfg(unix)]
pub(super) use self::unix::{Signals, suspend};

#[derive(Clone, Copy)]
#[cfg_attr(not(unix), expect(dead_code, reason = "only Unix has these signals"))]
pub(super) enum Request {
    Interrupt,
    Terminate,
    Suspend,
    Continue,
}

#[cfg(unix)]
mod unix {
    use std::future::poll_fn;
    use std::io;
    use std::task::Poll;

    use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};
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

#[cfg(not(unix))]
mod other {
    use std::io;

    use super::Request;

    pub(in crate::terminal) struct Signals;

    impl Signals {
        pub(in crate::terminal) fn listen() -> io::Result<Self> {
            Ok(Self)
        }

        pub(in crate::terminal) async fn next(&mut self) -> Request {
            std::future::pending().await
        }
    }

    pub(in crate::terminal) fn suspend() -> io::Result<()> {
        Ok(())
    }
}
