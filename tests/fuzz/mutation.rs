//! Damages real samples by a seeded generator, for as long as `LINEFEUD_FUZZ_SECONDS` says, or else for a
//! fixed number of seeds. `LINEFEUD_FUZZ_SEED` is the first.

use std::time::{Duration, Instant};

use linefeud_protocol::JsonMessage;
use rand::rngs::ChaCha8Rng;
use rand::seq::{IndexedMutRandom, IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};
use serde_json::Value;

pub(crate) type Rng = ChaCha8Rng;

const EDGES: [i64; 20] = [
    -129,
    -128,
    -1,
    0,
    1,
    2,
    3,
    9,
    10,
    21,
    39,
    40,
    99,
    127,
    255,
    256,
    65_535,
    0x7fff_ffff,
    0xffff_ffff,
    i64::MAX,
];
const TEXTS: [&str; 8] = [
    "",
    " ",
    "\u{1b}[2J",
    "\u{9b}2J",
    "e\u{301}\u{301}\u{301}",
    "李李李李李李李李李李李李李李李李李李李李",
    "👨‍👩‍👧",
    "../../x",
];

/// Says which seed failed.
struct Reporter(u64);

impl Drop for Reporter {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("repeat it with LINEFEUD_FUZZ_SEED={}", self.0);
        }
    }
}

pub(crate) fn fuzz(usual_seeds: u64, mut run: impl FnMut(&mut Rng)) {
    let variable = |name| std::env::var(name).ok().map(|value| value.parse::<u64>().unwrap());
    let (first, time) = (
        variable("LINEFEUD_FUZZ_SEED").unwrap_or(0),
        variable("LINEFEUD_FUZZ_SECONDS").map(Duration::from_secs),
    );
    let started = Instant::now();
    let seeds =
        (first..).take_while(|seed| time.map_or(seed - first < usual_seeds, |time| started.elapsed() < time));
    let count = seeds.map(Reporter).fold(0, |count: u64, seed| {
        run(&mut Rng::seed_from_u64(seed.0));
        count + 1
    });
    println!("{count} seeds");
}

/// The JSON of each line of a file in `tests/formats/`.
pub(crate) fn samples(file: &str) -> Vec<Value> {
    file.lines().map(|line| serde_json::from_str(line.split_once(' ').unwrap().1).unwrap()).collect()
}

/// A message that can still be decoded, however little sense it makes.
pub(crate) fn twisted<M: JsonMessage>(sample: &Value, rng: &mut Rng) -> M {
    let mut value = sample.clone();
    for _ in 0..rng.random_range(0..6) {
        let mut changed = value.clone();
        twist(&mut changed, rng);
        if M::deserialize(&changed).is_ok() {
            value = changed;
        }
    }
    M::deserialize(&value).unwrap()
}

/// Changes one part of it.
pub(crate) fn twist(value: &mut Value, rng: &mut Rng) {
    match value {
        _ if rng.random_ratio(1, 30) => *value = Value::Null,
        Value::Object(fields) => {
            fields.values_mut().choose(rng).into_iter().for_each(|field| twist(field, rng))
        }
        Value::Array(items) if rng.random_ratio(1, 3) => {
            let length = *[0, 1, 2, 5, 16, 17, 40, 60, 99].choose(rng).unwrap();
            *items = items.iter().cycle().take(length).cloned().collect();
        }
        Value::Array(items) => items.choose_mut(rng).into_iter().for_each(|item| twist(item, rng)),
        Value::Bool(flag) => *flag ^= true,
        Value::String(text) => *text = TEXTS.choose(rng).unwrap().repeat(*[1, 1, 12].choose(rng).unwrap()),
        Value::Number(_) | Value::Null if rng.random() => *value = rng.random_range(0..8).into(),
        Value::Number(_) | Value::Null => *value = (*EDGES.choose(rng).unwrap()).into(),
    }
}
