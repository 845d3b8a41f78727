//! A page's room against the real server's, in virtual time. `tests/node/` has the page in browsers.

use linefeud_core::Tick;
use linefeud_protocol::Aim;
use linefeud_protocol::{
    ClientMessage, Hello, Join, Message, Name, Role, RoomName, ServerId, ServerMessage, Token,
};
use linefeud_server::{Charter, LinkId, RoomOptions};
use serde_json::{Value, json};

use super::*;

const ADA: usize = 0;
const BOB: usize = 1;
const CAT: usize = 2;

struct Evening {
    server: linefeud_server::Room,
    pages: Vec<(Room, LinkId)>,
    now: Duration,
    /// All that the pages have sent, but for their heartbeats.
    said: Vec<ClientMessage>,
    /// Whether the server keeps its tallies to itself, as one of the first release does.
    drops_tallies: bool,
}

fn server(secret: u8) -> linefeud_server::Room {
    let (name, founded, server) = (RoomName::main(), Duration::ZERO, ServerId(Token([0; 16])));
    let charter = Charter { name, founded, server, password: None, unlisted: false, secret: [secret; 32] };
    linefeud_server::Room::new(RoomOptions::default(), charter)
}

impl Evening {
    /// The first of the players leads.
    fn with(players: &[&str]) -> Self {
        let mut evening = Self {
            server: server(0),
            pages: Vec::new(),
            now: Duration::ZERO,
            said: Vec::new(),
            drops_tallies: false,
        };
        for name in players {
            let request =
                json!({ "place": { "name": name, "role": "player" }, "unlisted": false, "identities": [] });
            evening.connect(Room::new(serde_json::from_value(request).unwrap(), Audience::Typing, true, 0));
        }
        evening
    }

    fn connect(&mut self, mut page: Room) {
        page.client.connected(self.now);
        page.client.receive(&Hello::OURS.to_packet(), self.now);
        // These are the hello and the request to join.
        (0..2).for_each(|_| _ = page.client.poll_transmit(self.now));
        let link = self.server.join(page.client.request(), self.now).unwrap();
        self.pages.push((page, link));
        self.wait(100);
    }

    fn wait(&mut self, ms: u64) -> &mut Self {
        let end = self.now + Duration::from_millis(ms);
        while self.now < end {
            self.now += Tick(1).time();
            self.server.advance(self.now);
            for (page, link) in &mut self.pages {
                while let Some(packet) = page.client.poll_transmit(self.now) {
                    let messages = ClientMessage::read_all(&packet).unwrap();
                    self.said.extend(
                        messages.iter().filter(|each| !matches!(each, ClientMessage::Heartbeat(_))).cloned(),
                    );
                    self.server.receive(*link, messages, self.now);
                }
                if let Some(transmit) = self.server.poll_transmit(*link, self.now) {
                    let mut messages = ServerMessage::read_all(&transmit.packet).unwrap();
                    messages
                        .retain(|each| !(self.drops_tallies && matches!(each, ServerMessage::Tallies(_))));
                    page.client
                        .receive(&messages.iter().flat_map(Message::to_packet).collect::<Vec<_>>(), self.now);
                }
                page.update(self.now);
            }
        }
        self
    }

    fn act(&mut self, page: usize, action: impl FnOnce(&mut Room, Duration)) -> &mut Self {
        action(&mut self.pages[page].0, self.now);
        self.wait(200)
    }

    fn tap(&mut self, page: usize, code: &str) -> &mut Self {
        let event =
            |kind: &str| KeyEvent { kind: kind.to_owned(), code: code.to_owned(), ..KeyEvent::default() };
        self.act(page, |room, now| _ = ["keydown", "keyup"].map(|kind| room.key(&event(kind), now)))
    }

    fn click(&mut self, page: usize, label: &str) -> &mut Self {
        self.act(page, |room, _| room.click(label))
    }

    fn concede(&mut self, page: usize) -> &mut Self {
        self.click(page, "Menu").click(page, "Concede this round")
    }

    fn start(&mut self) -> &mut Self {
        (0..self.pages.len()).for_each(|page| _ = self.tap(page, "Enter"));
        self.wait(3200)
    }

    fn view(&self, page: usize) -> Value {
        json!(self.pages[page].0.view())
    }
}

