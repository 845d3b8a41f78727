use linefeud_core::*;
use linefeud_protocol::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

#[test]
fn the_hello_keeps_its_layout() {
    let hello = Hello { oldest_version: 1, newest_version: 2, rules_revision: 0x0403 };
    assert_eq!(hello.to_packet(), b"LINEFEUD\x01\x00\x02\x00\x03\x04");
    assert_eq!(Hello::read(&hello.to_packet()), Some(hello));
    assert_eq!(Hello::read(b"LINEFEUD\x01\x00\x02\x00\x03"), None);
    assert_eq!(Hello::read(b"SSH-2.0-OpenSS"), None);
}

#[test]
fn a_mismatch_names_the_older_side() {
    let newer = Hello { oldest_version: 2, newest_version: 3, rules_revision: RULES_REVISION + 1 };
    assert_eq!(Hello::OURS.can_talk_to(newer), Err(Mismatch::ClientIsOlder));
    assert_eq!(newer.can_talk_to(Hello::OURS), Err(Mismatch::ServerIsOlder));
    assert_eq!(Hello::OURS.can_talk_to(Hello { oldest_version: 1, ..newer }), Ok(()));
    assert_eq!(Hello::OURS.can_play_on(newer), Err(Mismatch::ClientIsOlder));
    assert_eq!(newer.can_play_on(Hello::OURS), Err(Mismatch::ServerIsOlder));
}

#[test]
fn a_packet_carries_several_messages_and_unknown_tags_are_skipped() {
    let packet = [4, 1, 0, 1, 200, 2, 0, 9, 9, 6, 0, 0];
    assert_eq!(
        ClientMessage::read_all(&packet),
        Ok(vec![ClientMessage::Ready(true), ClientMessage::Leave(())])
    );
    assert_eq!(ClientMessage::Ready(true).to_packet(), packet[..4]);
}

#[test]
fn short_and_overlong_bodies_are_malformed() {
    assert_eq!(ClientMessage::read_all(&[4, 1]), Err(Malformed::CutShort));
    assert_eq!(ClientMessage::read_all(&[4, 2, 0, 1]), Err(Malformed::CutShort));
    assert_eq!(ClientMessage::read_all(&[4, 2, 0, 1, 1]), Err(Malformed::Body(4)));
}

fn packet(tag: u8, body: &[u8]) -> Vec<u8> {
    [&[tag][..], &(body.len() as u16).to_le_bytes(), body].concat()
}

#[test]
fn lists_and_strings_past_their_bounds_are_malformed() {
    let actions = |count: usize| packet(3, &[&[1, 0, 1, 0, 0, count as u8][..], &vec![0; count]].concat());
    assert!(ClientMessage::read_all(&actions(MAX_ACTIONS)).is_ok());
    assert_eq!(ClientMessage::read_all(&actions(MAX_ACTIONS + 1)), Err(Malformed::Body(3)));

    let huge_length = [253, 255, 255, 255, 255, 255, 255, 255, 127];
    assert_eq!(ClientMessage::read_all(&packet(1, &huge_length)), Err(Malformed::Body(1)));
    assert_eq!(ServerMessage::read_all(&packet(4, &huge_length)), Err(Malformed::Body(4)));
}

#[test]
fn a_name_with_a_control_character_is_malformed() {
    let join =
        |name: &str| packet(1, &[&[name.len() as u8], name.as_bytes(), &[0, 1, 0, 0, 0, 0, 0]].concat());
    assert!(ClientMessage::read_all(&join("ada")).is_ok());
    for name in ["a\x1b[2Jb", "a\u{9b}2J", "a\nb", "a\u{202e}b", "", " ", &"a".repeat(21)] {
        assert_eq!(ClientMessage::read_all(&join(name)), Err(Malformed::Body(1)), "{name:?}");
    }
}

#[test]
fn a_name_without_width_decodes_but_is_not_visible() {
    let name: Name = "\u{301}".parse().unwrap();
    assert_eq!(name.check_visible(), Err(BadText::Blank("name")));
    assert_eq!(Name::salvage(name.as_str()).as_str(), "player");
}

