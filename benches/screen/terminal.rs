//! A program in a pseudo-terminal. Its output is only timed as it comes, and looked at afterwards.

use std::io::{Read, Write};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
use tempfile::TempDir;

/// Output that follows sooner belongs to the same frame.
const FRAME_GAP: Duration = Duration::from_micros(500);

type Chunk = (Instant, Vec<u8>);

pub(crate) struct Terminal {
    child: Box<dyn Child + Send + Sync>,
    keyboard: Box<dyn Write + Send>,
    started: Instant,
    output: Arc<Mutex<Vec<Chunk>>>,
    _master: Box<dyn MasterPty + Send>,
    _home: TempDir,
}

fn emulator() -> vt100::Parser {
    vt100::Parser::new(24.try_into().unwrap(), 80.try_into().unwrap(), 0)
}

impl Terminal {
    pub(crate) fn run(program: &str, arguments: &str) -> Self {
        let (home, mut command) = (tempfile::tempdir().unwrap(), CommandBuilder::new(program));
        command.args(arguments.split_whitespace());
        command.env_clear();
        ["HOME", "LINEFEUD_HOME"].into_iter().for_each(|name| command.env(name, home.path()));
        // True colour takes the most bytes.
        for (name, value) in
            [("TERM", "xterm-256color"), ("COLORTERM", "truecolor"), ("LINEFEUD_NO_LAN", "1")]
        {
            command.env(name, value);
        }
        let pair = native_pty_system().openpty(PtySize::default()).unwrap();
        let (output, mut reader) = (Arc::<Mutex<Vec<_>>>::default(), pair.master.try_clone_reader().unwrap());
        let (sink, started) = (output.clone(), Instant::now());
        let child = pair.slave.spawn_command(command).unwrap();
        std::thread::spawn(move || {
            let mut chunk = vec![0; 1 << 16];
            while let Ok(length @ 1..) = reader.read(&mut chunk) {
                let now = Instant::now();
                sink.lock().unwrap().push((now, chunk[..length].to_vec()));
            }
        });
        let keyboard = pair.master.take_writer().unwrap();
        Self { child, keyboard, started, output, _master: pair.master, _home: home }
    }

    pub(crate) fn id(&self) -> u32 {
        self.child.process_id().unwrap()
    }

    pub(crate) fn press(&mut self, key: &str) -> Instant {
        let now = Instant::now();
        self.keyboard.write_all(key.as_bytes()).unwrap();
        now
    }

    /// Returns how long after the start the screen first showed `words`.
    pub(crate) fn wait_for(&self, words: &str) -> Duration {
        loop {
            std::thread::sleep(Duration::from_millis(100));
            let mut emulator = emulator();
            for (at, bytes) in self.output.lock().unwrap().iter() {
                emulator.process(bytes);
                if emulator.screen().contents().contains(words) {
                    return *at - self.started;
                }
            }
            assert!(self.started.elapsed().as_secs() < 20, "no {words} on\n{}", emulator.screen().contents());
        }
    }

    /// When each frame that moved something sideways was complete, and its bytes. After such a frame every
    /// row holds the same cells as before, in another order.
    pub(crate) fn shifts(&self) -> Vec<(Instant, usize)> {
        let (output, mut emulator, mut shifts) = (self.output.lock().unwrap(), emulator(), Vec::new());
        let sorted = |mut rows: Vec<Vec<String>>| {
            rows.iter_mut().for_each(|row| row.sort());
            rows
        };
        let mut before = cells(emulator.screen());
        for frame in output.chunk_by(|earlier, later| later.0 - earlier.0 < FRAME_GAP) {
            let mut shifted = None;
            for (at, bytes) in frame {
                emulator.process(bytes);
                let now = cells(emulator.screen());
                shifted = shifted.or((now != before && sorted(now) == sorted(before.clone())).then_some(*at));
            }
            shifts.extend(shifted.map(|at| (at, frame.iter().map(|(_, bytes)| bytes.len()).sum())));
            before = cells(emulator.screen());
        }
        shifts
    }
}

/// How each cell looks. Digits are all alike, since clocks run on, and a grid of dots is background.
fn cells(screen: &vt100::Screen) -> Vec<Vec<String>> {
    let look = |cell: &vt100::Cell| match cell.contents() {
        "" | " " | "." => format!("{:?} {}", cell.bgcolor(), cell.inverse()),
        glyph if glyph.starts_with(char::is_numeric) => String::new(),
        glyph => format!("{glyph} {:?} {:?}", cell.fgcolor(), cell.bgcolor()),
    };
    (0..24).map(|row| (0..80).filter_map(|column| screen.cell(row, column)).map(look).collect()).collect()
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}
