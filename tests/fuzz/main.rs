//! Whatever comes from outside is refused or taken, and never panics. The client's screens are fuzzed in
//! its own crate.

mod decoders;
mod mutation;
mod room;
