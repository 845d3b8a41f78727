//! Engines that speak the bot protocol.
