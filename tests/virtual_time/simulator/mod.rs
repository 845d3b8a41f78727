//! Whole evenings of faults, each from one seed. `LINEFEUD_SEEDS=FIRST..END` picks the seeds.

mod tournament;
mod waiting;

use std::ops::Range;
use std::panic::catch_unwind;
use std::time::Duration;

use linefeud_client::{Client, Health};
use linefeud_client_logic::private::ClientExt;
use linefeud_core::private::Ruleset;
use linefeud_core::{Action, Gravity, Rules};
use linefeud_protocol::private::OptionRow;
use linefeud_protocol::*;
use linefeud_server::RoomOptions;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::world::{Hands, World, ms, secs};

/// Seeds that have found a fault, in the product or in these checks.
const ONCE_FAILED: [u64; 6] = [1244, 3048, 3238, 4304, 38528, 49629];

struct Evening {
    world: World,
    rng: ChaCha8Rng,
    /// There is at most one, since two would play on after everyone else has stopped trying.
    has_seated_bot: bool,
    /// A seed that has found a fault goes without, so that it still plays the evening that found it.
    has_concessions: bool,
    /// The rulesets are drawn apart from all else, for the same reason.
    ruleset_rng: Option<ChaCha8Rng>,
}

impl Evening {
    fn new(seed: u64) -> Self {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        // Fast gravity makes every tick of error visible.
        let fast =
            Rules { gravity: Gravity::Marathon, first_level: rng.random_range(5..16), ..Rules::MODERN };
        let mut rules = *[None, None, Some(fast), Some(Rules::CLASSIC)].choose(&mut rng).unwrap();
        let mut ruleset_rng = (!ONCE_FAILED.contains(&seed)).then(|| ChaCha8Rng::seed_from_u64(!seed));
        if let (Some(rules), Some(rng)) = (&mut rules, &mut ruleset_rng) {
            let newer = Rules { gravity: rules.gravity, first_level: rules.first_level, ..Rules::SURGE };
            *rules = *[*rules, *rules, newer, Rules::GUIDELINE].choose(rng).unwrap();
        }
        let mut evening = Self {
            world: World::new(seed, RoomOptions { rules, ..RoomOptions::default() }),
            rng,
            has_seated_bot: false,
            has_concessions: !ONCE_FAILED.contains(&seed),
            ruleset_rng,
        };
        let players = if evening.rng.random_bool(0.5) { 2 } else { evening.rng.random_range(3..=8) };
        (0..players).for_each(|_| evening.arrive(Role::Player));
        (0..evening.rng.random_range(0..=2)).for_each(|_| evening.arrive(Role::Spectator));
        if evening.rng.random_bool(0.6) {
            evening.prepare();
        }
        evening
    }

    /// The leader sets the room up, before anyone is ready.
    fn prepare(&mut self) {
        self.world.peers.iter_mut().for_each(|peer| peer.is_keen = false);
        self.everyone(|client| client.set_ready(false));
        self.world.run_for(secs(2));
        let options = self.options();
        self.order(Order::SetOptions(options));
        self.choose_ruleset();
        (0..3).for_each(|_| self.give_some_order());
        self.world.peers.iter_mut().for_each(|peer| peer.is_keen = true);
    }

    fn choose_ruleset(&mut self) {
        let Some(rng) = &mut self.ruleset_rng else { return };
        let name = Value::word(Ruleset::ALL.choose(rng).unwrap().name());
        self.everyone(|client| {
            let mut options = client.options();
            OptionRow::of_key("rules").unwrap().choose(&mut options, &name).unwrap();
            client.change_options(&options);
        });
    }

    fn options(&mut self) -> Options {
        let rng = &mut self.rng;
        Options {
            format: *[Format::FreeForAll, Format::Teams, Format::Teams, Format::WinnerStaysOn]
                .choose(rng)
                .unwrap(),
            first_to: rng.random_range(1..=3),
            seats: rng.random_range(6..=12),
            is_classic: rng.random_bool(0.1),
            plain_srs: rng.random(),
            previews: rng.random_range(Options::PREVIEWS),
            hold: rng.random_bool(0.8),
            gravity: *[0, 0, 8, 19].choose(rng).unwrap(),
            garbage_delay: *[20, 30, 90].choose(rng).unwrap(),
            garbage_cap: rng.random_range(Options::GARBAGE_CAP),
            multiplier_percent: *[25, 100, 175, 400].choose(rng).unwrap(),
            messiness_percent: *[0, 30, 100].choose(rng).unwrap(),
            automatic_handicaps: rng.random(),
            spectator_delay: *[0, 0, 1].choose(rng).unwrap(),
            holds_chat: rng.random(),
            ..Options::default()
        }
    }

