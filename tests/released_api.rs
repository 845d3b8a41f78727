//! The released signatures of the items that `linefeud-client` re-exports from another crate, where
//! cargo-semver-checks cannot follow them. `.ci/moved-items` lists them. Compiling this file is most of the
//! test.

// Each signature is spelt out in full, since an alias would hide a change.
#![allow(clippy::type_complexity)]

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::error::Error;
use std::fmt::Debug;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::time::Duration;

use linefeud_client::{Bot, Client, Failure, Health, NoReplay, Ui};
use linefeud_core::bot::Level;
use linefeud_core::{Action, Game};
use linefeud_protocol::replay::{BadReplay, Replay};
use linefeud_protocol::{
    Aim, BoardView, ChatLine, Commentary, Goodbye, Join, Lock, Mismatch, Order, Outcome, PlayerId, Roster,
    RoundInfo, SeatView, Sentence, ServerId, Stage, Tactic, Token,
};

/// Compiles only if the type has these traits.
macro_rules! implements {
    ($type:ty: $($bound:tt)+) => {
        const _: fn() = {
            fn check<T: 'static + $($bound)+>() {}
            check::<$type>
        };
    };
}

implements!(Client: Send + Sync + Unpin);
const _: fn(Join) -> Client = Client::new;
const _: fn(Client, BTreeMap<ServerId, Token>) -> Client = Client::with_identities;

const _: fn(&mut Client, Duration) = Client::connected;
const _: fn(&mut Client, Duration) = Client::disconnected;
const _: fn(&mut Client, Duration) = Client::advance;
const _: fn(&mut Client, &[u8], Duration) = Client::receive;
const _: fn(&mut Client, &[Action], Duration) -> bool = Client::act;
const _: fn(&mut Client, bool) = Client::set_ready;
const _: fn(&mut Client, Aim) = Client::aim;
const _: fn(&mut Client, &[PlayerId]) = Client::focus;
const _: fn(&mut Client, bool) = Client::want_pause;
const _: fn(&mut Client, bool) = Client::want_seat;
const _: fn(&mut Client) = Client::want_replay;
const _: fn(&mut Client, Order) = Client::order;
const _: fn(&mut Client, &str) = Client::say;
const _: fn(&mut Client) = Client::leave;

const _: fn(&mut Client, Duration) -> Option<Vec<u8>> = Client::poll_transmit;
const _: fn(&mut Client, Duration) -> bool = Client::poll_dial;
const _: fn(&mut Client) -> Option<Outcome> = Client::poll_outcome;
const _: fn(&mut Client) -> Option<Result<Replay, NoReplay>> = Client::poll_replay;
const _: fn(&Client) -> bool = Client::wants_socket;
const _: fn(&Client) -> Option<Duration> = Client::deadline;

const _: fn(&Client) -> Health = Client::health;
const _: fn(&Client) -> Option<&Failure> = Client::failure;
const _: fn(&Client) -> Option<PlayerId> = Client::id;
const _: fn(&Client) -> Option<PlayerId> = Client::me;
const _: fn(&Client) -> Option<Token> = Client::token;
const _: fn(&Client) -> Option<(ServerId, Token)> = Client::identity;
const _: fn(&Client) -> &Roster = Client::roster;
const _: fn(&Client, PlayerId) -> Option<&SeatView> = Client::seat;
const _: fn(&Client) -> Stage = Client::stage;
const _: fn(&Client) -> Option<&RoundInfo> = Client::round;
const _: fn(&Client) -> Option<&Outcome> = Client::outcome;
const _: fn(&Client) -> Option<&Game> = Client::game;
const _: fn(&Client, PlayerId) -> Option<Cow<'_, BoardView>> = Client::board;
const _: fn(&Client) -> bool = Client::can_act;
const _: fn(&Client) -> Option<&Commentary> = Client::commentary;
const _: fn(&Client) -> &[Tactic] = Client::tactics;
const _: fn(&Client, PlayerId) -> Option<&Tactic> = Client::tactic;
const _: () = {
    fn _chat(
        client: &Client,
    ) -> impl DoubleEndedIterator<Item = (&ChatLine, Option<Duration>)> + Send + Sync + Unpin {
        client.chat()
    }
};

implements!(Bot: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
const _: fn(Level, Option<f64>, u64) -> Bot = Bot::new;
const _: fn(&mut Bot, &mut Client, Duration) = Bot::play;
const _: fn(&Bot) -> Option<Duration> = Bot::deadline;
const _: fn(&mut Bot, &mut Client, Duration) -> bool = Bot::is_due;
const _: fn(&mut Bot, Duration) = Bot::rest;

implements!(Failure: Clone + Eq + Error + From<Goodbye> + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
const _: Failure = Failure::NotLinefeud;
const _: fn(Mismatch) -> Failure = Failure::Version;
const _: fn(Sentence) -> Failure = Failure::Dismissed;
const _: fn(Lock, Sentence) -> Failure = Failure::Locked;
const _: fn(String) -> Failure = Failure::Garbled;

implements!(Health: Clone + Debug + Eq + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
const _: [Health; 2] = [Health::Good, Health::Silent];
const _: fn(Duration, Option<Sentence>) -> Health =
    |down_for, reason| Health::Reconnecting { down_for, reason };

implements!(NoReplay: Error + From<BadReplay> + Send + Sync + Unpin);
const _: NoReplay = NoReplay::None;
const _: fn(BadReplay) -> NoReplay = NoReplay::Bad;

/// A constant can stand in a pattern only if its type derives `PartialEq`.
#[test]
fn constants_of_the_enums_still_work_as_patterns() {
    const FAILURE: Failure = Failure::NotLinefeud;
    const HEALTH: Health = Health::Good;
    assert!(matches!((Failure::NotLinefeud, Health::Good), (FAILURE, HEALTH)));
}

// `Ui` has not moved, but any field of any screen that it holds can take these traits from it.
implements!(Ui: Send + Sync + Unpin);