#[test]
fn names_are_tidied_and_numbered_within_their_bound() {
    assert_eq!(" zoë 李 ".parse::<Name>().unwrap().as_str(), "zoë 李");
    assert_eq!(Name::salvage("\x07").as_str(), "player");
    assert_eq!(Name::salvage(&"e\u{301}".repeat(30)).numbered(12).as_str(), "e\u{301}".repeat(8) + "-12");
    assert_eq!(" Game Night ".parse::<RoomName>().unwrap().as_str(), "game-night");
    assert_eq!("../x".parse::<RoomName>(), Err(BadText::RoomName));
    assert_eq!(Sentence::new("a\x1b[31mb\n").as_str(), "a[31mb");
}

#[test]
fn the_largest_outcome_fits_one_message() {
    let most = u32::MAX;
    let stats = Stats {
        pieces: most,
        lines: most,
        score: u64::MAX,
        attack: most,
        cancelled: most,
        received: most,
        risen: most,
    };
    let name = Name::salvage(&"😀".repeat(20));
    let standing = Standing {
        player: PlayerId(most),
        name,
        team: Some(Team::Gold),
        set_wins: 9,
        place: 1,
        won: true,
        ending: None,
        played: Tick(most),
        stats,
        sent: most,
        best_combo: u16::MAX,
        knock_outs: 98,
        heights: std::iter::repeat(40).collect(),
    };
    let message = ServerMessage::Outcome(Outcome {
        id: most,
        first_to: 9,
        round: most,
        sample_ticks: most,
        standings: std::iter::repeat(standing).collect(),
    });
    assert_eq!(ServerMessage::read_all(&message.to_packet()), Ok(vec![message]));
}

fn own_board(game: &Game) -> Vec<u8> {
    ServerMessage::OwnBoard(OwnBoard::of(game, Epoch { round: 1, count: 0 }, 0)).to_packet()
}

fn restore(packet: &[u8], rules: Rules) -> Option<Game> {
    match &ServerMessage::read_all(packet).ok()?[..] {
        [ServerMessage::OwnBoard(own)] => own.restore(rules).ok(),
        _ => None,
    }
}

/// Does one thing to a game, chosen by two numbers.
fn step(game: &mut Game, (what, number): (u8, u8)) -> Vec<Event> {
    let mut seen = Vec::new();
    let events = &mut |event| seen.push(event);
    let mut kinds = Kind::ALL.into_iter().cycle().skip(number.into()).step_by(3);
    game.deal(|| kinds.next(), events);
    let actions = match what % 20 {
        0 => {
            let garbage = Garbage { lines: (number % 4).into(), hole: number % 10, due: game.tick() + 30 };
            game.queue_garbage(garbage);
            vec![]
        }
        1..4 => {
            game.advance_to(game.tick() + u32::from(number % 64), events);
            vec![]
        }
        4..11 => bot::choose(game, bot::Level::default(), &mut || 0),
        _ => vec![Action::ALL[usize::from(number) % Action::ALL.len()]],
    };
    for action in actions {
        game.act(action, events);
    }
    seen
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn encoding_a_core_and_going_on_equals_never_having_stopped(
        classic: bool,
        steps in prop::collection::vec(any::<(u8, u8)>(), 0..300),
    ) {
        let rules = if classic { Rules::CLASSIC } else { Rules::MODERN };
        let (mut unbroken, mut restored) = (Game::new(rules), Game::new(rules));
        for choice in steps {
            restored = restore(&own_board(&restored), rules).unwrap();
            prop_assert_eq!(step(&mut restored, choice), step(&mut unbroken, choice));
            prop_assert_eq!(&restored, &unbroken);
        }
    }

    #[test]
    fn a_damaged_core_is_refused_or_stays_a_possible_one(
        steps in prop::collection::vec(any::<(u8, u8)>(), 60),
        damage in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 50),
    ) {
        let mut game = Game::new(Rules::MODERN);
        steps[..40].iter().for_each(|&choice| drop(step(&mut game, choice)));
        for (index, byte) in damage {
            let mut packet = own_board(&game);
            *index.get_mut(&mut packet) = byte;
            let Some(mut damaged) = restore(&packet, Rules::MODERN) else { continue };
            steps[40..].iter().for_each(|&choice| drop(step(&mut damaged, choice)));
            prop_assert_eq!(restore(&own_board(&damaged), Rules::MODERN), Some(damaged));
        }
    }
}
