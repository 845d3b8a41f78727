//! Promise 9: where idlers are benched, enough people who are seated and ready get to play within a stated
//! time, whatever the others do short of playing.

use std::time::Duration;

use linefeud_client::Client;
use linefeud_core::Tick;
use linefeud_protocol::{Format, Options, Order, Role, Stage};
use linefeud_server::RoomOptions;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::world::{Hands, World, ms, secs};

/// Where the winner stays on, this time counts again for each player who is ahead in the queue.
const STATED_TIME: Duration = secs(10 * 60);

/// Something that someone keeps doing in place of playing.
#[derive(Clone, Copy, Debug)]
enum Habit {
    Nothing,
    Pausing,
    PausingAndResuming,
    GettingReady,
    ChangingTheirMind,
    SwappingWithWatching,
    DroppingTheLink,
    StayingAway,
    ComingAndGoing,
    ComingAndGoingReady,
    ChangingTheOptions,
}

const HABITS: [Habit; 11] = {
    use Habit::*;
    [
        Nothing,
        Pausing,
        PausingAndResuming,
        GettingReady,
        ChangingTheirMind,
        SwappingWithWatching,
        DroppingTheLink,
        StayingAway,
        ComingAndGoing,
        ComingAndGoingReady,
        ChangingTheOptions,
    ]
};

#[derive(Debug)]
struct Nuisance {
    peer: usize,
    habits: [Habit; 2],
    every: Duration,
    next: Duration,
}

impl Nuisance {
    fn act(&mut self, world: &mut World, rng: &mut ChaCha8Rng) {
        let (peer, habit) = (self.peer, *self.habits.choose(rng).unwrap());
        self.next = world.now + self.every;
        let is_ready =
            world.client(peer).me().and_then(|me| world.client(peer).seat(me)).is_some_and(|me| me.ready);
        match habit {
            _ if !world.peers[peer].is_running => world.restart(peer),
            Habit::Nothing => {}
            Habit::Pausing => world.with(peer, |client, _| client.want_pause(true)),
            Habit::PausingAndResuming => world.with(peer, |client, _| client.want_pause(rng.random())),
            Habit::GettingReady => {
                world.with(peer, |client, _| (client.want_seat(true), client.set_ready(true)).0)
            }
            Habit::ChangingTheirMind => world.with(peer, |client, _| client.set_ready(!is_ready)),
            Habit::SwappingWithWatching => {
                world.with(peer, |client, _| client.want_seat(client.me().is_none()))
            }
            Habit::DroppingTheLink => world.cut(peer),
            Habit::StayingAway => world.kill(peer),
            Habit::ComingAndGoing | Habit::ComingAndGoingReady => {
                world.with(peer, |client, _| client.leave());
                world.run_for(ms(50));
                world.kill(peer);
                world.peers[peer].client = Client::new(world.peers[peer].join.clone());
                world.restart(peer);
                world.with(peer, |client, _| client.set_ready(matches!(habit, Habit::ComingAndGoingReady)));
            }
            Habit::ChangingTheOptions => {
                let options = Options { hold: !world.room.options().hold, ..*world.room.options() };
                world.with(peer, |client, _| client.order(Order::SetOptions(options)));
            }
        }
    }
}

/// Some people take up habits in the lobby or in the middle of a round, and then two others come to play.
/// Returns how long they waited.
pub(super) fn keeps_promise_9(seed: &mut ChaCha8Rng) -> Duration {
    let rng = &mut ChaCha8Rng::from_rng(seed);
    let mut world = World::new(rng.random(), RoomOptions::default());
    let count = rng.random_range(1..=4);
    for _ in 0..count {
        let peer = world.add("idler", Role::Player, Hands::Idle, ms(20));
        world.with(peer, |client, _| client.set_ready(false));
        world.run_for(ms(100));
    }
    let options = Options {
        format: *[Format::FreeForAll, Format::FreeForAll, Format::WinnerStaysOn].choose(rng).unwrap(),
        first_to: *[1, 5, 20].choose(rng).unwrap(),
        gravity: *[0, 8, 19].choose(rng).unwrap(),
        seats: 12,
        ..Options::default()
    };
    world.order(0, Order::SetOptions(options));
    if count == 1 || rng.random_ratio(1, 5) {
        world.order(0, Order::AddBot { level: 2 });
    }
    if rng.random_ratio(2, 3) {
        world.ready(&(0..count).collect::<Vec<_>>());
        world.run_for(ms(rng.random_range(0..8000)));
    }
    let nuisance = |peer| Nuisance {
        peer,
        habits: [(); 2].map(|()| *HABITS.choose(rng).unwrap()),
        every: ms(*[700, 2500, 8000, 25_000, 50_000].choose(rng).unwrap()),
        next: Duration::ZERO,
    };
    let mut nuisances: Vec<_> = (0..count).map(nuisance).collect();
    nuisances.iter_mut().for_each(|each| each.act(&mut world, rng));
    world.run_for(ms(rng.random_range(0..4000)));

    let waiting = [(); 2].map(|()| world.add("keen", Role::Player, Hands::Idle, ms(20)));
    waiting.iter().for_each(|&peer| world.peers[peer].is_keen = true);
    let turns = if options.format == Format::WinnerStaysOn { count as u32 + 1 } else { 1 };
    let limit = world.now + STATED_TIME * turns;
    let plays = |world: &World| {
        matches!(world.room.stage(), Stage::Round { tick, .. } if tick > Tick(0))
            && waiting.iter().any(|&peer| world.truth(peer).is_some())
    };
    let start = world.now;
    while !plays(&world) {
        assert!(
            world.now < limit,
            "promise 9: still at {:?} with {options:?} and {nuisances:?}",
            world.room.stage()
        );
        let now = world.now;
        nuisances.iter_mut().filter(|each| each.next <= now).for_each(|each| each.act(&mut world, rng));
        world.run_for(ms(300));
    }
    world.now - start
}
