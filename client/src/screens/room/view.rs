//! How a room looks: its stage, and what covers it.

use linefeud_client_logic::Client;
use linefeud_client_logic::private::{ClientExt, Hints, ResultPhase, RoomOptions, TournamentExt, watch_hint};
use linefeud_protocol::Stage;
use ratatui_core::layout::Alignment;
use ratatui_core::text::Line;

use super::lobby::Lobby;
use super::status::{self, Situation};
use super::{Overlay, RoomScreen, result};
use crate::draw::Canvas;
use crate::screens::help::Help;
use crate::screens::screen::{Context, Screen};
use crate::solo::SoloGame;

impl RoomScreen {
    pub(crate) fn draw(&self, canvas: &mut Canvas<'_>, client: &Client, context: &Context) {
        let is_live = client.is_in_play() && !self.joined_as.is_solo();
        let has_motion = context.settings.motion;
        match &self.overlay {
            Some(Overlay::Podium(podium)) if let Some(last) = client.tournament() => {
                return podium.draw(canvas, client, last, has_motion);
            }
            Some(Overlay::Settings(settings)) => return settings.draw(canvas, context),
            Some(Overlay::Options(options)) => return options.draw(canvas, RoomOptions::of(client)),
            Some(Overlay::Players(players)) => return players.draw(canvas, client, &self.chat),
            Some(Overlay::Standings(table)) => return table.draw_screen(canvas, client),
            Some(Overlay::Bracket) => return self.bracket.draw(canvas, client, &self.chat),
            Some(Overlay::Score(score)) => return score.draw(canvas),
            Some(Overlay::LastRound) if let Some(outcome) = client.outcome() => {
                result::sheet(client, outcome, false).draw(canvas);
                let watch = watch_hint(Hints(Some(&context.settings.keys)), "opens the replay");
                return canvas.status(Line::default(), &format!("Esc goes back{watch}"));
            }
            Some(Overlay::LastSet)
                if let Some(outcome) = client.outcome().filter(|outcome| outcome.ends_set()) =>
            {
                result::draw_set(canvas, client, outcome, false);
                return canvas.status(Line::default(), "Esc goes back");
            }
            Some(Overlay::Replay(replay)) => return replay.draw(canvas, context),
            Some(Overlay::Invite(code)) if let Some(hosting) = self.joined_as.hosting() => {
                return hosting.draw_code(canvas, *code);
            }
            Some(Overlay::Help) if !is_live => return Help.draw(canvas, context),
            _ => {}
        }
        match (client.stage(), client.outcome()) {
            // The lobby is not drawn under a menu, where half of its panel would show.
            (Stage::Lobby, _)
                if self.joined_as.is_solo() || matches!(self.overlay, Some(Overlay::Menu(_))) => {}
            (Stage::Lobby, _) => {
                Lobby {
                    client,
                    room: self.room.as_str(),
                    joined_as: &self.joined_as,
                    practice: self.boards.cards(client, &self.keys).pop(),
                    chat: &self.chat,
                    settings: &context.settings,
                }
                .draw(canvas);
            }
            (Stage::Result { left_ms }, Some(outcome)) => match ResultPhase::of(outcome, left_ms) {
                ResultPhase::Boards => {
                    self.boards.draw(canvas, client, &self.keys);
                    result::draw_banner(canvas, outcome);
                }
                ResultPhase::Table => result::sheet(client, outcome, has_motion).draw(canvas),
                ResultPhase::Set => result::draw_set(canvas, client, outcome, has_motion),
            },
            _ => self.boards.draw(canvas, client, &self.keys),
        }
        let place = self.joined_as.solo().map_or_else(|| self.room.to_string(), SoloGame::title);
        let situation = Situation {
            is_solo: self.joined_as.is_solo(),
            is_practising: self.keys.is_practising(),
            replay_notice: self.replay_notice.as_ref().map(|notice| notice.text.clone()),
        };
        status::draw(canvas, client, &self.chat, &place, situation, context);

        // While the round goes on, the player's own board stays in view.
        let alignment = if is_live { Alignment::Right } else { Alignment::Center };
        match &self.overlay {
            Some(Overlay::Menu(menu)) => menu.draw(canvas, alignment),
            Some(Overlay::Chat) => self.chat.draw(canvas, Alignment::Right, client),
            Some(Overlay::Help) => Help::draw_keys(canvas, canvas.body(), alignment, context),
            _ => {}
        }
    }
}
