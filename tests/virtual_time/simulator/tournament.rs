//! Whole tournaments, each from one seed, with an evening's faults, no-shows, restarts and a referee who does
//! anything at all.

use std::panic::{AssertUnwindSafe, catch_unwind};

use linefeud_client::{Client, Health};
use linefeud_client_logic::private::{ClientExt, TournamentExt};
use linefeud_core::Action;
use linefeud_protocol::private::{
    Act, MatchId, MatchState, Progress, Ruling, Seeding, TournamentFormat, Watch,
};
use linefeud_protocol::{Format, Options, Order, Role};
use linefeud_server::RoomOptions;
use linefeud_server::private::rounds_on_show;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::{Evening, chosen_seeds};
use crate::world::{Hands, World, ms, secs};

const FORMATS: [TournamentFormat; 3] =
    [TournamentFormat::Knockout, TournamentFormat::DoubleKnockout, TournamentFormat::RoundRobin];
const REFEREE: usize = 0;
/// Seeds that have found a fault.
const ONCE_FAILED: [u64; 1] = [884];

/// How much the checks had to look at.
#[derive(Debug, Default)]
struct Coverage {
    /// In the order of [`FORMATS`].
    finished: [u32; 3],
    rounds: usize,
    walk_overs: usize,
    restarts: u32,
    questions: u32,
    covered_corrections: u64,
}

struct Competition<'a> {
    evening: Evening,
    coverage: &'a mut Coverage,
}

impl<'a> Competition<'a> {
    fn begin(seed: u64, coverage: &'a mut Coverage) -> Self {
        let mut evening = Evening {
            world: World::with_organiser(seed, RoomOptions::default()),
            rng: ChaCha8Rng::seed_from_u64(seed),
            has_seated_bot: false,
            has_concessions: true,
            ruleset_rng: Some(ChaCha8Rng::seed_from_u64(!seed)),
        };
        evening.world.add("referee", Role::Player, Hands::masher(seed), ms(20));
        evening.world.with(REFEREE, |client, _| client.set_ready(false));
        evening.world.run_for(secs(1));
        evening.choose_ruleset();
        evening.world.run_for(secs(1));
        let released = Options {
            format: Format::FreeForAll,
            first_to: evening.rng.random_range(1..=2),
            ..evening.options()
        };
        let Evening { world, rng, .. } = &mut evening;
        let mut options = world.client(REFEREE).options().with_released(released);
        options.tournament.format = Some(FORMATS[seed as usize % FORMATS.len()]);
        options.tournament.final_first_to = rng.random_range(0..=2);
        options.tournament.seeding =
            *[Seeding::Rating, Seeding::Chance, Seeding::LeadersOrder].choose(rng).unwrap();
        options.tournament.ready_seconds = *[15, 15, 45].choose(rng).unwrap();
        world.with(REFEREE, |client, _| client.change_options(&options));
        world.run_for(secs(1));
        // One seated bot is the most, as two would play on after everyone else has stopped trying.
        evening.has_seated_bot = true;
        if evening.rng.random_bool(0.3) {
            evening.order(Order::AddBot { level: 1 });
        }
        (0..evening.rng.random_range(2..=6)).for_each(|_| evening.arrive(Role::Player));
        (0..evening.rng.random_range(0..=1)).for_each(|_| evening.arrive(Role::Spectator));
        let Evening { world, rng, .. } = &mut evening;
        for peer in &mut world.peers {
            // The rest never show up for their matches.
            (peer.is_keen, peer.answers_calls) = (false, rng.random_bool(0.85));
        }
        world.run_until(secs(30), "all are in", |world| {
            world.peers.iter().all(|peer| peer.client.identity().is_some())
        });
        if rng.random_bool(0.3) {
            world.with(REFEREE, |client, _| client.want_seat(false));
        }
        world.order(REFEREE, Order::Start);
        assert!(world.bracket().is_some(), "the tournament has not begun");
        Self { evening, coverage }
    }

    fn play(&mut self) {
        let end = self.evening.world.now + secs(self.evening.rng.random_range(10..70));
        while self.evening.world.now < end {
            let calm = ms(self.evening.rng.random_range(0..1500));
            self.evening.world.run_for(calm);
            self.mishap();
            self.answer_question();
            self.check_schedules();
        }
    }

    fn mishap(&mut self) {
        let Evening { world, rng, .. } = &mut self.evening;
        let peer = rng.random_range(0..world.peers.len());
        let id = MatchId(rng.random_range(0..=world.bracket().unwrap().matches.len() as u16));
        match rng.random_range(0..50) {
            0 => {
                world.restart_server();
                self.coverage.restarts += 1;
            }
            1..4 => world.disk().delay = ms(*[0, 5, 50, 400, 2000, 7000].choose(rng).unwrap()),
            4 => world.disk().is_failing = rng.random_bool(0.3),
            5..12 => self.rule(id),
            12..16 => {
                let watch =
                    *[Watch::Lobby, Watch::Featured, Watch::Match(id), Watch::Several].choose(rng).unwrap();
                world.with(peer, |client, _| client.watch(watch));
            }
            16 if world.peers[peer].client.failure().is_none() => {
                world.kill(peer);
                world.restart_with(peer, None);
            }
            17..22 => world.with(peer, |client, _| client.concede()),
            _ => self.evening.mishap(),
        }
    }