#[test]
fn a_resumed_round_closes_any_sheet_and_then_takes_the_keys() {
    let mut evening = Evening::with(&["ada", "bob"]);
    evening.start().tap(ADA, "KeyP").tap(BOB, "KeyP").wait(1000).click(ADA, "Keys");
    assert_eq!(evening.view(ADA)["sheet"]["kind"], "keys");
    evening.pages[ADA].0.events.clear();
    assert!(evening.tap(BOB, "KeyP").view(ADA)["sheet"].is_null());
    assert_eq!(evening.wait(3000).pages[ADA].0.events, [RoomEvent::Countdown, RoomEvent::Play]);
}

#[test]
fn letters_that_are_typed_on_into_a_round_pause_nothing_for_a_second() {
    let mut evening = Evening::with(&["ada", "bob"]);
    evening.start().act(ADA, |room, _| room.interrupt_typing()).tap(ADA, "KeyP");
    assert_eq!(evening.view(BOB)["status"]["text"], "");
    assert_eq!(
        evening.wait(1000).tap(ADA, "KeyP").view(BOB)["status"]["text"],
        "ada asks for a pause · P agrees"
    );
}

#[test]
fn a_result_has_one_figure_for_each_thing_and_names_a_forfeit() {
    let mut evening = Evening::with(&["ada", "bob"]);
    evening
        .start()
        .tap(BOB, "Space")
        .tap(BOB, "Space")
        .wait(1000)
        .click(ADA, "Menu")
        .click(ADA, "Concede this round");
    let view = evening.wait(1500).view(ADA);
    assert!(view["status"]["text"].as_str().unwrap().starts_with("bob wins · you forfeited"), "{view}");
    let in_table = view["last_round"]["rows"][0]["figures"][0].as_str().unwrap();
    let boards = json!(evening.pages[ADA].0.board_changes());
    assert_eq!(boards["cards"][1][1]["sides"]["figures"][0]["text"], format!("{in_table} pps"));
}

#[test]
fn options_that_are_refused_stay_in_their_sheet_with_the_reason() {
    let mut evening = Evening::with(&["ada", "bob", "cat"]);
    let apply = |key, text| {
        move |room: &mut Room, now| {
            room.sheet.choose_option(key, text, &room.client);
            room.sheet.apply_options(&mut room.client, now);
        }
    };
    evening
        .click(ADA, "Options")
        .act(ADA, |room, _| room.sheet.choose_option("first_to", "3", &room.client))
        .act(ADA, apply("seats", "2"));
    let form = &evening.view(ADA)["sheet"]["form"];
    assert!(form["problem"].as_str().unwrap().contains("seat"), "{form}");
    assert_eq!([&form["fields"][1]["value"], &form["fields"][2]["value"]], ["3", "2"]);
    assert!(evening.act(ADA, apply("seats", "3")).view(ADA)["sheet"].is_null());
    assert_eq!(evening.view(BOB)["lobby"]["summary"], "modern, free for all, first to 3");
}

#[test]
fn a_restart_closes_a_persons_sheet_and_says_what_became_of_the_round() {
    let mut evening = Evening::with(&["ada", "bob"]);
    let bob = evening.start().pages[BOB].0.client.id().unwrap();
    assert_eq!(evening.act(ADA, |room, _| room.open_person(bob)).view(ADA)["sheet"]["title"], "bob");
    let (mut ada, _) = std::mem::take(&mut evening.pages).swap_remove(ADA);
    ada.client.disconnected(evening.now);
    ada.update(evening.now);
    evening.server = server(1);
    evening.connect(ada);
    let view = evening.view(ADA);
    assert!(view["sheet"].is_null() && view["chat"].to_string().contains("The round broke off"), "{view}");
}

#[test]
fn the_practice_board_is_drawn_only_when_it_has_changed() {
    let mut evening = Evening::with(&["ada"]);
    let is_drawn = |code| evening.tap(ADA, code).pages[ADA].0.board_changes().is_some();
    assert_eq!(["KeyQ", "KeyQ", "ArrowLeft"].map(is_drawn), [true, false, true]);
}

#[test]
fn a_button_repeats_like_a_key_and_a_touch_screen_is_told_of_no_key() {
    let mut evening = Evening::with(&["ada", "bob"]);
    evening.pages[ADA].0.audience = Audience::Touching;
    assert_eq!(evening.view(ADA)["lobby"]["steps"][0]["text"], "Press Ready when you are ready.");
    evening.start().act(ADA, |room, now| room.push(crate::keys::button("thumb", "left", true).unwrap(), now));
    let cells = evening.wait(300).pages[ADA].0.client.game().unwrap().piece().unwrap().cells();
    assert_eq!(cells.map(|(x, _)| x).into_iter().min(), Some(0));
    evening.click(ADA, "Pause").tap(BOB, "KeyP");
    assert_eq!(
        [ADA, BOB].map(|page| evening.view(page)["status"]["text"].clone()),
        ["Paused", "Paused · P resumes"]
    );
}

