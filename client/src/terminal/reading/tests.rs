//! What each platform sends, through its decoder and the phases.

use std::time::{Duration, Instant};

use linefeud_client_logic::private::{Bindings, Control, Key, KeyPhase};

use super::event::{Decoder, Event, KeyEvent};
use super::phases::{Phases, Purpose};
use crate::input::KeyUse;

fn read<D: Decoder>(batches: impl IntoIterator<Item = (u64, D::Batch)>) -> (Vec<Event>, Phases) {
    read_for::<D>((KeyUse::Board, &Bindings::default()), batches)
}

/// Reads batches, each at its millisecond, and lets all waits end.
fn read_for<D: Decoder>(
    purpose: Purpose<'_>,
    batches: impl IntoIterator<Item = (u64, D::Batch)>,
) -> (Vec<Event>, Phases) {
    let (mut decoder, mut phases, start) = (D::default(), Phases::new(D::FAKES_RELEASES), Instant::now());
    for (ms, batch) in batches.into_iter().map(|(ms, batch)| (ms, Some(batch))).chain([(60_000, None)]) {
        let now = start + Duration::from_millis(ms);
        let late = decoder.deadline().filter(|&at| at <= now).and_then(|_| decoder.give_up());
        if phases.deadline().is_some_and(|at| at <= now) {
            phases.give_up();
        }
        for event in late.into_iter().chain(batch.into_iter().flat_map(|batch| decoder.decode(batch, now))) {
            phases.push(event, now, purpose);
        }
    }
    (std::iter::from_fn(|| phases.pop()).collect(), phases)
}

/// Writes a press as `+key`, a repeat as `=key` and a release as `-key`.
fn written(events: &[Event]) -> String {
    let write = |event: &Event| match event {
        Event::Key(KeyEvent { stroke, .. }) => {
            format!("{}{}", ["+", "=", "-"][stroke.phase as usize], stroke.key)
        }
        other => format!("{other:?}"),
    };
    events.iter().map(write).collect::<Vec<_>>().join(" ")
}

fn keys(events: &[Event]) -> impl Iterator<Item = KeyEvent> {
    let keys = events.iter().filter_map(|event| if let Event::Key(key) = event { Some(*key) } else { None });
    keys.filter(|key| key.stroke.phase == KeyPhase::Press)
}

fn controls(events: &[Event]) -> Vec<Control> {
    keys(events).filter_map(|key| Bindings::default().control(key.stroke)).collect()
}

fn commands(events: &[Event]) -> String {
    keys(events).filter_map(KeyEvent::command).collect()
}

/// The times of a key that is held until it has been sent five times.
const HELD: [u64; 5] = [0, 500, 533, 566, 599];

#[cfg(unix)]
mod unix {
    use rand::{RngExt, SeedableRng};

    use super::super::sequences::Sequences;
    use super::*;

    fn sent(reads: &[(u64, &str)]) -> Vec<Event> {
        read::<Sequences>(reads.iter().map(|&(ms, text)| (ms, text.into()))).0
    }

    fn at_once(text: &str) -> Vec<Event> {
        sent(&[(0, text)])
    }

    #[test]
    fn kittys_phases_are_believed() {
        let events =
            sent(&[(0, "\x1b[13u"), (500, "\x1b[13;1:2u"), (520, "\x1b[13;1:3u"), (800, "\x1b[13u")]);
        assert_eq!(written(&events), "+enter =enter -enter +enter");
    }

    #[test]
    fn a_press_of_a_held_key_is_a_repeat_until_its_release_must_have_been_lost() {
        let events = sent(&[(0, "\x1b[13;1:3u"), (100, "\x1b[13u"), (600, "\x1b[13u"), (2000, "\x1b[13u")]);
        assert_eq!(written(&events), "-enter +enter =enter +enter");
    }

    #[test]
    fn without_releases_a_held_key_is_pressed_once() {
        assert_eq!(written(&sent(&HELD.map(|ms| (ms, "\r")))), "+enter =enter =enter =enter");
        assert_eq!(written(&sent(&HELD.map(|ms| (ms, "p")))), "+p =p =p =p");
    }

    #[test]
    fn without_releases_each_tap_is_a_press_in_its_order() {
        let events = sent(&[(0, "\r"), (300, "\r"), (330, "x"), (400, "\r"), (700, "\r\r"), (1000, "\r")]);
        assert_eq!(written(&events), "+enter +enter +x +enter +enter +enter +enter");
    }

