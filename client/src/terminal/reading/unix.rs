//! Takes bytes from a Unix terminal, on the thread that asks for them.

use std::io::{self, BufRead, Stdin};
use std::time::Instant;

use rustix::io::ioctl_fionread;
use tokio::io::Interest;
use tokio::io::unix::AsyncFd;

pub(super) struct Batches(AsyncFd<Stdin>);

impl Batches {
    pub(super) fn open() -> io::Result<Self> {
        AsyncFd::with_interest(io::stdin(), Interest::READABLE).map(Self)
    }

    /// Waits for input, and says when it came. It is cancel-safe.
    pub(super) async fn next(&mut self) -> io::Result<(Vec<u8>, Instant)> {
        loop {
            let mut guard = self.0.readable().await?;
            // Standard input shares its mode with standard output and the shell, so it stays blocking, and is
            // read only when a read cannot wait.
            if guard.ready().is_read_closed() || ioctl_fionread(guard.get_inner())? > 0 {
                return Ok((read_batch()?, Instant::now()));
            }
            guard.clear_ready();
        }
    }
}

/// Blocks until the terminal sends something.
pub(super) fn read_batch() -> io::Result<Vec<u8>> {
    let mut stdin = io::stdin().lock();
    match stdin.fill_buf().map(<[u8]>::to_vec) {
        Ok(bytes) if bytes.is_empty() => Err(io::ErrorKind::UnexpectedEof.into()),
        Err(error) if error.kind() == io::ErrorKind::Interrupted => Ok(Vec::new()),
        read => read.inspect(|bytes| stdin.consume(bytes.len())),
    }
}
