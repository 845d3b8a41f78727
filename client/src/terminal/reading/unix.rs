//! Takes bytes from a Unix terminal, on the thread that asks for them.

use std::io::{self, BufRead, ErrorKind};
use std::os::fd::AsFd;
use std::time::Instant;

use rustix::io::ioctl_fionread;
use tokio::io::Interest;
use tokio::net::unix::pipe::Receiver;

/// A pipe's receiver is tokio's safe way to wait for any descriptor.
pub(super) struct Batches(Receiver);

impl Batches {
    pub(super) fn open() -> io::Result<Self> {
        Receiver::from_owned_fd_unchecked(io::stdin().as_fd().try_clone_to_owned()?).map(Self)
    }

    /// Waits for input, and says when it came. It is cancel-safe.
    pub(super) async fn next(&mut self) -> io::Result<(Vec<u8>, Instant)> {
        loop {
            let has_closed = self.0.ready(Interest::READABLE).await?.is_read_closed();
            // Standard input shares its mode with standard output and the shell, so it stays blocking, and is
            // read only when a read cannot wait.
            let read = || {
                if has_closed || ioctl_fionread(&self.0)? > 0 {
                    read_batch()
                } else {
                    Err(ErrorKind::WouldBlock.into())
                }
            };
            match self.0.try_io(read) {
                Err(error) if error.kind() == ErrorKind::WouldBlock => {}
                read => return Ok((read?, Instant::now())),
            }
        }
    }
}

/// Blocks until the terminal sends something.
pub(super) fn read_batch() -> io::Result<Vec<u8>> {
    let mut stdin = io::stdin().lock();
    match stdin.fill_buf().map(<[u8]>::to_vec) {
        Ok(bytes) if bytes.is_empty() => Err(ErrorKind::UnexpectedEof.into()),
        Err(error) if error.kind() == ErrorKind::Interrupted => Ok(Vec::new()),
        read => read.inspect(|bytes| stdin.consume(bytes.len())),
    }
}