    /// Everyone gives the order, and only the leader is obeyed.
    fn order(&mut self, order: Order) {
        self.everyone(|client| client.order(order));
    }

    fn anyone(&mut self) -> PlayerId {
        PlayerId(self.rng.random_range(1..=self.world.peers.len() as u32 + 1))
    }

    fn give_some_order(&mut self) {
        let player = self.anyone();
        let order = match self.rng.random_range(0..12) {
            0 => Order::SetOptions(self.options()),
            1 if !std::mem::replace(&mut self.has_seated_bot, true) => {
                // From one peer, as the lead may pass between two peers' orders.
                let order = Order::AddBot { level: self.rng.random_range(1..=3) };
                let leads = |client: &Client| client.id().is_some() && client.id() == client.roster().leader;
                let leader = self.world.peers.iter().position(|peer| leads(&peer.client));
                return self.world.with(leader.unwrap_or(0), |client, _| client.order(order));
            }
            1 | 2 => Order::Start,
            3 => *[Order::Bench(player), Order::Kick(player), Order::Ban(player)]
                .choose(&mut self.rng)
                .unwrap(),
            4 | 5 => Order::HandOver(player),
            6 | 7 => Order::SetTeam(player, *Team::ALL.choose(&mut self.rng).unwrap()),
            _ => Order::SetShare(player, Share(self.rng.random_range(0..700))),
        };
        self.order(order);
    }

    fn arrive(&mut self, role: Role) {
        let rng = &mut self.rng;
        let role = if role == Role::Player && rng.random_bool(0.2) { Role::Bot } else { role };
        let hands = match rng.random_range(0..4) {
            0 => Hands::masher(rng.random()),
            1 => Hands::bot(rng.random_range(1..=3), rng.random_range(0.5..3.0), rng.random()),
            // Fast enough for attacks to cross within a short evening.
            _ => Hands::bot(3, rng.random_range(3.0..7.0), rng.random()),
        };
        let round_trip =
            if rng.random_ratio(1, 25) { rng.random_range(400..=3000) } else { rng.random_range(0..=400) };
        let number = self.world.add("guest", role, hands, ms(round_trip));
        let peer = &mut self.world.peers[number];
        peer.is_keen = true;
        peer.jitter = ms(*[0, 5, 40, 200].choose(rng).unwrap());
        peer.clock_speed = rng.random_range(990..=1010);
        peer.clock_offset = ms(rng.random_range(0..1_000_000));
    }

