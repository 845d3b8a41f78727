//! What keys do in a room while no panel is open.

use std::time::Duration;

use linefeud_client_logic::Client;
use linefeud_client_logic::private::{ClientExt, Control, KeyPhase, Keystroke, Playfield, PracticeBoard};
use linefeud_core::Tick;
use linefeud_protocol::{Aim, Flow, PauseCause, PlayerId, Stage};

use super::RoomScreen;
use super::hosting::INVITE_KEY;
use super::menu::Entry;
use crate::screens::Context;

impl RoomScreen {
    /// Some keys do what an entry of the menu does.
    pub(super) fn play(
        &mut self,
        stroke: Keystroke,
        client: &mut Client,
        context: &Context,
        now: Duration,
    ) -> Option<Entry> {
        let field = playfield(client, &mut self.practice);
        if self.controller.take(
            stroke,
            &context.settings.keys,
            &context.settings.handling,
            context.has_releases,
            field,
            now,
        ) {
            return None;
        }
        let Some(control) = context.settings.keys.control(stroke) else {
            return (stroke.key == INVITE_KEY && self.hosting().is_some() && !is_in_play(client))
                .then_some(Entry::Invite);
        };
        // Someone whose chat the countdown has closed may type on for a moment.
        let is_starting =
            matches!(client.stage(), Stage::Round { tick: Tick(0), flow: Flow::Countdown { .. } })
                && is_in_play(client);
        match control {
            _ if stroke.phase != KeyPhase::Press => {}
            Control::Restart => return self.solo().map(|_| Entry::Restart),
            _ if is_starting && self.solo().is_none() && self.was_interrupted => {}
            Control::Help => return Some(Entry::Help),
            Control::SaveReplay => {
                return (self.solo().is_none() && !is_in_play(client)).then_some(Entry::SaveReplay);
            }
            Control::Chat => return self.solo().is_none().then_some(Entry::Chat),
            Control::Ready if !client.wants_seat() => return Some(Entry::WantSeat(true)),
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

pub(super) fn playfield<'a>(
    client: &'a mut Client,
    practice: &'a mut PracticeBoard,
) -> &'a mut dyn Playfield {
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

/// The living opponent after the present target, round the end.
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
