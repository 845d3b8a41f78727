//! One direction of a connection. Like TCP it keeps order, and loses nothing until it is cut.

use std::collections::VecDeque;
use std::time::Duration;

/// What the kernels of both ends hold between them.
const BUFFER_BYTES: usize = 256 * 1024;

pub(crate) struct Parcel {
    pub(crate) sent: Duration,
    /// `None` is the end of the stream.
    pub(crate) packet: Option<Vec<u8>>,
    arrives: Duration,
}

#[derive(Default)]
pub(crate) struct Pipe {
    parcels: VecDeque<Parcel>,
    bytes: usize,
}

impl Pipe {
    pub(crate) fn send(
        &mut self,
        packet: Option<Vec<u8>>,
        delay: Duration,
        bytes_per_second: Option<u32>,
        now: Duration,
    ) {
        let length = packet.as_ref().map_or(0, Vec::len);
        let on_the_wire =
            bytes_per_second.map_or(Duration::ZERO, |rate| Duration::from_secs(length as u64) / rate);
        let arrives =
            self.parcels.back().map_or(now + delay, |last| last.arrives.max(now + delay)) + on_the_wire;
        self.bytes += length;
        self.parcels.push_back(Parcel { sent: now, packet, arrives });
    }

    pub(crate) fn has_room(&self) -> bool {
        self.bytes < BUFFER_BYTES
    }

    pub(crate) fn next_arrival(&self, stalled_until: Duration) -> Option<Duration> {
        self.parcels.front().map(|parcel| parcel.arrives.max(stalled_until))
    }

    pub(crate) fn take(&mut self, stalled_until: Duration, now: Duration) -> Option<Parcel> {
        let parcel = self.parcels.pop_front_if(|parcel| parcel.arrives.max(stalled_until) <= now)?;
        self.bytes -= parcel.packet.as_ref().map_or(0, Vec::len);
        Some(parcel)
    }
}