    fn mishap(&mut self) {
        let (world, rng) = (&mut self.world, &mut self.rng);
        let number = rng.random_range(0..world.peers.len());
        let longest = *[400, 1200, 5000].choose(rng).unwrap();
        let until = world.now + ms(rng.random_range(0..longest));
        let peer = &mut world.peers[number];
        match rng.random_range(0..32 + i32::from(self.has_concessions)) {
            _ if !peer.is_running => world.restart(number),
            0..3 => peer.up_stalled_until = peer.up_stalled_until.max(until),
            3..6 => peer.down_stalled_until = peer.down_stalled_until.max(until),
            6..9 => {
                peer.up_stalled_until = peer.up_stalled_until.max(until);
                peer.down_stalled_until = peer.down_stalled_until.max(until);
            }
            9 | 10 => world.cut(number),
            11 => world.sever(number),
            12 => world.kill(number),
            13 | 14 => world.server_stalled_until = world.server_stalled_until.max(until),
            15 => self.everyone(|client| client.want_pause(true)),
            16 | 17 => world.with(number, |client, _| client.want_pause(rng.random_bool(0.3))),
            // Keys that are held up until their piece has locked by itself.
            19 | 20 | 29 => {
                world.with(number, |client, now| client.act(&[Action::DropToFloor], now));
                let hands = std::mem::replace(&mut world.peers[number].hands, Hands::Idle);
                world.run_for(ms(rng.random_range(200..500)));
                let peer = &mut world.peers[number];
                peer.hands = hands;
                peer.up_stalled_until =
                    peer.up_stalled_until.max(world.now + ms(rng.random_range(1000..2000)));
                world.with(number, |client, now| client.act(&[Action::Left, Action::HardDrop], now));
            }
            // A reconnect whose join arrives late, perhaps after the next one has got in.
            30 | 31 => {
                peer.next_connection_held_for = ms(rng.random_range(0..9000));
                world.cut(number);
            }
            22 | 23 => self.give_some_order(),
            24 => world.with(number, |client, _| client.want_seat(rng.random_bool(0.7))),
            25..29 => {
                let aims = [Aim::Random, Aim::Even, Aim::Attackers, Aim::Weakest, Aim::Player(self.anyone())];
                let aim = *aims.choose(&mut self.rng).unwrap();
                self.world.with(number, |client, _| client.aim(aim));
            }
            32 => world.with(number, |client, _| client.concede()),
            18 => world.with(number, |client, _| client.leave()),
            _ => {
                let role = *[Role::Player, Role::Spectator].choose(rng).unwrap();
                self.arrive(role);
            }
        }
    }

    fn everyone(&mut self, call: impl Fn(&mut Client)) {
        (0..self.world.peers.len()).for_each(|number| self.world.with(number, |client, _| call(client)));
    }

    /// Faults come at any moment, while one viewer keeps talking but never reads.
    fn play(&mut self) {
        let deaf = Join::new(Name::salvage("deaf"), Role::Spectator);
        let deaf = self.world.join_directly(&deaf);
        let heartbeat =
            ClientMessage::Heartbeat(Heartbeat { seen: 0, clock_ms: 0, played_to: None }).to_packet();
        let (end, longest_calm) = (
            self.world.now + secs(self.rng.random_range(5..35)),
            *[600, 3000].choose(&mut self.rng).unwrap(),
        );
        while self.world.now < end {
            self.world.run_for(ms(self.rng.random_range(0..longest_calm)));
            if self.world.now >= self.world.server_stalled_until {
                self.world.room.receive(deaf, ClientMessage::read_all(&heartbeat).unwrap(), self.world.now);
                self.world.run_server();
            }
            self.mishap();
        }
    }

    /// Promise 8. Nobody asks for another round, and all play to lose this one.
    fn settle(&mut self) {
        let stalls =
            self.world.peers.iter().flat_map(|peer| [peer.up_stalled_until, peer.down_stalled_until]);
        let calm = stalls.fold(self.world.server_stalled_until, Duration::max);
        self.world.run_for(calm.saturating_sub(self.world.now));
        for peer in &mut self.world.peers {
            (peer.is_keen, peer.hands) = (false, Hands::Idle);
        }
        let limit = self.world.now + secs(200);
        while !matches!(self.world.room.stage(), Stage::Lobby | Stage::Result { left_ms: 1..3000 })
            || !self.all_agree()
        {
            assert!(
                self.world.now < limit,
                "promise 8: no agreed result; the room is at {:?}",
                self.world.room.stage()
            );
            if matches!(self.world.round(), Some((_, Flow::Paused { .. }))) {
                self.everyone(|client| client.want_pause(false));
            }
            for number in 0..self.world.peers.len() {
                self.world.with(number, |client, now| client.act(&[Action::HardDrop], now));
            }
            self.world.run_for(ms(self.rng.random_range(100..300)));
        }
    }

