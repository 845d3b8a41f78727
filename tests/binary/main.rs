//! The real binary, over real sockets on loopback, in pseudo-terminals.
#![cfg(unix)]

mod bad_input;
mod bad_network;
mod bots;
mod delayed;
mod engines;
mod floods;
mod full_disk;
mod full_disk_client;
mod home_files;
mod invites;
mod keys;
mod kitty;
mod lan;
mod limits;
mod litter;
mod long_round_trips;
mod manual;
mod names;
mod notices;
mod operating;
mod other_programs;
mod private_rooms;
mod release;
mod replays;
mod rig;
mod rooms;
mod server_settings;
mod settings;
mod solo;
mod storage;
mod terminal;
mod versus;
mod watching;
mod web;
