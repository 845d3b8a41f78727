//! An engine's process and its pipes. Every wait for the engine has a limit, and dropping a [`Process`] ends
//! it.

use std::process::Stdio;
use std::str::FromStr;
use std::time::Duration;

use futures_util::future::maybe_done;
use tokio::io::{AsyncBufReadExt, AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt, BufReader};
use tokio::process::{Child, Command};
use tokio::sync::mpsc;
use tokio::task::JoinSet;
use tokio::time::timeout;

use super::error::{EngineError, MAX_QUOTED_CHARS};
use super::tbp::{FromEngine, ToEngine};

/// The time that an engine has from its start until it says `ready`.
const STARTING_TIME: Duration = Duration::from_secs(10);
/// The time that an engine has to exit, once it has been told to or has closed its output.
const ENDING_TIME: Duration = Duration::from_millis(500);
const MAX_LINE_BYTES: u64 = 256 * 1024;
/// The most messages that may wait in each direction, beyond what the pipe holds.
const MAX_WAITING_MESSAGES: usize = 64;

/// A command line, split as a shell would split it.
#[derive(Clone)]
pub(crate) struct Program {
    pub(super) path: String,
    arguments: Vec<String>,
}

impl FromStr for Program {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut words = shlex::split(text).ok_or("close the command's quotes")?.into_iter();
        Ok(Self {
            path: words.next().ok_or("give the command that starts the engine")?,
            arguments: words.collect(),
        })
    }
}

pub(super) struct Process {
    input: mpsc::Sender<ToEngine>,
    output: mpsc::Receiver<Result<FromEngine, EngineError>>,
    /// These tasks own the child process, and are aborted when they are dropped.
    _tasks: JoinSet<()>,
    _watchdog: Option<Child>,
}

impl Process {
    /// Runs the program, and waits until it is ready for a position.
    pub(super) async fn start(program: Program) -> Result<Self, EngineError> {
        let mut process = Self::spawn(&program).map_err(EngineError::CannotRun)?;
        let greeting = async {
            while !matches!(process.receive().await?, FromEngine::Info) {}
            process.send(ToEngine::Rules)?;
            while !matches!(process.receive().await?, FromEngine::Ready) {}
            Ok(())
        };
        timeout(STARTING_TIME, greeting).await.map_err(|_| EngineError::NoAnswer(STARTING_TIME))??;
        Ok(process)
    }

    fn spawn(program: &Program) -> std::io::Result<Self> {
        let mut command = Command::new(&program.path);
        command.args(&program.arguments).kill_on_drop(true);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let watchdog = spawn_watchdog(&mut command)?;
        let mut child = command.spawn()?;
        let (Some(stdin), Some(stdout), Some(stderr)) =
            (child.stdin.take(), child.stdout.take(), child.stderr.take())
        else {
            unreachable!("all three are piped")
        };

        let (input, to_write) = mpsc::channel(MAX_WAITING_MESSAGES);
        let (received, output) = mpsc::channel(MAX_WAITING_MESSAGES);
        let mut tasks = JoinSet::new();
        tasks.spawn(write(stdin, to_write));
        tasks.spawn(async move {
            let error = listen(&mut child, stdout, stderr, &received).await;
            received.send(Err(error)).await.ok();
        });
        Ok(Self { input, output, _tasks: tasks, _watchdog: watchdog })
    }

    pub(super) fn send(&self, message: ToEngine) -> Result<(), EngineError> {
        self.input.try_send(message).map_err(|_| EngineError::NotReading)
    }

    /// Waits for the engine's next message. It is cancel-safe.
    pub(super) async fn receive(&mut self) -> Result<FromEngine, EngineError> {
        match self.output.recv().await.unwrap_or(Err(EngineError::Ended(None, String::new())))? {
            FromEngine::Error { reason } => Err(EngineError::Refused(reason)),
            message => Ok(message),
        }
    }

    pub(super) async fn quit(mut self) {
        if self.send(ToEngine::Quit).is_ok() {
            timeout(ENDING_TIME, async { while self.receive().await.is_ok() {} }).await.ok();
        }
    }
}

/// Puts the command in the process group of a shell that kills the group when its input closes. That
/// also ends what the engine has started, and works when the bot itself is killed.
#[cfg(unix)]
fn spawn_watchdog(command: &mut Command) -> std::io::Result<Option<Child>> {
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", "read -r line; kill -s KILL 0"]).process_group(0);
    let watchdog = shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
    command.process_group(watchdog.id().ok_or(std::io::ErrorKind::NotFound)? as i32);
    Ok(Some(watchdog))
}

#[cfg(not(unix))]
fn spawn_watchdog(_: &mut Command) -> std::io::Result<Option<Child>> {
    Ok(None)
}

async fn write(mut stdin: impl AsyncWrite + Unpin, mut messages: mpsc::Receiver<ToEngine>) {
    while let Some(message) = messages.recv().await {
        let line = serde_json::to_string(&message).expect("a message is plain data") + "\n";
        // Errors are ignored: if the engine has gone, the task that reads its output reports why.
        stdin.write_all(line.as_bytes()).await.ok();
        stdin.flush().await.ok();
    }
}

/// Passes messages on until the engine fails.
async fn listen(
    child: &mut Child,
    stdout: impl AsyncRead + Unpin,
    mut stderr: impl AsyncRead + Unpin,
    received: &mpsc::Sender<Result<FromEngine, EngineError>>,
) -> EngineError {
    let mut stderr_tail = Vec::new();
    let mut status = None;
    let ending = async {
        let mut chunk = [0; 4096];
        while let Ok(length @ 1..) = stderr.read(&mut chunk).await {
            stderr_tail.extend(&chunk[..length]);
            stderr_tail.drain(..stderr_tail.len().saturating_sub(MAX_QUOTED_CHARS));
        }
        status = child.wait().await.ok();
    };
    {
        let mut ending = std::pin::pin!(maybe_done(ending));
        // The engine's output is read to the end even after it has exited: an `error` may be waiting there.
        let drain = async {
            ending.as_mut().await;
            std::future::pending().await
        };
        let read = tokio::select! {
            read = read(stdout, received) => read,
            never = drain => never,
        };
        if let Err(error) = read {
            return error;
        }
        timeout(ENDING_TIME, ending).await.ok();
    }
    EngineError::Ended(status, String::from_utf8_lossy(&stderr_tail).into_owned())
}

async fn read(
    stdout: impl AsyncRead + Unpin,
    received: &mpsc::Sender<Result<FromEngine, EngineError>>,
) -> Result<(), EngineError> {
    let (mut stdout, mut line) = (BufReader::new(stdout), Vec::new());
    while let Ok(length @ 1..) = (&mut stdout).take(MAX_LINE_BYTES + 1).read_until(b'\n', &mut line).await {
        if length as u64 > MAX_LINE_BYTES {
            return Err(EngineError::LongLine(MAX_LINE_BYTES));
        }
        // A line that is no JSON object is a banner or a log, and is skipped.
        if line.trim_ascii_start().starts_with(b"{") {
            received.send(Ok(serde_json::from_slice(&line).map_err(EngineError::Garbled)?)).await.ok();
        }
        line.clear();
    }
    Ok(())
}