#[test]
fn a_wall_has_the_score_of_a_set_and_the_lobby_under_its_result() {
    let mut evening = Evening::with(&["ada", "bob"]);
    evening.click(ADA, "Options").act(ADA, |room, now| {
        room.sheet.choose_option("first_to", "3", &room.client);
        room.sheet.apply_options(&mut room.client, now);
    });
    evening.start().click(ADA, "Menu").click(ADA, "Concede this round").wait(1500);
    assert!(evening.view(BOB)["lobby"].is_null());
    evening.pages[BOB].0.audience = Audience::Wall;
    let view = evening.view(BOB);
    let side = |index: usize| {
        (view["set_score"]["sides"][index][0]["text"].clone(), view["set_score"]["sides"][index][1].clone())
    };
    assert_eq!(
        json!([side(0), side(1), view["lobby"]["title"]]),
        json!([["ada", 0], ["bob", 1], "2 of 8 seats"])
    );
}

#[test]
fn a_click_aims_only_at_an_opponent() {
    let mut evening = Evening::with(&["ada", "bob", "cat"]);
    evening.start().tap(ADA, "Digit4").pages[ADA].0.board_changes();
    let aim_after = |slot| {
        let client = &evening.act(ADA, |room, _| room.click_board(Some(slot), slot == 0)).pages[ADA].0.client;
        client.tactic(client.me().unwrap()).unwrap().aim
    };
    assert!(matches!([0, 2].map(aim_after), [Aim::Weakest, Aim::Player(_)]));
}

#[test]
fn a_sets_result_has_its_averages_and_a_released_servers_has_no_figure_that_it_cannot_know() {
    for (is_released, rates) in [(false, &["pps", "apm", "app", "VS"][..]), (true, &["pps", "apm", "app"])] {
        let mut evening = Evening::with(&["ada", "bob"]);
        evening.drops_tallies = is_released;
        evening.click(ADA, "Options").act(ADA, |room, now| {
            room.sheet.choose_option("first_to", "2", &room.client);
            room.sheet.apply_options(&mut room.client, now);
        });
        evening.start().tap(BOB, "Space").wait(1000).concede(ADA);
        assert!(evening.view(ADA)["last_round"]["averages"].is_null());
        let scores = &evening.wait(9000).concede(ADA).view(ADA)["last_round"];
        let heads = [&["set"], rates, &["sent", "cancelled", "received", "best combo", "KOs"]].concat();
        assert_eq!(scores["heads"], json!(heads));
        assert_eq!(scores["rows"][0]["figures"].as_array().unwrap().len(), heads.len());
        assert_eq!(scores["averages"].is_null(), is_released);
        if !is_released {
            assert_eq!(scores["averages"][1][0]["figures"][0], "2 of 2");
            // Bob's one piece was in the first round.
            let (round, set) = (&scores["rows"][0]["figures"][1], &scores["averages"][1][0]["figures"][1]);
            assert!(round == "0.00" && set.as_str().unwrap().parse::<f64>().unwrap() > 0.0, "{scores}");
        }
    }
}

#[test]
fn someone_who_is_out_practises_in_silence_until_they_watch_again_or_the_result_comes() {
    let mut evening = Evening::with(&["ada", "bob", "cat"]);
    let state = |evening: &mut Evening| {
        let view = evening.view(ADA);
        json!([view["header"]["is_practising"], view["header"]["buttons"], view["status"]["text"]])
    };
    assert_eq!(state(evening.start().tap(ADA, "KeyR"))[0], false, "her board lives");
    let watching =
        json!([false, ["Practise"], "You came 3rd by forfeit · Enter gets you ready · R to practise"]);
    assert_eq!(state(evening.concede(ADA).wait(6000)), watching);
    let practising = json!([true, ["Watch the round"], "Practising · Enter gets you ready · Esc to watch"]);
    assert_eq!(state(evening.tap(ADA, "KeyR")), practising);

    evening.said.clear();
    evening.tap(ADA, "ArrowLeft").tap(ADA, "Space");
    assert_eq!(evening.said, []);
    let (room, _) = &mut evening.pages[ADA];
    assert_eq!(room.keys.practice_card(&room.client, false).unwrap().view.stats.pieces, 1);
    let layout = &json!(room.board_changes())["layout"];
    assert_eq!(json!([layout["is_own"], layout["slots"]]), json!([true, 3]));

    assert_eq!(state(evening.tap(ADA, "Escape")), watching);
    assert_eq!(state(evening.click(ADA, "Menu").click(ADA, "Practise")), practising);
    assert_eq!(state(evening.click(ADA, "Watch the round")), watching);
    assert_eq!(state(evening.tap(ADA, "KeyR").concede(BOB))[0], false);
}

