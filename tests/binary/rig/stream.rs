//! A connection whose reads give up in time.

use std::io::{self, ErrorKind, Read, Write};
use std::net::{Shutdown, TcpStream};

use super::PATIENCE;

#[derive(Debug)]
pub(crate) struct Stream(TcpStream);

impl Stream {
    pub(super) fn to(address: &str) -> Self {
        let stream = TcpStream::connect(address).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        Self(stream)
    }

    pub(super) fn finish_writing(&self) {
        self.0.shutdown(Shutdown::Write).ok();
    }
}

impl Read for Stream {
    /// Linux does not restart a read with a timeout after a signal, such as that of another test's child
    /// ending, and neither does tungstenite.
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        loop {
            match self.0.read(bytes) {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                read => return read,
            }
        }
    }
}

impl Write for Stream {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
