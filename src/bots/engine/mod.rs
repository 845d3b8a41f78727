//! A bot whose moves come from another program, over TBP. Whatever that program does wrong costs it
//! one round: the bot tops itself out, and starts the program anew for the next.

mod dialogue;
mod error;
mod position;
mod process;
mod steering;
mod tbp;

use std::io::Write;
use std::time::Duration;

use anyhow::{Result, anyhow};
use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use linefeud_client::{Bot, Client, Session};
use linefeud_core::Action;
use linefeud_protocol::{Name, Stage};

use self::dialogue::Dialogue;
use self::error::{EngineError, printable};
use self::process::Process;
pub(crate) use self::process::Program;

pub(super) struct Engine {
    program: Program,
    state: EngineState,
}

enum EngineState {
    Starting(BoxFuture<'static, Result<Process, EngineError>>),
    Running(Box<Dialogue>),
    /// `lost` is the round in which the engine failed, while that round lasts.
    Failed {
        lost: Option<u32>,
    },
}

impl Engine {
    pub(super) async fn start(program: &Program) -> Result<Self> {
        let process = Process::start(program.clone()).await.map_err(|error| {
            let path = printable(&program.path);
            anyhow!("the engine {path} {error}; check that --engine names a program that speaks TBP")
        })?;
        Ok(Self { program: program.clone(), state: EngineState::running(process) })
    }

    /// Plays at the pace of the bot `pace` until something has happened. It is cancel-safe.
    pub(super) async fn step(&mut self, session: &mut Session, pace: &mut Bot, name: &Name) {
        let now = session.now();
        let result = match self.play(&mut session.client, pace, now) {
            Ok(wake_at) => self.wait(session, wake_at).await,
            Err(error) => Err(error),
        };
        if let Err(error) = result {
            let lost = live_round(&session.client);
            let cost = if lost.is_some() && is_alive(&session.client) {
                "gives up this round"
            } else {
                "carries on"
            };
            writeln!(
                std::io::stderr(),
                "{name} {cost}: its engine {error}, and will be started anew for the next round"
            )
            .ok();
            self.state = EngineState::Failed { lost };
        }
    }

    pub(super) async fn quit(self) {
        if let EngineState::Running(dialogue) = self.state {
            dialogue.process.quit().await;
        }
    }

    /// Plays a move if one is due, and returns the time at which to call it again.
    fn play(
        &mut self,
        client: &mut Client,
        pace: &mut Bot,
        now: Duration,
    ) -> Result<Option<Duration>, EngineError> {
        let is_due = pace.is_due(client, now);
        match (&mut self.state, live_round(client)) {
            (EngineState::Running(dialogue), _) => {
                dialogue.update(client.game().filter(|_| client.can_act()), now)?;
                if let Some(game) = client.game().filter(|_| is_due)
                    && let Some(actions) = dialogue.poll_move(game, now)?
                {
                    client.act(&actions, now);
                    pace.rest(now);
                    dialogue.update(client.game().filter(|_| client.can_act()), now)?;
                }
                return Ok(dialogue.deadline().or(pace.deadline()));
            }
            (EngineState::Failed { lost }, None) => *lost = None,
            // The bot tops itself out, as leaving would lose its seat.
            // The loop ends with the game, or with the pieces that the bot has been dealt.
            (EngineState::Failed { lost }, round) if *lost == round => {
                while client.act(&[Action::HardDrop], now) {}
            }
            (EngineState::Failed { .. }, Some(_)) if is_alive(client) => {
                self.state = EngineState::Starting(Process::start(self.program.clone()).boxed());
            }
            (EngineState::Failed { .. } | EngineState::Starting(_), _) => {}
        }
        Ok(None)
    }

    async fn wait(&mut self, session: &mut Session, wake_at: Option<Duration>) -> Result<(), EngineError> {
        match &mut self.state {
            EngineState::Starting(process) => tokio::select! {
                () = session.step(wake_at) => {}
                process = process => self.state = EngineState::running(process?),
            },
            EngineState::Running(dialogue) => tokio::select! {
                () = session.step(wake_at) => {}
                message = dialogue.process.receive() => dialogue.receive(message?, session.now()),
            },
            EngineState::Failed { .. } => session.step(wake_at).await,
        }
        Ok(())
    }
}

impl EngineState {
    fn running(process: Process) -> Self {
        Self::Running(Box::new(Dialogue::new(process)))
    }
}

/// The number of the round that is under way, from its countdown on.
fn live_round(client: &Client) -> Option<u32> {
    client.round().filter(|_| matches!(client.stage(), Stage::Round { .. })).map(|round| round.id)
}

fn is_alive(client: &Client) -> bool {
    client.game().is_some_and(|game| !game.is_over())
}
