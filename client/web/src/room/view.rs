//! What a room's page shows beside its boards, a part at a time.

use std::time::Duration;

use linefeud_client_logic::private::tournament::{most_urgent_call, steps};
use linefeud_client_logic::private::{
    ClientExt, Hints, Mutes, Phrase, ResultPhase, RoomOptions, Tone, TournamentExt, lobby, status,
};
use linefeud_client_logic::{Client, Health};
use linefeud_core::Tick;
use linefeud_protocol::private::{Champion, set_goes_on};
use linefeud_protocol::{ChatLine, Flow, Rival, Stage, Tables};
use serde::Serialize;
use tsify::Tsify;

use super::Room;
use super::audience::Audience;
use super::farewell::{Farewell, Remedy};
use super::people::Person;
use super::request::Membership;
use super::set_score::SetScore;
use super::sheet::{self, Sheet, SheetView};
use super::tournament::{Bracket, MatchCard, Overview, TournamentBar};
use crate::boards::Ranking;
use crate::scoresheet::Scoresheet;
use crate::text::{Text, texts};

/// Declares the view, and the changes from one to the next. A page pays for each part that it is handed.
macro_rules! parts {
    ($($(#[$note:meta])* $name:ident: $type:ty,)*) => {
        #[derive(Serialize, Tsify)]
        pub(crate) struct RoomView {
            $($(#[$note])* $name: $type,)*
        }

        /// One part of a [`RoomView`], as an object with that one property.
        #[derive(Serialize)]
        #[expect(non_camel_case_types)]
        enum Change<'a> {
            $($name(&'a $type),)*
        }

        impl RoomView {
            pub(crate) fn changes(&self, before: Option<&Self>) -> Vec<impl Serialize + use<'_>> {
                let parts = [$((before.is_none_or(|before| before.$name != self.$name), Change::$name(&self.$name)),)*];
                parts.into_iter().filter_map(|(is_new, part)| is_new.then_some(part)).collect()
            }
        }
    };
}

parts! {
    membership: Option<Membership>,
    farewell: Option<Farewell>,
    header: Header,
    lobby: Option<Lobby>,
    #[tsify(type = "Tables")]
    tables: Tables,
    #[tsify(type = "{ name: string, wins: number, losses: number }[]")]
    rivals: Vec<Rival>,
    #[tsify(type = "{ name: string, tournaments_won: number }[]")]
    champions: Vec<Champion>,
    tournament_bar: Option<TournamentBar>,
    /// The running tournament or the last one, while the lobby is shown.
    tournament: Option<Overview>,
    bracket: Option<Bracket>,
    /// The matches that the wall shows side by side.
    glimpses: Vec<MatchCard>,
    ranking: Option<Ranking>,
    /// While the room stays with a result, the labels of the buttons under it.
    result: Option<Vec<String>>,
    last_round: Option<Scoresheet>,
    set_score: Option<SetScore>,
    #[tsify(type = "{ from?: string, text: string }[]")]
    chat: Vec<ChatLine>,
    status: Text,
    ping: Option<u32>,
    sheet: Option<SheetView>,
    /// Whether a piece is about to fall for this player, who may not know the keys yet.
    shows_main_keys: bool,
}

#[derive(PartialEq, Serialize, Tsify)]
struct Header {
    facts: String,
    asks_for_name: bool,
    /// The label of the button that changes whether the player is ready.
    ready: Option<&'static str>,
    is_connected: bool,
    is_seated: bool,
    is_in_play: bool,
    /// Whether the player is at the practice board while a round goes on.
    is_practising: bool,
    is_paused: bool,
    /// The labels of the buttons for pausing, aiming and practising, which a keyboard has keys for.
    buttons: Vec<String>,
    sheets: Vec<String>,
}

#[derive(PartialEq, Serialize, Tsify)]
struct Lobby {
    title: String,
    summary: String,
    seats: Vec<Person>,
    steps: Vec<Text>,
    buttons: Vec<String>,
    has_practice: bool,
    free_seats: u32,
    /// Whether the next round of a set follows by itself, so that nobody needs to be ready.
    is_in_set: bool,
}

impl RoomView {
    pub(super) fn of(room: &Room) -> Self {
        let (Room { client, mutes, stage, wall, .. }, sheet, audience) =
            (room, room.sheet.get(), room.audience);
        let (hints, is_practising) = (audience.hints(room.settings.bindings()), room.keys.is_practising());
        let farewell = client.failure().map(|failure| Farewell::of(failure, audience));
        let is_in = farewell.is_none();
        let status = match &farewell {
            Some(farewell) => Some((farewell.reason.clone(), Tone::Bad)),
            None => status(client, mutes, audience, hints, stage.camera.is_steered(), is_practising),
        };
        let lobby = Lobby::of(client, mutes, audience, hints).filter(|_| is_in);
        let shows_bracket = match audience {
            Audience::Wall => lobby.is_some() && wall.shows_bracket(client),
            _ => sheet.is_some_and(Sheet::is_bracket),
        };
        Self {
            membership: Membership::of(client).filter(|_| is_in),
            header: Header::of(client, farewell.as_ref(), is_practising),
            farewell,
            tournament_bar: TournamentBar::of(client, hints).filter(|_| is_in && audience.can_play()),
            tournament: lobby.as_ref().and_then(|_| Overview::of(client)),
            bracket: shows_bracket.then(|| Bracket::of(client)).flatten(),
            glimpses: wall.matches(client),
            lobby,
            champions: client.champions().to_vec(),
            tables: client.tables().clone(),
            rivals: client.rivals().to_vec(),
            ranking: stage.ranking(client),
            result: result_buttons(client).filter(|_| is_in),
            last_round: client
                .outcome()
                .map(|outcome| Scoresheet::of(outcome, client.tallies(), client.me())),
            set_score: SetScore::of(client),
            chat: client.current_chat().filter(|line| mutes.lets_through(line)).cloned().collect(),
            status: status.map_or(Text::new("", Tone::Plain), Text::from),
            ping: client.ping().filter(|_| is_connected(client)).map(|ping| ping.as_millis() as u32),
            sheet: sheet.and_then(|sheet| sheet.view(client, mutes, is_practising)),
            shows_main_keys: is_in && shows_main_keys(client),
        }
    }
}

impl Header {
    fn of(client: &Client, farewell: Option<&Farewell>, is_practising: bool) -> Self {
        let (roster, is_connected) = (client.roster(), is_connected(client));
        let names: Vec<_> = roster.watchers.iter().take(3).map(|watcher| watcher.name.as_str()).collect();
        let more = if roster.spectators > 3 { ", …" } else { "" };
        let facts = [
            steps::match_title(client).or_else(|| {
                (roster.options.first_to > 1).then(|| format!("first to {}", roster.options.first_to))
            }),
            client.delay().map(|seconds| format!("{seconds} s behind")),
            (roster.spectators > 0)
                .then(|| format!("{} watching: {}{more}", roster.spectators, names.join(", "))),
        ];
        let can_get_ready = is_connected && !client.is_in_play() && !steps::has_nothing_to_play(client);
        let seat = client.my_seat().filter(|_| can_get_ready);
        Self {
            facts: facts.into_iter().flatten().filter(|_| farewell.is_none()).collect::<Vec<_>>().join(" · "),
            asks_for_name: match farewell {
                Some(farewell) => matches!(farewell.remedy, Remedy::Name | Remedy::JoinAgain),
                None => client.request().role == linefeud_protocol::Role::Spectator,
            },
            ready: seat.map(|seat| if seat.ready { "Cancel ready" } else { "Ready" }),
            is_connected,
            is_seated: farewell.is_none() && client.me().is_some(),
            is_in_play: farewell.is_none() && client.is_in_play(),
            is_practising: farewell.is_none() && is_practising,
            is_paused: client.is_held(),
            buttons: sheet::labels(sheet::play_buttons(client, is_practising)),
            sheets: sheet::labels(sheet::header_buttons()),
        }
    }
}

impl Lobby {
    pub(super) fn of(client: &Client, mutes: &Mutes, audience: Audience, hints: Hints<'_>) -> Option<Self> {
        let shows_results = audience == Audience::Wall && !client.is_in_tournament();
        let is_shown = client.round().is_none() || shows_results && result_buttons(client).is_some();
        let roster = client.id().filter(|_| is_shown).and(Some(client.roster()))?;
        let watching = (audience.can_play() && !client.wants_seat() && !client.is_in_tournament())
            .then(|| ("Type a name to play.".to_owned(), Tone::Accent));
        // During a tournament its bar has these.
        let own = if client.is_in_tournament() { Vec::new() } else { lobby::own_steps(client, hints) };
        Some(Self {
            title: format!("{} of {} seats", roster.seats.len(), roster.options.seats),
            summary: RoomOptions::of(client).summary(),
            seats: roster
                .seats
                .iter()
                .map(|seat| Person::of((seat.player, &seat.name), client, mutes))
                .collect(),
            steps: texts(own.into_iter().chain(watching).chain(lobby::room_steps(client, "")).collect()),
            buttons: sheet::labels(sheet::lobby_buttons(client)),
            free_seats: u32::from(roster.options.seats).saturating_sub(roster.seats.len() as u32),
            is_in_set: client.stage() != Stage::Lobby && client.outcome().is_some_and(set_goes_on),
            has_practice: client.me().is_some(),
        })
    }
}

/// The buttons under a result, once it has given the boards their moment.
fn result_buttons(client: &Client) -> Option<Vec<String>> {
    let (Stage::Result { left_ms }, Some(outcome)) = (client.stage(), client.outcome()) else { return None };
    (ResultPhase::of(outcome, left_ms) != ResultPhase::Boards)
        .then(|| sheet::labels(sheet::result_buttons(client)))
}

fn is_connected(client: &Client) -> bool {
    !matches!(client.health(), Health::Reconnecting { .. })
}

fn shows_main_keys(client: &Client) -> bool {
    match client.stage() {
        Stage::Lobby => client.me().is_some(),
        Stage::Round { tick: Tick(0), flow: Flow::Countdown { .. } } => client.is_in_play(),
        _ => false,
    }
}

/// The one thing that the viewer most needs to know.
fn status(
    client: &Client,
    mutes: &Mutes,
    audience: Audience,
    hints: Hints<'_>,
    is_steered: bool,
    is_practising: bool,
) -> Option<Phrase> {
    if client.id().is_none() && matches!(client.health(), Health::Reconnecting { reason: None, .. }) {
        return Some(("Connecting…".to_owned(), Tone::Quiet));
    }
    let with_pause_notice = |(text, tone): Phrase| match client.pause_notice() {
        Some(notice) => (format!("{text} · {}", notice.text), tone),
        None => (text, tone),
    };
    // In the lobby the chat is in view, except on a screen that has none.
    let notice = status::just_said(client, mutes)
        .filter(|line| line.from.is_none() && (client.stage() != Stage::Lobby || !audience.can_play()));
    // One from before the round, such as "get ready again", is not about it.
    let is_current = |age: Duration| client.round().is_none() || age <= client.tick().time();
    let notice =
        notice.filter(|_| client.chat().next_back().and_then(|(_, age)| age).is_some_and(is_current));
    let steering = match audience {
        Audience::Typing => {
            "You pick the focus; Space, or a click on a large board, leaves it to the director"
        }
        _ => "You pick the focus; a tap on a large board leaves it to the director",
    };
    let is_said_by_bar = client.is_in_tournament() && client.me().is_some() && !is_practising;
    // The wall lists the calls, except while one match fills it.
    let hides_calls = audience == Audience::Wall && client.round().is_some();
    status::link(client)
        .or_else(|| status::stage(client, hints, false).map(with_pause_notice))
        .or_else(|| notice.map(|notice| (notice.text.to_string(), Tone::Warning)))
        .or_else(|| most_urgent_call(client).filter(|_| hides_calls))
        .or_else(|| status::knock_out(client).filter(|_| client.is_in_play()))
        .or_else(|| status::seat(client, hints, is_practising).filter(|_| !is_said_by_bar))
        .or_else(|| status::aim(client, str::to_owned))
        .or_else(|| is_steered.then(|| (steering.to_owned(), Tone::Quiet)))
}
