//! A bot whose moves come from another program, over TBP. Whatever that program does wrong costs it
//! one round: the bot tops itself out, and starts the program anew for the next.

mod dialogue;
mod fault;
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
use self::fault::{Fault, printable};
use self::process::Process;
pub(crate) use self::process::Program;

pub(super) struct Engine {
    program: Program,
    phase: Phase,
}

enum Phase {
    Starting(BoxFuture<'static, Result<Process, Fault>>),
    Running(Box<Dialogue>),
    /// `lost` is the round in which it failed, while that lasts.
    Failed {
        lost: Option<u32>,
    },
}

impl Engine {
    pub(super) async fn start(program: &Program) -> Result<Self> {
        let process = Process::start(program.clone()).await.map_err(|fault| {
            let path = printable(&program.path);
            anyhow!("the engine {path} {fault}; check that --engine names a program that speaks TBP")
        })?;
        Ok(Self { program: program.clone(), phase: Phase::running(process) })
    }

    /// Plays at `pace`'s pace until something has happened. Cancel-safe.
    pub(super) async fn step(&mut self, session: &mut Session, pace: &mut Bot, name: &Name) {
        let now = session.now();
        let result = match self.play(&mut session.client, pace, now) {
            Ok(wake_at) => self.wait(session, wake_at).await,
            Err(fault) => Err(fault),
        };
        if let Err(fault) = result {
            let lost = live_round(&session.client);
            let cost = if lost.is_some() && is_alive(&session.client) {
                "gives up this round"
            } else {
                "carries on"
            };
            writeln!(
                std::io::stderr(),
                "{name} {cost}: its engine {fault}, and will be started anew for the next round"
            )
            .ok();
            self.phase = Phase::Failed { lost };
        }
    }

    pub(super) async fn quit(self) {
        if let Phase::Running(dialogue) = self.phase {
            dialogue.process.quit().await;
        }
    }

    /// Returns when it wants to play again.
    fn play(
        &mut self,
        client: &mut Client,
        pace: &mut Bot,
        now: Duration,
    ) -> Result<Option<Duration>, Fault> {
        let is_due = pace.is_due(client, now);
        match (&mut self.phase, live_round(client)) {
            (Phase::Running(dialogue), _) => {
                dialogue.show(client.game().filter(|_| client.can_act()), now)?;
                if let Some(game) = client.game().filter(|_| is_due)
                    && let Some(actions) = dialogue.poll_move(game, now)?
                {
                    client.act(&actions, now);
                    pace.rest(now);
                    dialogue.show(client.game().filter(|_| client.can_act()), now)?;
                }
                return Ok(dialogue.deadline().or(pace.deadline()));
            }
            (Phase::Failed { lost }, None) => *lost = None,
            // Leaving would lose the seat. This ends with the game, or with the pieces that it has been dealt.
            (Phase::Failed { lost }, round) if *lost == round => {
                while client.act(&[Action::HardDrop], now) {}
            }
            (Phase::Failed { .. }, Some(_)) if is_alive(client) => {
                self.phase = Phase::Starting(Process::start(self.program.clone()).boxed());
            }
            (Phase::Failed { .. } | Phase::Starting(_), _) => {}
        }
        Ok(None)
    }

    async fn wait(&mut self, session: &mut Session, wake_at: Option<Duration>) -> Result<(), Fault> {
        match &mut self.phase {
            Phase::Starting(process) => tokio::select! {
                () = session.step(wake_at) => {}
                process = process => self.phase = Phase::running(process?),
            },
            Phase::Running(dialogue) => tokio::select! {
                () = session.step(wake_at) => {}
                message = dialogue.process.receive() => dialogue.hear(message?, session.now()),
            },
            Phase::Failed { .. } => session.step(wake_at).await,
        }
        Ok(())
    }
}

impl Phase {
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
