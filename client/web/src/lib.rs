//! The client as the page runs it. JavaScript hands it packets, keys and the time, and gets back packets and
//! plain descriptions of what to show. Their TypeScript types are generated from the types here.
//!
//! `client/web/build` turns this crate into the two modules in `server/web/client/`.
//!
//! Nothing here is promised: the crate is not published, and only the page of the same build calls it.

// A module imports only from the groups above its own. The workspace's `tests/layers.rs` checks that.
mod keys;
mod text;

mod boards;
mod scoresheet;

mod practice;
mod room;
mod viewer;

#[doc(hidden)]
pub mod exports;
