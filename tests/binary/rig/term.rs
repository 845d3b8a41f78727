//! A program in a pseudo-terminal, and what its screen shows.

use std::io::{Read, Write};
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, SlavePty, native_pty_system};
use tempfile::TempDir;

use super::{BINARY, Well, environment, eventually, home, well};

/// Longer than the gap within which a second hard drop counts as a held key.
const BETWEEN_DROPS: Duration = Duration::from_millis(130);

pub(crate) struct Term {
    child: Box<dyn Child + Send + Sync>,
    master: Box<dyn MasterPty + Send>,
    /// Once it is closed, a read may report the end while a program's last words are still on their way.
    _slave: Box<dyn SlavePty + Send>,
    keyboard: Mutex<Box<dyn Write + Send>>,
    output: Arc<Mutex<(vt100::Parser, Vec<u8>)>>,
    _home: Option<TempDir>,
}

fn size(cols: u16, rows: u16) -> PtySize {
    PtySize { rows, cols, ..PtySize::default() }
}

impl Term {
    pub(crate) fn run(arguments: &str) -> Self {
        let home = home();
        Self::run_in(home.path(), arguments).keeping(home)
    }

    pub(super) fn keeping(mut self, home: TempDir) -> Self {
        self._home = Some(home);
        self
    }

    pub(crate) fn run_in(home: &Path, arguments: &str) -> Self {
        Self::spawn(Self::command(home, BINARY, arguments))
    }

    pub(crate) fn command(home: &Path, program: &str, arguments: &str) -> CommandBuilder {
        let mut command = CommandBuilder::new(program);
        command.args(arguments.split_whitespace());
        command.env_remove("COLORTERM");
        environment(home).into_iter().for_each(|(name, value)| command.env(name, value));
        command
    }

    pub(crate) fn spawn(command: CommandBuilder) -> Self {
        let pair = native_pty_system().openpty(size(80, 24)).unwrap();
        let child = pair.slave.spawn_command(command).unwrap();
        let output = Arc::new(Mutex::new((
            vt100::Parser::new(24.try_into().unwrap(), 80.try_into().unwrap(), 0),
            Vec::new(),
        )));
        let (mut reader, sink) = (pair.master.try_clone_reader().unwrap(), output.clone());
        std::thread::spawn(move || {
            let mut chunk = vec![0; 1 << 16];
            while let Ok(length @ 1..) = reader.read(&mut chunk) {
                let (parser, bytes) = &mut *sink.lock().unwrap();
                parser.process(&chunk[..length]);
                bytes.extend(&chunk[..length]);
            }
        });
        Self {
            child,
            keyboard: Mutex::new(pair.master.take_writer().unwrap()),
            master: pair.master,
            _slave: pair.slave,
            output,
            _home: None,
        }
    }

    pub(crate) fn id(&self) -> u32 {
        self.child.process_id().unwrap()
    }

    pub(crate) fn send(&self, keys: &str) -> &Self {
        self.keyboard.lock().unwrap().write_all(keys.as_bytes()).unwrap();
        self
    }

    /// The emulator keeps its size for a window too small for it to model.
    pub(crate) fn resize(&self, columns: u16, rows: u16) {
        if columns.min(rows) > 2 {
            self.output
                .lock()
                .unwrap()
                .0
                .screen_mut()
                .set_size(rows.try_into().unwrap(), columns.try_into().unwrap());
        }
        self.master.resize(size(columns, rows)).unwrap();
    }

    pub(crate) fn screen(&self) -> vt100::Screen {
        self.output.lock().unwrap().0.screen().clone()
    }

    pub(crate) fn text(&self) -> String {
        let output = self.wait_for_whole_frame();
        output.0.screen().rows(0, 1000).map(|row| row.trim_end().to_owned() + "\n").collect()
    }

    /// The text of the rightmost panel, as one line.
    pub(crate) fn panel(&self) -> String {
        let text = self.text();
        text.lines().filter_map(|row| row.rsplit('|').nth(1)).map(str::trim).collect::<Vec<_>>().join(" ")
    }

    /// A pseudo-terminal hands a large write over in parts, and half a frame would mislead a test.
    fn wait_for_whole_frame(&self) -> MutexGuard<'_, (vt100::Parser, Vec<u8>)> {
        eventually(|| {
            let output = self.output.lock().unwrap();
            let last_mark = output.1.windows(8).rfind(|mark| mark.starts_with(b"\x1b[?2026"));
            if last_mark.is_some_and(|mark| mark[7] == b'h') {
                Err("half a frame".to_owned())
            } else {
                Ok(output)
            }
        })
    }

    /// All that the program has written.
    pub(crate) fn bytes(&self) -> String {
        String::from_utf8_lossy(&self.output.lock().unwrap().1).into_owned()
    }

    #[track_caller]
    pub(crate) fn wait_until<T>(&self, what: &str, look: impl Fn(&str) -> Option<T>) -> T {
        eventually(|| {
            let text = self.text();
            look(&text).ok_or_else(|| format!("{what}, on\n{text}"))
        })
    }

    #[track_caller]
    pub(crate) fn wait_for(&self, words: &str) -> &Self {
        self.wait_until(words, |text| text.contains(words).then_some(()));
        self
    }

    #[track_caller]
    pub(crate) fn wait_for_no(&self, words: &str) -> &Self {
        self.wait_until(&format!("no {words}"), |text| (!text.contains(words)).then_some(()));
        self
    }

    /// Keeps the login name, which the bare menu offers while the settings have no name.
    #[track_caller]
    pub(crate) fn keep_name(&self) -> &Self {
        self.wait_for("What name").send("\r")
    }

    #[track_caller]
    pub(crate) fn wait_for_play(&self) -> &Self {
        let is_running =
            |text: &str| text.contains("NEXT") && !text.contains("Starting in") && !text.contains(" seats");
        self.wait_until("a running round", |text| is_running(text).then_some(()));
        self
    }

    #[track_caller]
    pub(crate) fn wait_for_well(&self, name: &str, is_right: impl Fn(&Well) -> bool) -> Well {
        self.wait_until(&format!("the board of {name}"), |text| well(text, name).filter(&is_right))
    }

    /// Hard-drops until the screen shows `words`.
    #[track_caller]
    pub(crate) fn drop_until(&self, words: &str) -> &Self {
        self.wait_until(words, |text| {
            if !text.contains(words) {
                self.send(" ");
                std::thread::sleep(BETWEEN_DROPS);
            }
            text.contains(words).then_some(())
        });
        self
    }

    pub(crate) fn wait_for_exit(&mut self) -> u32 {
        eventually(|| self.child.try_wait().unwrap().ok_or("it is still running".to_owned())).exit_code()
    }

    /// Waits until the terminal is as a shell expects it.
    #[track_caller]
    pub(crate) fn wait_until_restored(&self) {
        eventually(|| {
            let (screen, bytes) = (self.screen(), self.bytes());
            let modes = format!("{:?}", self.master.get_termios().unwrap().local_flags);
            let is_restored = !screen.alternate_screen()
                && !screen.hide_cursor()
                && !screen.bracketed_paste()
                && bytes.matches("\x1b[>31u").count() == bytes.matches("\x1b[<1u").count()
                && modes.contains("ICANON");
            is_restored.then_some(()).ok_or(modes)
        });
    }
}

impl Drop for Term {
    fn drop(&mut self) {
        if self.child.try_wait().is_ok_and(|status| status.is_none()) {
            super::signal(self.id(), "KILL");
            self.child.wait().ok();
        }
    }
}
