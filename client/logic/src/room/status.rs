//! What a room's bottom line can say. Each screen shows the first of these that it has a use for.

use std::time::Duration;

use linefeud_core::{Ending, Tick};
use linefeud_protocol::private::{MatchState, set_goes_on};
use linefeud_protocol::{Aim, ChatLine, Flow, Outcome, PauseCause, PlayerId, Presence, Stage};

use super::choices::can_practise;
use super::last_replay::watch_hint;
use super::mutes::Mutes;
use super::tournament::steps;
use crate::client::{Client, ClientExt, Health, TournamentExt};
use crate::keys::{Control, Hints};
use crate::show::{Phrase, Tone, scores, words};

/// How long a line of chat stays news.
const CHAT_IS_NEWS: Duration = Duration::from_secs(5);
/// How many ticks a knock-out stays news.
const KNOCK_OUT_IS_NEWS: u32 = 150;

pub fn link(client: &Client) -> Option<Phrase> {
    let text = match client.health() {
        Health::Good => return None,
        Health::Silent => "No word from the server: keys are ignored until it answers".to_owned(),
        Health::Reconnecting { down_for, reason } => {
            let reason =
                reason.as_ref().map_or("the connection to the server is lost", |reason| reason.as_str());
            match down_for.as_secs() {
                0 => format!("Reconnecting: {reason}"),
                seconds => format!("Reconnecting for {seconds} s: {reason}"),
            }
        }
    };
    Some((text, Tone::Bad))
}

/// A countdown, a pause, a wish for one, or a result.
pub fn stage(client: &Client, hints: Hints<'_>, is_solo: bool) -> Option<Phrase> {
    let (tick, flow) = match client.stage() {
        Stage::Lobby => return None,
        // A solo game has no rematch, and keeps its own replay.
        Stage::Result { .. } => {
            return Some(result(client, client.outcome()?, if is_solo { Hints(None) } else { hints }));
        }
        Stage::Round { tick, flow } => (tick, flow),
    };
    let resume = match client.game() {
        Some(_) => hints.then(Control::Pause, "resumes"),
        None => " · a player can resume".to_owned(),
    };
    let text = match flow {
        Flow::Countdown { left_ms } => {
            let what = if tick == Tick(0) { "Starting" } else { "Resuming" };
            let title = steps::match_title(client).map_or_else(String::new, |title| format!(" · {title}"));
            format!("{what} in {}{title}", left_ms.div_ceil(1000).max(1))
        }
        Flow::Paused { .. } if is_halted(client) => "Paused by the referee".to_owned(),
        Flow::Paused { cause: PauseCause::Agreed, .. } => format!("Paused{resume}"),
        Flow::Paused { .. } if is_solo => format!("Paused{resume}"),
        Flow::Paused { cause: PauseCause::Suspended, .. } => {
            format!("Paused because the server stood still{resume}")
        }
        Flow::Paused { cause: PauseCause::Absent { player, left_ms }, .. } => {
            format!("Paused: {} is away, and forfeits in {} s", name(client, player), left_ms.div_ceil(1000))
        }
        Flow::Running => players(client, hints)?,
    };
    Some((text, Tone::Warning))
}

fn result(client: &Client, outcome: &Outcome, hints: Hints<'_>) -> Phrase {
    let mine = outcome.standings.iter().find(|standing| Some(standing.player) == client.me());
    let forfeit =
        if mine.and_then(|mine| mine.ending) == Some(Ending::Forfeited) { " · you forfeited" } else { "" };
    let next = match client.my_seat() {
        _ if client.is_in_tournament() => after_a_round_of_a_match(client, hints),
        _ if set_goes_on(outcome) => " · the set goes on".to_owned(),
        Some(seat) if seat.ready => " · you are ready".to_owned(),
        Some(_) => hints.then(Control::Ready, "for a rematch"),
        None => String::new(),
    };
    let save = hints.then(Control::SaveReplay, "saves the replay");
    let watch = watch_hint(hints, if save.is_empty() { "opens the replay" } else { "opens it" });
    (format!("{}{forfeit}{next}{save}{watch}", scores::headline(outcome)), scores::headline_tone(outcome))
}

fn after_a_round_of_a_match(client: &Client, hints: Hints<'_>) -> String {
    let Some((tournament, id)) = client.tournament().zip(client.match_on_show()) else {
        return String::new();
    };
    let has_more = |competitor| {
        tournament.matches.iter().any(|each| each.is_open() && each.side_of(competitor).is_some())
    };
    match client.my_seat().filter(|_| client.competitor().is_some_and(has_more)) {
        _ if tournament.get(id).is_some_and(|each| each.is_open()) => " · the match goes on".to_owned(),
        Some(seat) if seat.ready => " · you are ready for your next match".to_owned(),
        Some(_) => hints.then(Control::Ready, "gets you ready for your next match"),
        None => String::new(),
    }
}

