//! What keys do in a room while no panel is open.

use std::time::Duration;

use linefeud_core::{Rules, Tick};
use linefeud_protocol::{Aim, Flow, PlayerId, Stage};

use super::choices::can_practise;
use super::last_replay::is_watch_key;
use super::tournament::steps::is_bracket_key;
use crate::client::{Client, ClientExt, TournamentExt};
use crate::keys::{Button, Control, Controller, Handling, KeyPhase, Keyboard, Keystroke, Playfield, Presses};
use crate::practice::PracticeBoard;
use crate::show::BoardCard;

/// Someone whose typing the game has interrupted may type on for this long.
const TYPING_ON_TICKS: u32 = Tick::PER_SECOND;

/// When the player's board needs the keyboard.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum KeyboardNeed {
    /// A countdown has begun.
    Soon,
    Now,
}

/// What a key asks the screen to do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum KeyRequest {
    Help,
    Chat,
    SaveReplay,
    WatchReplay,
    Bracket,
    Seat,
    Restart,
    /// The key has no control, so the screen may have a use for it.
    Unbound,
}

/// Plays the keys on the player's board in a round, and on a practice board in the lobby or once they are out.
pub struct GameKeys {
    controller: Controller,
    practice: PracticeBoard,
    /// The seed of the present practice board.
    seed: u64,
    /// Whether the player has turned from watching the round to the practice board.
    is_practising: bool,
    round: Option<u32>,
    need: Option<KeyboardNeed>,
    /// Until this tick of the round, keys only move the piece.
    deaf_until: Option<Tick>,
}

impl GameKeys {
    pub fn new(seed: u64) -> Self {
        let (controller, practice) = (Controller::default(), PracticeBoard::new(Rules::MODERN, seed));
        Self { controller, practice, seed, is_practising: false, round: None, need: None, deaf_until: None }
    }