    /// Mostly of a match that has been called.
    fn rule(&mut self, any: MatchId) {
        let player = self.evening.anyone();
        let Evening { world, rng, .. } = &mut self.evening;
        let live = world.client(REFEREE).schedule().matches.choose(rng).map(|each| each.id);
        let (id, competitor) = (live.filter(|_| rng.random_bool(0.6)).unwrap_or(any), rng.random_range(0..8));
        let act = match rng.random_range(0..50) {
            0..7 => Act::Pause(id),
            7..14 => Act::Resume(id),
            14..22 => Act::PlayAgain(id),
            22..31 => Act::SetScore(id, [rng.random_range(0..=2), rng.random_range(0..=2)]),
            31..37 => Act::WalkOver(id, rng.random_range(0..2)),
            37..40 => Act::Remove(competitor),
            40..44 => Act::Readmit(competitor),
            44..49 => Act::Enter(player),
            _ => Act::End,
        };
        world.with(REFEREE, |client, _| client.rule(Ruling { act, consent: 0 }));
    }

    /// The answer comes a moment later, when it may be stale.
    fn answer_question(&mut self) {
        self.evening.world.with(REFEREE, |client, _| {
            if let Some(question) = client.poll_question() {
                client.rule(question.ruling);
                self.coverage.questions += 1;
            }
        });
    }

    /// The world checks that no seat is in two rounds, and this that no competitor is called to two matches.
    fn check_schedules(&self) {
        for client in self.clients() {
            let Some(tournament) = client.tournament() else { continue };
            let live = client.schedule().matches.iter().filter_map(|each| tournament.get(each.id)?.players());
            let mut players: Vec<_> = live.flatten().collect();
            players.sort();
            assert!(players.is_sorted_by(|one, other| one < other), "someone plays two matches at once");
        }
    }

    /// The faults stop, the host lets paused matches go on, and all play to lose.
    fn finish(&mut self) {
        let world = &mut self.evening.world;
        (world.disk().delay, world.disk().is_failing) = (ms(5), false);
        for peer in &mut world.peers {
            (peer.is_keen, peer.hands) = (false, Hands::Idle);
        }
        world.run_for(secs(10));
        // As nobody else gets ready unless called, the host's seat keeps the bots from starting another.
        let host = world.add("host", Role::Player, Hands::Idle, ms(0));
        world.peers[host].answers_calls = true;
        world.with(host, |client, _| client.set_ready(false));
        world.run_for(secs(1));
        world.trust(host);
        let limit = world.now + secs(3600);
        while !self.is_over_for_all() {
            let Evening { world, rng, .. } = &mut self.evening;
            assert!(
                world.now < limit,
                "no agreed end after {} rounds: {:?}, {:?}",
                world.promises.rounds(),
                world.client(host).schedule(),
                rounds_on_show(&world.room).map(|(round, stage, _)| (round, stage)).collect::<Vec<_>>()
            );
            world.with(host, |client, _| {
                let paused = client.schedule().matches.iter().find(|each| each.state == MatchState::Paused);
                if let Some(id) = paused.map(|each| each.id) {
                    client.rule(Ruling { act: Act::Resume(id), consent: 0 });
                }
            });
            for peer in 0..world.peers.len() {
                let drops = vec![Action::HardDrop; rng.random_range(0..4)];
                world.with(peer, |client, now| drops.iter().for_each(|&drop| _ = client.act(&[drop], now)));
            }
            world.run_for(ms(rng.random_range(100..300)));
            self.check_schedules();
        }
    }

    fn clients(&self) -> impl Iterator<Item = &Client> {
        let running = self.evening.world.peers.iter().filter(|peer| peer.is_running);
        running.map(|peer| &peer.client).filter(|client| client.failure().is_none())
    }

    fn is_over_for_all(&self) -> bool {
        let bracket = self.evening.world.bracket();
        !bracket.as_ref().unwrap().is_running()
            && self.clients().all(|client| {
                // The leader may have chosen another format since it ended.
                let posted = bracket.as_ref().filter(|_| client.options().tournament.format.is_some());
                client.health() == Health::Good && !client.is_in_tournament() && client.tournament() == posted
            })
    }

    fn count(self) {
        let (world, coverage) = (self.evening.world, self.coverage);
        let bracket = world.bracket().unwrap();
        if bracket.progress == Progress::Finished {
            assert!(bracket.competitors.iter().all(|each| each.place.is_some()), "someone has no place");
            coverage.finished[bracket.format as usize] += 1;
        }
        for failure in world.peers.iter().filter_map(|peer| Some(peer.client.failure()?.to_string())) {
            assert!(
                failure == "you left the room" || failure.starts_with("the leader has"),
                "an honest client was sent away: {failure}"
            );
        }
        coverage.rounds += world.promises.rounds();
        coverage.walk_overs += bracket.matches.iter().filter(|each| each.is_walk_over).count();
        coverage.covered_corrections += world.promises.covered;
    }
}

#[test]
fn every_tournament_ends_and_keeps_the_promises() {
    let (mut coverage, mut failed) = (Coverage::default(), Vec::new());
    let seeds: Vec<_> =
        chosen_seeds().map_or_else(|| (0..24).chain(ONCE_FAILED).collect(), Iterator::collect);
    for seed in seeds {
        let run = catch_unwind(AssertUnwindSafe(|| {
            let mut competition = Competition::begin(seed, &mut coverage);
            competition.play();
            competition.finish();
            competition.count();
        }));
        if run.is_err() {
            eprintln!(
                "repeat it with: LINEFEUD_SEEDS={seed}..{} cargo test --test virtual_time every_tournament",
                seed + 1
            );
            failed.push(seed);
        }
    }
    eprintln!("{coverage:?}");
    assert!(failed.is_empty(), "these seeds failed: {failed:?}");
    if chosen_seeds().is_none() {
        let Coverage { finished, rounds, walk_overs, restarts, questions, covered_corrections } = coverage;
        assert!(finished.iter().all(|&count| count > 3) && rounds > 80 && walk_overs > 10, "{coverage:?}");
        assert!(restarts > 10 && questions > 10 && covered_corrections > 10_000, "{coverage:?}");
    }
}