/// Whether the referee has paused the match on show, so that no player can resume it.
pub fn is_halted(client: &Client) -> bool {
    client.match_on_show().and_then(|id| client.schedule().state(id)) == Some(MatchState::Paused)
}

fn players(client: &Client, hints: Hints<'_>) -> Option<String> {
    let plays = |player| client.tactic(player).is_some_and(|tactic| tactic.target.is_some());
    let mut living = client.roster().seats.iter().filter(|seat| seat.place.is_none() && plays(seat.player));
    let me = living.clone().find(|seat| client.me() == Some(seat.player));
    Some(if me.is_some_and(|me| me.wants_pause) {
        format!("You asked for a pause{}", hints.then(Control::Pause, "takes it back"))
    } else if let Some(asker) = living.clone().find(|seat| seat.wants_pause) {
        let agree = me.map_or_else(String::new, |_| hints.then(Control::Pause, "agrees"));
        format!("{} asks for a pause{agree}", asker.name)
    } else {
        // In a large round this is left to each board's own label.
        let absent =
            living.find(|seat| seat.presence != Presence::Here).filter(|_| client.tactics().len() <= 4)?;
        format!("{} is {}", absent.name, if absent.presence == Presence::Away { "away" } else { "lagging" })
    })
}

pub fn knock_out(client: &Client) -> Option<Phrase> {
    let (victim, victor, ..KNOCK_OUT_IS_NEWS) = client.knock_out()? else { return None };
    Some((format!("{} knocked out {}", name(client, victor), name(client, victim)), Tone::Strong))
}

pub fn just_said<'a>(client: &'a Client, mutes: &Mutes) -> Option<&'a ChatLine> {
    let (line, age) = client.chat().rfind(|(line, _)| mutes.lets_through(line))?;
    (age? < CHAT_IS_NEWS).then_some(line)
}

/// Says why this player is not playing.
pub fn seat(client: &Client, hints: Hints<'_>, is_practising: bool) -> Option<Phrase> {
    let text = match (client.my_seat(), client.rules_mismatch()) {
        (None, Some(older)) => format!("The rules differ, so you watch; to play, {older}"),
        (None, None) if client.wants_seat() && client.identity().is_some() => {
            "All seats are taken: you get the next free one".to_owned()
        }
        // The lobby has the space to say all this, and a player in a match needs none of it.
        _ if client.is_in_tournament() && !is_practising => {
            let is_watching = client.stage() != Stage::Lobby && client.game().is_none();
            let (step, tone) = steps::own(client, hints).pop().filter(|_| is_watching)?;
            return Some((format!("{step}{}", steps::bracket_hint(client, hints)), tone));
        }
        // A team's place is open for as long as one of its players is in.
        (Some(seat), _)
            if client.stage() != Stage::Lobby
                && client
                    .game()
                    .is_none_or(|game| game.is_over() && (seat.place.is_some() || seat.team.is_some())) =>
        {
            let state = match (seat.place, client.game()) {
                (Some(place), _) => format!("You came {}", words::ordinal(place)),
                (None, Some(_)) => "You are out".to_owned(),
                (None, None) if client.first_to() > 1 => "You sit this set out".to_owned(),
                (None, None) => "You sit this round out".to_owned(),
            };
            let has_forfeited = client.game().and_then(|game| game.state().end).map(|end| end.how);
            let forfeit = if has_forfeited == Some(Ending::Forfeited) { " by forfeit" } else { "" };
            let ready = if seat.ready {
                " · you are ready".to_owned()
            } else {
                hints.then(Control::Ready, "gets you ready")
            };
            if is_practising {
                format!("Practising{ready}{}", hints.0.map_or("", |_| " · Esc to watch"))
            } else if can_practise(client) {
                format!("{state}{forfeit}{ready}{}", hints.then(Control::Restart, "to practise"))
            } else {
                format!("{state}{forfeit}{ready}")
            }
        }
        _ => return None,
    };
    Some((text, Tone::Accent))
}

/// Says whom this player aims at, in a round of more than two. `shortened` fits that name in.
pub fn aim(client: &Client, shortened: impl Fn(&str) -> String) -> Option<Phrase> {
    let me = client.me().filter(|_| client.tactics().len() > 2)?;
    let mine = client.tactic(me)?;
    let aim = match mine.aim {
        Aim::Random => "random",
        Aim::Even => "even",
        Aim::Attackers => "payback",
        Aim::Weakest => "weakest",
        Aim::Player(_) => "chosen",
    };
    let target = shortened(name(client, mine.target?));
    let attackers = client.tactics().iter().filter(|tactic| tactic.target == Some(me)).count();
    let living = client.tactics().iter().filter(|tactic| tactic.target.is_some()).count();
    Some((format!("{aim} ► {target} · ! {attackers} on you · {living} left"), Tone::Plain))
}

fn name(client: &Client, player: PlayerId) -> &str {
    client.entrant(player).map_or("a player", |entrant| entrant.name.as_str())
}