    #[test]
    fn a_move_is_never_held_back() {
        let (mut phases, start) = (Phases::new(false), Instant::now());
        for now in [start, start + Duration::from_millis(500)] {
            phases.push(at_once("x").remove(0), now, (KeyUse::Board, &Bindings::default()));
            assert_eq!(phases.pop(), at_once("x").pop());
        }
    }

    #[test]
    fn a_key_does_what_it_types_or_else_what_its_place_does() {
        let (greek, french_one, french_help) =
            ("\x1b[968::99;;968u", "\x1b[38::49;;38u", "\x1b[44:63:109;2;63u");
        let (french_a, hebrew) = ("\x1b[97::113;;97u", "\x1b[1494::122u");
        assert_eq!(
            controls(&at_once(&[greek, french_one, french_help, french_a, hebrew].concat())),
            [Control::Hold, Control::AimRandom, Control::Help, Control::TurnHalf, Control::TurnAnticlockwise]
        );
    }

    #[test]
    fn a_command_is_its_latin_letter_or_else_its_place() {
        let (greek_c, french_w, dvorak_j) = ("\x1b[968::99;5u", "\x1b[119::122;5u", "\x1b[106::99;5u");
        assert_eq!(commands(&at_once(&[greek_c, french_w, dvorak_j, "\x1b[O\x03c"].concat())), "cwjc");
    }

    #[test]
    fn a_release_matches_its_press_after_a_change_of_layout() {
        let events = at_once("\x1b[13;1:3u\x1b[968::99u\x1b[99;1:3u");
        let identities: Vec<_> = events[1..]
            .iter()
            .map(|event| if let Event::Key(key) = event { Some(key.stroke.identity()) } else { None })
            .collect();
        assert_eq!(identities, [Some(Key::Char('c')); 2]);
    }

    #[test]
    fn a_ctrl_that_plays_makes_no_command_on_a_board() {
        let mut bindings = Bindings::default();
        bindings.set(Control::TurnAnticlockwise, vec![Key::LeftCtrl]);
        let with_ctrl = |code, key_use, bindings| {
            let sent = format!("\x1b[{code};5u\x1b[99;5u\x1b[108;5u");
            commands(&read_for::<Sequences>((key_use, bindings), [(0, sent.into())]).0)
        };
        let (left, right, unbound) = (57442, 57448, Bindings::default());
        assert_eq!(with_ctrl(left, KeyUse::Board, &bindings), "l");
        assert_eq!(with_ctrl(right, KeyUse::Board, &bindings), "cl");
        assert_eq!(with_ctrl(left, KeyUse::Menu, &bindings), "cl");
        assert_eq!(with_ctrl(left, KeyUse::Board, &unbound), "cl");
    }

    #[test]
    fn a_key_of_the_keypad_is_itself_once_it_is_bound() {
        let mut bindings = Bindings::default();
        bindings.set(Control::Hold, vec![Key::Keypad('4')]);
        let events = at_once("\x1b[57403;129u\x1b[57417u\x1b[D\x1b[57418u\x1b[57414u");
        let controls: Vec<_> = keys(&events).filter_map(|key| bindings.control(key.stroke)).collect();
        assert_eq!(controls, [Control::Hold, Control::Hold, Control::Left, Control::Right, Control::Ready]);
    }

    #[test]
    fn capitals_russian_letters_and_the_keypad_give_the_plain_key() {
        assert_eq!(written(&at_once("ZЧс4\x1b[57403u\x1b[57358u")), "+z +x +c +4 +left +caps lock");
    }

    #[test]
    fn a_split_sequence_is_its_key_and_half_of_one_is_dropped() {
        let events = sent(&[(0, "\x1b"), (90, "[D\x1b"), (200, "O"), (210, "C\x1b[1;"), (900, "x")]);
        assert_eq!(written(&events), "+left +right +x");
    }

    #[test]
    fn a_real_esc_is_kept_in_its_order() {
        let events = sent(&[(0, "\x1b"), (20, "x[\x1b\x1b[A\x1b")]);
        assert_eq!(written(&events), "+esc +x +[ +esc +up +esc");
    }

