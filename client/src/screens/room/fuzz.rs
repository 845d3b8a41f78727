//! A server that says anything, and a player who presses anything: no screen panics, and no cell holds
//! something that a terminal would obey.

#[path = "../../../../tests/fuzz/mutation.rs"]
mod mutation;

use std::time::Duration;

use linefeud_client_logic::Client;
use linefeud_client_logic::private::{Key, Keystroke};
use linefeud_protocol::{Hello, Join, Message, Name, Role, RoomName, ServerMessage};
use rand::RngExt;
use rand::seq::IndexedRandom;
use ratatui_core::buffer::Buffer;
use ratatui_core::layout::Rect;

use self::mutation::{fuzz, samples, twisted};
use super::{JoinedAs, RoomAnswer, RoomScreen};
use crate::draw::{Canvas, Theme, ThemeName};
use crate::home::Settings;
use crate::input::Input;
use crate::screens::screen::Context;

#[test]
fn screens() {
    use Key::{Char, Down, Enter, Esc, Left, Right, Tab};
    let mut samples = samples(include_str!("../../../../tests/formats/from-server.txt"));
    samples.retain(|sample| sample.get("goodbye").is_none());
    let (frames, others): (Vec<_>, Vec<_>) =
        samples.into_iter().partition(|sample| sample.get("frame").is_some());
    fuzz(300, |rng| {
        let mut context = Context { settings: Settings::default(), has_releases: false };
        let (mut client, mut now) =
            (Client::new(Join::new(Name::salvage("ada"), Role::Player)), Duration::ZERO);
        let mut screen = RoomScreen::new(RoomName::main(), JoinedAs::Guest(None));
        let (columns, rows) =
            *[(56, 15), (56, 24), (71, 20), (80, 24), (130, 45), (160, 48)].choose(rng).unwrap();
        client.connected(now);
        client.receive(&Hello::OURS.to_packet(), now);
        for turn in 0..30 {
            let mut said: Vec<_> =
                others.iter().filter(|_| rng.random_ratio(if turn % 10 == 0 { 7 } else { 1 }, 8)).collect();
            said.extend(frames.choose(rng));
            client.receive(
                &said
                    .into_iter()
                    .flat_map(|sample| twisted::<ServerMessage>(sample, rng).to_packet())
                    .collect::<Vec<_>>(),
                now,
            );
            now += Duration::from_millis(rng.random_range(0..900));
            client.advance(now);
            let key = *[
                [Esc, Enter, Down, Down, Left, Right, Tab].as_slice(),
                &[' ', 't', 'v', 'c', 'o', 'r', 'b'].map(Char),
            ]
            .concat()
            .choose(rng)
            .unwrap();
            let answer = screen.handle(&Input::Key(Keystroke::press(key)), &mut client, &context, now);
            if let Some(RoomAnswer::ChangeSettings(settings)) = answer {
                context.settings = *settings;
            }
            if let Some(fetched) = screen.poll_replay(&mut client, now) {
                let saved = fetched.map(|_| "saved.replay".into()).map_err(|why| why.to_string());
                screen.report_saved_replay(saved, &mut client, now);
            }
            screen.update(&mut client, &context, now);
            while client.poll_transmit(now).is_some() {}
            let mut buffer = Buffer::empty(Rect::new(0, 0, columns, rows));
            Canvas::fill(&mut buffer, Theme::named(*ThemeName::ALL.choose(rng).unwrap()), |canvas| {
                screen.draw(canvas, &client, &context)
            });
            assert!(!buffer.content.iter().any(|cell| cell.symbol().contains(char::is_control)));
        }
    });
}