    fn all_agree(&self) -> bool {
        let world = &self.world;
        let clients = || {
            world
                .peers
                .iter()
                .filter(|peer| peer.is_running)
                .map(|peer| &peer.client)
                .filter(|client| client.failure().is_none())
        };
        let sees_the_truth = |client: &Client| {
            let sees = |(player, game)| {
                let (seen, truth) = (client.feats(player), Feats::of(game));
                // A player who has come back since their spin cannot know its piece.
                let is_named = seen.spun == truth.spun || seen.spun.is_none() && client.me() == Some(player);
                client.board(player).as_deref() == Some(&BoardView::of(player, game))
                    && is_named
                    && (seen.charge, seen.surge) == (truth.charge, truth.surge)
            };
            let is_same_stage =
                std::mem::discriminant(&client.stage()) == std::mem::discriminant(&world.room.stage());
            let leader = client.roster().leader.and_then(|leader| client.seat(leader));
            let is_led = leader.is_some_and(|leader| !leader.is_bot)
                || client.me().and_then(|me| client.seat(me)).is_none_or(|me| me.is_bot);
            client.health() == Health::Good && is_led && is_same_stage && world.room.games().all(sees)
        };
        let agree = |(one, other): (&Client, &Client)| {
            one.roster() == other.roster() && one.outcome() == other.outcome()
        };
        clients().all(sees_the_truth) && clients().zip(clients().skip(1)).all(agree)
    }
}

/// How much the checks had to look at.
#[derive(Debug, Default)]
struct Coverage {
    rounds: usize,
    covered_corrections: u64,
    excused_moves: u64,
    stale_actions: u64,
    longest_wait: Duration,
    /// In the order of [`Ruleset::ALL`].
    rounds_by_ruleset: [u32; 4],
    removed_by_openings: u32,
}

fn simulate(seeds: impl IntoIterator<Item = u64>) -> Coverage {
    let (mut coverage, mut failed) = (Coverage::default(), Vec::new());
    for seed in seeds {
        let run = catch_unwind(|| {
            let mut evening = Evening::new(seed);
            evening.play();
            evening.settle();
            // This takes minutes of virtual time, so only some seeds have it.
            let wait = (seed % 8 == 0).then(|| waiting::keeps_promise_9(&mut evening.rng));
            for failure in evening.world.peers.iter().filter_map(|peer| peer.client.failure()) {
                let failure = failure.to_string();
                assert!(
                    failure == "you left the room" || failure.starts_with("the leader has"),
                    "an honest client was sent away: {failure}"
                );
            }
            assert_eq!(
                evening.world.promises.replays,
                evening.world.promises.rounds(),
                "a round has no replay"
            );
            (evening.world.promises, wait)
        });
        match run {
            Ok((promises, wait)) => {
                coverage.longest_wait = coverage.longest_wait.max(wait.unwrap_or_default());
                coverage.rounds += promises.rounds();
                coverage.covered_corrections += promises.covered;
                coverage.excused_moves += promises.moved;
                coverage.stale_actions += promises.stale_actions;
                coverage.removed_by_openings += promises.removed_by_openings;
                promises.rulesets.iter().for_each(|&each| coverage.rounds_by_ruleset[each as usize] += 1);
            }
            Err(_) => {
                eprintln!(
                    "repeat it with: LINEFEUD_SEEDS={seed}..{} cargo test --test virtual_time every_seed",
                    seed + 1
                );
                failed.push(seed);
            }
        }
    }
    assert!(failed.is_empty(), "these seeds failed: {failed:?}");
    coverage
}

fn chosen_seeds() -> Option<Range<u64>> {
    let text = std::env::var("LINEFEUD_SEEDS").ok()?;
    let (first, end) = text.split_once("..").expect("LINEFEUD_SEEDS is FIRST..END");
    Some(first.parse().unwrap()..end.parse().unwrap())
}

#[test]
fn every_seed_keeps_the_promises() {
    let coverage = simulate(chosen_seeds().unwrap_or(0..400));
    eprintln!("{coverage:?}");
    if chosen_seeds().is_none() {
        let Coverage { rounds, covered_corrections, excused_moves, stale_actions, longest_wait, .. } =
            coverage;
        assert!(coverage.rounds_by_ruleset.iter().all(|&rounds| rounds > 20), "{coverage:?}");
        assert!(longest_wait > secs(100), "{coverage:?}");
        assert!(
            rounds > 200 && covered_corrections > 100_000 && excused_moves > 20 && stale_actions > 20,
            "{coverage:?}"
        );
    }
}

#[test]
fn seeds_that_once_failed_keep_the_promises() {
    simulate(ONCE_FAILED);
}