    #[test]
    fn a_paste_is_text_however_slow_or_long_it_is() {
        let slow = sent(&[(0, "\x1b[200~a\x1b"), (900, "b\x1b[2"), (1800, "01~x")]);
        assert_eq!(written(&slow), r#"Paste("a\u{1b}b") +x"#);
        let long = at_once(&format!("\x1b[200~{}\x1b[201~x", "s".repeat(100_000)));
        assert_eq!(long, [Event::Paste("s".repeat(16 * 1024)), at_once("x").remove(0)]);
    }

    #[test]
    fn no_noise_stops_the_keyboard_or_names_a_key_with_a_control_character() {
        const PARTS: &[u8] = b"\x1b\x1b\x1b[[[[O]P<>?$ ;;::00112579u~MRcnyq\\\x07\xc3\xa9\xff";
        let mut random = rand::rngs::ChaCha8Rng::seed_from_u64(1);
        for _ in 0..20_000 {
            let noise: Vec<_> = (0..24).map(|_| PARTS[random.random_range(..PARTS.len())]).collect();
            let (events, _) = read::<Sequences>([(0, noise.clone()), (9000, b"x".into())]);
            assert!(keys(&events).all(|key| !key.stroke.key.label().contains(char::is_control)), "{noise:?}");
            assert_eq!(keys(&events).last().map(|key| key.stroke.key), Some(Key::Char('x')), "{noise:?}");
        }
    }
}

mod windows {
    use super::super::console::{Console, KeyRecord, Record};
    use super::*;

    fn key(virtual_key: u16, scan_code: u16, typed: char) -> KeyRecord {
        KeyRecord { virtual_key, scan_code, utf16: typed as u16, ..KeyRecord::default() }
    }

    fn enter() -> KeyRecord {
        key(0x0d, 0x1c, '\r')
    }

    fn down(key: KeyRecord) -> Record {
        Record::Key(KeyRecord { is_down: true, ..key })
    }

    /// What Windows makes of a character from a terminal that reports no releases.
    fn instant(key: KeyRecord) -> Vec<Record> {
        vec![down(key), Record::Key(key)]
    }

    fn one_by_one<const N: usize>(keys: [KeyRecord; N]) -> Vec<Event> {
        read::<Console>((0..).step_by(2000).zip(keys.map(instant))).0
    }

    #[test]
    fn windows_terminal_gives_held_keys() {
        let presses = HELD.map(|ms| (ms, vec![down(enter())]));
        let (events, phases) = read::<Console>(
            presses.into_iter().chain([(610, vec![Record::Key(enter())]), (700, instant(enter()))]),
        );
        assert_eq!(written(&events), "+enter =enter =enter =enter =enter -enter +enter -enter");
        assert!(phases.has_releases());
    }

    #[test]
    fn instant_releases_are_taps() {
        let (events, phases) = read::<Console>(HELD.map(|ms| (ms, instant(enter()))));
        assert_eq!(written(&events), "+enter =enter =enter =enter");
        assert!(!phases.has_releases());
    }

    #[test]
    fn the_release_of_the_enter_that_started_the_program_proves_nothing() {
        let (events, phases) = read::<Console>([(0, vec![Record::Key(enter())])]);
        assert!(events.is_empty() && !phases.has_releases());
    }

    #[test]
    fn a_space_that_is_held_for_a_second_in_vs_code_drops_two_pieces() {
        use linefeud_client_logic::private::{Controller, Handling, Keyboard, PracticeBoard};

        let times = || [0].into_iter().chain((500..1000).step_by(33));
        let (events, phases) = read::<Console>(times().map(|ms| (ms, instant(key(0x20, 0x39, ' ')))));
        let (bindings, handling) = (&Bindings::default(), &Handling::default());
        let keyboard = Keyboard { bindings, handling, has_releases: phases.has_releases() };
        let (mut controller, mut board) =
            (Controller::default(), PracticeBoard::new(linefeud_core::Rules::MODERN, 1));
        assert_eq!(events.len(), times().count());
        for (ms, key) in times().zip(keys(&events)) {
            controller.take(key.stroke, keyboard, &mut board, Duration::from_millis(ms));
        }
        assert_eq!(board.game().state().stats.pieces, 2);
    }

    #[test]
    fn the_shift_that_is_made_up_around_a_capital_is_no_key() {
        let (shift, capital) = (key(0x10, 0x2a, '\0'), KeyRecord { has_shift: true, ..key(0x58, 0x2d, 'X') });
        let records = vec![down(shift), down(capital), Record::Key(capital), Record::Key(shift)];
        assert_eq!(written(&read::<Console>([(0, records)]).0), "+x");
    }