    /// The practice board, which every seated player has.
    pub fn practice_card(&self, client: &Client, has_motion: bool) -> Option<BoardCard<'static>> {
        let (me, game) = (client.me()?, self.practice.game());
        let label = if self.practice.has_started() { "practice" } else { "play to practise" };
        Some(BoardCard { has_motion, ..BoardCard::of_game(me, game, label) })
    }

    /// Whether the practice board has the keys while a round goes on.
    pub fn is_practising(&self) -> bool {
        self.is_practising
    }

    /// Turns to a new practice board during a round, or back to watching.
    pub fn practise(&mut self, wants: bool, client: &Client) {
        self.is_practising = wants && can_practise(client);
        self.release_all();
        self.clear_practice(client);
    }

    pub fn presses(&mut self) -> &mut Presses {
        &mut self.controller.presses
    }

    pub fn release_all(&mut self) {
        self.controller.release_all();
    }

    /// Notes that the board has taken the keyboard from a panel, so that stray letters pause and open nothing.
    pub fn interrupt(&mut self, client: &Client) {
        // A countdown is warning enough.
        self.deaf_until =
            Some(client.tick() + if self.need == Some(KeyboardNeed::Now) { TYPING_ON_TICKS } else { 0 });
    }

    /// Lets time pass for the practice board and for held keys. Returns the board's need when it is new:
    /// whatever else has the keyboard must then give it up.
    pub fn update(
        &mut self,
        client: &mut Client,
        handling: &Handling,
        now: Duration,
    ) -> Option<KeyboardNeed> {
        self.practice.advance(now);
        let round = client.round().map(|round| round.id);
        if self.is_practising && (self.round != round || !can_practise(client)) {
            self.practise(false, client);
        }
        if std::mem::replace(&mut self.round, round) != round {
            (self.need, self.deaf_until) = (None, None);
            self.clear_practice(client);
        } else if self.practice.game().is_over() || *self.practice.game().rules() != client.options().rules()
        {
            self.clear_practice(client);
        }
        self.controller.repeat(handling, playfield(client, &mut self.practice, self.is_practising), now);
        let need = keyboard_need(client);
        if std::mem::replace(&mut self.need, need) == need { None } else { need }
    }

    /// The time at which a held key or the practice board next needs [`Self::update`].
    pub fn deadline(&self, now: Duration) -> Option<Duration> {
        self.practice.next_tick().into_iter().chain(self.controller.deadline(now)).min()
    }

    pub fn handle(
        &mut self,
        stroke: Keystroke,
        client: &mut Client,
        keyboard: Keyboard<'_>,
        now: Duration,
    ) -> Option<KeyRequest> {
        if self.controller.take(
            stroke,
            keyboard,
            playfield(client, &mut self.practice, self.is_practising),
            now,
        ) {
            return None;
        }
        let Some(control) = keyboard.bindings.control(stroke).filter(|control| !control.is_for_practice())
        else {
            return Some(match client.is_in_play() {
                false if is_watch_key(stroke) => KeyRequest::WatchReplay,
                false if is_bracket_key(stroke) && client.tournament().is_some() => KeyRequest::Bracket,
                _ => KeyRequest::Unbound,
            });
        };
        let is_deaf = keyboard_need(client).zip(self.deaf_until).is_some_and(|(need, until)| match need {
            KeyboardNeed::Soon => client.tick() <= until,
            KeyboardNeed::Now => client.tick() < until,
        });
        if stroke.phase == KeyPhase::Press && !is_deaf { self.obey(control, client) } else { None }
    }

    pub fn push(
        &mut self,
        button: Button,
        client: &mut Client,
        handling: &Handling,
        now: Duration,
    ) -> Option<KeyRequest> {
        if button.control.moves_the_piece() {
            self.controller.push(
                button,
                handling,
                playfield(client, &mut self.practice, self.is_practising),
                now,
            );
            return None;
        }
        button.is_down.then(|| self.obey(button.control, client))?
    }

    /// Carries out a control that does not move the piece.
    pub fn obey(&mut self, control: Control, client: &mut Client) -> Option<KeyRequest> {
        match control {
            Control::Restart => return Some(KeyRequest::Restart),
            Control::Help => return Some(KeyRequest::Help),
            Control::Chat => return Some(KeyRequest::Chat),
            Control::SaveReplay if !client.is_in_play() => return Some(KeyRequest::SaveReplay),
            Control::Ready if !client.wants_seat() => return Some(KeyRequest::Seat),
            Control::Ready if !client.is_in_play() => client.set_ready(!client.my_seat()?.ready),
            Control::Pause => client.want_pause(!client.is_held() && !client.my_seat()?.wants_pause),
            Control::AimRandom => client.aim(Aim::Random),
            Control::AimEven => client.aim(Aim::Even),
            Control::AimAttackers => client.aim(Aim::Attackers),
            Control::AimWeakest => client.aim(Aim::Weakest),
            Control::AimNext => client.aim(Aim::Player(next_opponent(client)?)),
            _ => {}
        }
        None
    }

    /// Starts a new practice board, under the room's rules.
    fn clear_practice(&mut self, client: &Client) {
        self.controller.forget_piece();
        self.seed = self.seed.wrapping_add(1);
        self.practice = PracticeBoard::new(client.options().rules(), self.seed);
    }
}

fn keyboard_need(client: &Client) -> Option<KeyboardNeed> {
    match client.stage() {
        _ if !client.is_in_play() => None,
        Stage::Round { flow: Flow::Countdown { .. }, .. } => Some(KeyboardNeed::Soon),
        Stage::Round { flow: Flow::Running, .. } => Some(KeyboardNeed::Now),
        _ => None,
    }
}

fn playfield<'a>(
    client: &'a mut Client,
    practice: &'a mut PracticeBoard,
    is_practising: bool,
) -> &'a mut dyn Playfield {
    if is_practising || client.stage() == Stage::Lobby && client.me().is_some() { practice } else { client }
}

/// The living opponent after the present target. It wraps around at the end of the list.
fn next_opponent(client: &Client) -> Option<PlayerId> {
    let (tactics, target) = (client.tactics(), client.tactic(client.me()?)?.target);
    let present = tactics.iter().position(|tactic| Some(tactic.player) == target)?;
    let others = tactics.iter().cycle().skip(present + 1).take(tactics.len());
    others.map(|tactic| tactic.player).find(|&player| client.is_opponent(player))
}
