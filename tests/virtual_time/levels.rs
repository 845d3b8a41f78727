//! How the levels of bots compare.