    #[test]
    fn other_layouts_play_and_quit() {
        let french_help = KeyRecord { has_shift: true, ..key(0xbc, 0x32, '?') };
        let events = one_by_one([key(0x43, 0x2e, 'ψ'), key(0x31, 0x02, '&'), french_help]);
        assert_eq!(controls(&events), [Control::Hold, Control::AimRandom, Control::Help]);
        let greek_ctrl_c = KeyRecord { has_ctrl: true, ..key(0x43, 0x2e, '\x03') };
        let polish_alt_gr_c = KeyRecord { has_ctrl: true, has_alt: true, ..key(0x43, 0x2e, 'ć') };
        let events = one_by_one([greek_ctrl_c, polish_alt_gr_c]);
        assert_eq!(commands(&events), "c");
        assert_eq!(keys(&events).map(|key| key.stroke.text).collect::<Vec<_>>(), [None, Some('ć')]);
    }

    #[test]
    fn a_release_matches_its_press_when_shift_comes_between() {
        let reads = [(0, vec![down(key(0xbc, 0x33, ','))]), (80, vec![Record::Key(key(0xbc, 0x33, '<'))])];
        let (events, phases) = read::<Console>(reads);
        assert!(
            matches!(events[1], Event::Key(key) if key.stroke.identity() == Key::Char(','))
                && phases.has_releases()
        );
    }

    #[test]
    fn the_keypad_types_its_digits_into_a_field() {
        let (events, _) =
            read_for::<Console>((KeyUse::Typing, &Bindings::default()), [(0, instant(key(0x62, 0x50, '2')))]);
        assert_eq!(written(&events), "+2");
    }

    #[test]
    fn a_bound_ctrl_makes_no_command_unless_it_is_made_up() {
        let mut bindings = Bindings::default();
        bindings.set(Control::TurnAnticlockwise, vec![Key::LeftCtrl]);
        let (ctrl, c) = (key(0x11, 0x1d, '\0'), KeyRecord { has_ctrl: true, ..key(0x43, 0x2e, '\x03') });
        let commands_of = |reads: Vec<_>| commands(&read_for::<Console>((KeyUse::Board, &bindings), reads).0);
        assert_eq!(commands_of(vec![(0, vec![down(ctrl)]), (50, vec![down(c)])]), "");
        assert_eq!(commands_of(vec![(0, vec![down(ctrl), down(c), Record::Key(c), Record::Key(ctrl)])]), "c");
    }

    #[test]
    fn the_keypad_is_told_from_the_arrows() {
        let arrow = KeyRecord { is_enhanced: true, ..key(0x25, 0x4b, '\0') };
        let events = one_by_one([key(0x64, 0x4b, '4'), key(0x25, 0x4b, '\0'), arrow, enter()]);
        let keys: Vec<_> = keys(&events).map(|key| key.stroke.key_to_bind()).collect();
        assert_eq!(keys, [Key::Keypad('4'), Key::Keypad('4'), Key::Left, Key::Enter]);
    }

    #[test]
    fn a_paste_is_text_to_its_last_part() {
        let pasted = |text: &str| {
            text.encode_utf16()
                .flat_map(|utf16| instant(KeyRecord { utf16, ..KeyRecord::default() }))
                .collect()
        };
        let (events, _) = read::<Console>([(0, pasted("s 🚀 s")), (5, instant(enter())), (500, pasted("x"))]);
        assert_eq!(written(&events), r#"Paste("s 🚀 s") Paste("\n") +x"#);
    }

    #[test]
    fn a_held_keys_repeats_that_have_piled_up_are_no_paste() {
        let is_paste = |text: &str| {
            let records =
                text.encode_utf16().flat_map(|utf16| instant(KeyRecord { utf16, ..KeyRecord::default() }));
            matches!(read::<Console>([(0, records.collect())]).0[..], [.., Event::Paste(_)])
        };
        assert_eq!(["     s", "sad", "ssssssssssss"].map(is_paste), [false, true, true]);
    }

    #[test]
    fn a_key_that_was_let_go_in_another_window_is_pressed_anew() {
        let reads =
            [(0, vec![down(enter()), Record::FocusLost, Record::Resized]), (100, vec![down(enter())])];
        assert_eq!(written(&read::<Console>(reads).0), "+enter FocusLost Resized +enter");
    }
}
