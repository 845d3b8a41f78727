//! What keys do in a room while no panel is open.

use std::time::Duration;

use linefeud_client_logic::Client;
use linefeud_client_logic::private::{
    ClientExt, Control, Controller, Handling, KeyPhase, Keystroke, Playfield, PracticeBoard,
};
use linefeud_core::Tick;
use linefeud_protocol::{Aim, Flow, PauseCause, PlayerId, Stage};

use super::hosting::INVITE_KEY;
use super::joined_as::JoinedAs;
use super::menu::MenuItem;
use crate::screens::screen::Context;

/// Plays the keys on the player's board in a round, and on a practice board in the lobby.
pub(super) struct GameKeys {
    controller: Controller,
    practice: PracticeBoard,
    /// Whether the present round took the keyboard from an overlay.
    was_interrupted: bool,
}

impl Default for GameKeys {
    fn default() -> Self {
        Self { controller: Controller::default(), practice: new_practice(), was_interrupted: false }
    }
}

impl GameKeys {
    pub(super) fn practice(&self) -> &PracticeBoard {
        &self.practice
    }

    /// Clears the practice board, since a round has begun or ended.
    pub(super) fn change_round(&mut self, was_interrupted: bool) {
        (self.practice, self.was_interrupted) = (new_practice(), was_interrupted);
    }

    pub(super) fn release_all(&mut self) {
        self.controller.release_all();
    }

    /// Lets time pass for the practice board and for held keys.
    pub(super) fn update(&mut self, client: &mut Client, handling: &Handling, now: Duration) {
        self.practice.advance(now);
        if self.practice.game().is_over() {
            self.practice = new_practice();
        }
        self.controller.repeat(handling, playfield(client, &mut self.practice), now);
    }

    pub(super) fn deadline(&self, now: Duration) -> Option<Duration> {
        self.practice.next_tick().into_iter().chain(self.controller.deadline(now)).min()
    }

    /// Plays a keystroke. A key that does what an item of the menu does gives that item.
    pub(super) fn handle(
        &mut self,
        stroke: Keystroke,
        client: &mut Client,
        joined_as: &JoinedAs,
        context: &Context,
        now: Duration,
    ) -> Option<MenuItem> {
        let (settings, field) = (&context.settings, playfield(client, &mut self.practice));
        if self.controller.take(stroke, &settings.keys, &settings.handling, context.has_releases, field, now)
        {
            return None;
        }
        let Some(control) = context.settings.keys.control(stroke) else {
            return (stroke.key == INVITE_KEY && joined_as.hosting().is_some() && !is_in_play(client))
                .then_some(MenuItem::Invite);
        };
        // Someone whose chat the countdown has closed may type on for a moment.
        let is_starting =
            matches!(client.stage(), Stage::Round { tick: Tick(0), flow: Flow::Countdown { .. } })
                && is_in_play(client);
        match control {
            _ if stroke.phase != KeyPhase::Press => {}
            Control::Restart => return joined_as.solo().map(|_| MenuItem::Restart),
            _ if is_starting && !joined_as.is_solo() && self.was_interrupted => {}
            Control::Help => return Some(MenuItem::Help),
            Control::SaveReplay => {
                return (!joined_as.is_solo() && !is_in_play(client)).then_some(MenuItem::SaveReplay);
            }
            Control::Chat => return (!joined_as.is_solo()).then_some(MenuItem::Chat),
            Control::Ready if !client.wants_seat() => return Some(MenuItem::WantSeat(true)),
            Control::Ready if !is_in_play(client) => client.set_ready(!client.my_seat()?.ready),
            Control::Pause => client.want_pause(!is_held(client) && !client.my_seat()?.wants_pause),
            Control::AimRandom => client.aim(Aim::Random),
            Control::AimEven => client.aim(Aim::Even),
            Control::AimAttackers => client.aim(Aim::Attackers),
            Control::AimWeakest => client.aim(Aim::Weakest),
            Control::AimNext => client.aim(Aim::Player(next_opponent(client)?)),
            _ => {}
        }
        None
    }
}

fn new_practice() -> PracticeBoard {
    PracticeBoard::new(rand::random())
}

fn playfield<'a>(client: &'a mut Client, practice: &'a mut PracticeBoard) -> &'a mut dyn Playfield {
    if client.stage() == Stage::Lobby && client.me().is_some() { practice } else { client }
}

/// Whether the player has a living board in a round that is under way.
pub(super) fn is_in_play(client: &Client) -> bool {
    matches!(client.stage(), Stage::Round { .. }) && client.game().is_some_and(|game| !game.is_over())
}

/// Whether the round is paused until a player resumes it.
fn is_held(client: &Client) -> bool {
    matches!(
        client.stage(),
        Stage::Round { flow: Flow::Paused { cause: PauseCause::Agreed | PauseCause::Suspended, .. }, .. }
    )
}

/// The living opponent after the present target. It wraps around at the end of the list.
fn next_opponent(client: &Client) -> Option<PlayerId> {
    let me = client.entrant(client.me()?)?;
    let is_opponent = |player| {
        player != me.player
            && (me.team.is_none() || client.entrant(player).is_some_and(|each| each.team != me.team))
    };
    let (tactics, target) = (client.tactics(), client.tactic(me.player)?.target);
    let present = tactics.iter().position(|tactic| Some(tactic.player) == target)?;
    let mut others = tactics.iter().cycle().skip(present + 1).take(tactics.len());
    others.find(|tactic| tactic.target.is_some() && is_opponent(tactic.player)).map(|tactic| tactic.player)
}