#[test]
fn a_replay_is_saved_and_watched_at_once_and_gives_way_to_the_warning_for_idlers() {
    let mut evening = Evening::with(&["ada", "bob", "cat"]);
    evening.start().concede(ADA).concede(BOB).wait(6000).pages[ADA].0.events.clear();
    evening.act(ADA, |room, _| {
        room.obey(Control::SaveReplay);
        room.watch_replay();
    });
    let events = std::mem::take(&mut evening.tap(ADA, "KeyO").pages[ADA].0.events);
    let wishes =
        events.iter().map(|event| json!(event)).map(|event| json!([event["to_save"], event["to_watch"]]));
    assert_eq!(json!(wishes.collect::<Vec<_>>()), json!([[true, true], [false, true]]));
    evening.tap(BOB, "Enter").tap(CAT, "Enter").wait(50_000);
    assert_eq!(evening.pages[ADA].0.events, [RoomEvent::Warned]);
    assert!(evening.pages[ADA].0.client.me().is_some());
}

#[test]
fn the_practice_board_follows_the_rooms_rules() {
    let mut evening = Evening::with(&["ada"]);
    let previews = |evening: &Evening| {
        let (room, _) = &evening.pages[ADA];
        room.keys.practice_card(&room.client, false).unwrap().view.previews.len()
    };
    assert_eq!(previews(&evening), 5);
    evening.click(ADA, "Options").act(ADA, |room, now| {
        room.sheet.choose_option("previews", "2", &room.client);
        room.sheet.apply_options(&mut room.client, now);
    });
    assert_eq!(previews(&evening), 2);
}

#[test]
fn the_lobby_and_the_options_name_who_cannot_play_newer_rules_before_they_are_chosen() {
    let mut evening = Evening::with(&["ada"]);
    let join = Join::new(Name::salvage("bob"), Role::Player);
    let released = evening.server.join(&join, evening.now).unwrap();
    evening.server.receive(released, vec![ClientMessage::Identify(None)], evening.now);
    let warning = "bob cannot play surge or guideline until they upgrade.";
    assert!(evening.wait(200).view(ADA)["lobby"]["steps"].to_string().contains(warning));
    assert_eq!(evening.click(ADA, "Options").view(ADA)["sheet"]["form"]["warning"], warning);
    evening.act(ADA, |room, now| {
        room.sheet.choose_option("rules", "surge", &room.client);
        room.sheet.apply_options(&mut room.client, now);
    });
    assert_eq!(evening.view(ADA)["lobby"]["summary"], "surge, free for all");
}

#[test]
fn a_leader_ends_a_round_only_after_a_yes() {
    let mut evening = Evening::with(&["ada", "bob"]);
    evening.start().click(ADA, "Menu").click(ADA, "End this round");
    assert_eq!(evening.view(ADA)["sheet"]["text"], "The round ends for everyone, without a result.");
    assert!(evening.click(ADA, "No").view(ADA)["sheet"].is_null());
    assert!(evening.view(BOB)["lobby"].is_null());
    evening.click(ADA, "Menu").click(ADA, "End this round").click(ADA, "Yes");
    assert!(evening.view(BOB)["lobby"].is_object());
}

#[test]
fn the_question_about_a_round_ends_with_that_round() {
    let mut evening = Evening::with(&["ada", "bob"]);
    evening.start().click(ADA, "Menu").click(ADA, "End this round").concede(BOB).wait(500);
    assert!(evening.view(ADA)["sheet"].is_null());
}

#[test]
fn uneven_teams_start_only_after_a_yes() {
    let mut evening = Evening::with(&["ada", "bob", "cat"]);
    evening.click(ADA, "Options").act(ADA, |room, now| {
        room.sheet.choose_option("format", "teams", &room.client);
        room.sheet.apply_options(&mut room.client, now);
    });
    evening.click(ADA, "Balance the teams by rating").tap(BOB, "Enter").tap(CAT, "Enter");
    evening.click(ADA, "Start with those who are ready");
    assert_eq!(evening.view(ADA)["sheet"]["kind"], "question");
    assert!(evening.view(BOB)["lobby"].is_object());
    assert!(evening.click(ADA, "Yes").view(BOB)["lobby"].is_null());
}
