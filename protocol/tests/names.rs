//! The normal forms of names and passwords, and which names look alike.

use linefeud_protocol::private::{Likeness, distinct_name, normal_name, normal_password, typed_length};
use linefeud_protocol::{BadText, Name, Password, Sentence};
use proptest::prelude::*;

/// The ranges of Unicode's `Default_Ignorable_Code_Point`.
const IGNORABLE: [(u32, u32); 17] = [
    (0xad, 0xad),
    (0x34f, 0x34f),
    (0x61c, 0x61c),
    (0x115f, 0x1160),
    (0x17b4, 0x17b5),
    (0x180b, 0x180f),
    (0x200b, 0x200f),
    (0x202a, 0x202e),
    (0x2060, 0x206f),
    (0x3164, 0x3164),
    (0xfe00, 0xfe0f),
    (0xfeff, 0xfeff),
    (0xffa0, 0xffa0),
    (0xfff0, 0xfff8),
    (0x1bca0, 0x1bca3),
    (0x1d173, 0x1d17a),
    (0xe0000, 0xe0fff),
];

fn name(text: &str) -> Name {
    text.parse().unwrap()
}

fn normal(text: &str) -> String {
    normal_name(&name(text)).to_string()
}

fn are_alike(one: &str, other: &str) -> bool {
    Likeness::of(&name(one)).is_like(&Likeness::of(&name(other)))
}

#[test]
fn names_that_look_alike_are_alike() {
    for (one, others) in [
        (
            "ada",
            &["ADA", "ada\u{200d}", "ada\u{3164}", "\u{2800}ada", "аdа", "АDА", "ａｄａ", "𝐚𝐝𝐚", "ɑdɑ"][..],
        ),
        ("José", &["Jose\u{301}", "JOSÉ", "Јоsе\u{301}"]),
        ("Ian", &["ian", "IAN", "lan", "1an"]),
        ("bob", &["B0B", "ВОВ", "bοb"]),
        ("Вова", &["вова", "ВОВА"]),
        ("Nick", &["Νick"]),
        ("eve", &["eνe"]),
        ("tom", &["torn", "TOM"]),
        ("Straße", &["STRASSE", "STRAẞE"]),
        ("ΟΔΟΣ", &["οδος"]),
        ("a b", &["a  b", "a\u{a0}b", "a\u{2800}b", "a \u{200d} b"]),
        ("ada-2", &["ada‐2", "ada−2"]),
        ("한", &["\u{1112}\u{1161}\u{11ab}"]),
        ("❤", &["❤\u{fe0f}"]),
    ] {
        others.iter().for_each(|other| assert!(are_alike(one, other), "{one:?} and {other:?}"));
    }
}

#[test]
fn names_that_can_be_told_apart_are_not_alike() {
    let names = [
        "ada",
        "a da",
        "adá",
        "Jose",
        "José",
        "ian",
        "lan",
        "ben",
        "bev",
        "李",
        "季",
        "👩",
        "👩‍🚀",
        "👍🏽",
        "👍",
    ];
    for (one, other) in names.iter().flat_map(|one| names.map(|other| (*one, other))) {
        assert_eq!(are_alike(one, other), one == other, "{one:?} and {other:?}");
    }
}

#[test]
fn no_invisible_character_disguises_a_name_or_is_one() {
    let ignorable = IGNORABLE.into_iter().flat_map(|(first, last)| first..=last).filter_map(char::from_u32);
    for unseen in ignorable.chain(['\u{2800}', '\u{1d159}']) {
        match format!("ada{unseen}").parse::<Name>() {
            Ok(disguised) => {
                assert!(are_alike(disguised.as_str(), "ada"), "{unseen:?}");
                assert_eq!(normal(disguised.as_str()), "ada");
                let blank = name(&format!("{unseen} {unseen}"));
                assert_eq!(normal_name(&blank).check_visible(), Err(BadText::Blank("name")), "{unseen:?}");
            }
            Err(why) => assert_eq!(why, BadText::Control("name")),
        }
    }
}

#[test]
fn emoji_and_scripts_keep_their_joiners() {
    let scotland = "🏴\u{e0067}\u{e0062}\u{e0073}\u{e0063}\u{e0074}\u{e007f}";
    let emoji = ["👩\u{200d}🚀", "🏳\u{fe0f}\u{200d}🌈", "1\u{fe0f}\u{20e3}", "©\u{fe0f}", "👍🏽", scotland];
    let words = ["علی\u{200c}رضا", "ශ්\u{200d}රී", "അവന്\u{200d}", "葛\u{e0100}", "ᠨᠠᠷ\u{180e}ᠠ", "⠁⠙⠁"];
    for text in emoji.into_iter().chain(words) {
        assert_eq!((normal(text).as_str(), name(text).check_visible()), (text, Ok(())));
    }
}

#[test]
fn a_name_is_read_as_it_was_stored_and_shown_in_its_normal_form() {
    for (stored, shown) in [
        ("Jose\u{301}", "José"),
        ("José\u{200d}", "José"),
        ("Jose\u{34f}\u{301}", "José"),
        ("李\u{3164}", "李"),
        ("a\u{3000}\u{2800}b", "a b"),
    ] {
        assert_eq!(serde_json::from_value::<Name>(stored.into()).unwrap().as_str(), stored);
        assert_eq!(normal(stored), shown);
    }
}

#[test]
fn a_loose_accent_does_not_count_against_a_limit() {
    let loose = |count| "e\u{301}".repeat(count);
    assert_eq!((name(&loose(20)).as_str(), typed_length(&loose(20))), ("é".repeat(20).as_str(), 20));
    assert_eq!(loose(21).parse::<Name>(), Err(BadText::TooLong("name", 20)));
    assert_eq!(loose(128).parse::<Password>().unwrap().as_str(), "é".repeat(128));
    assert_eq!(Sentence::new(&loose(241)).as_str(), "é".repeat(240));
}

#[test]
fn a_name_that_composing_would_make_too_long_stays_as_it_is() {
    let with_nuktas = "\u{958}".repeat(20);
    assert_eq!(normal(&with_nuktas), with_nuktas);
}

#[test]
fn a_password_is_sent_as_typed_and_compared_in_one_form() {
    let password = |text: &str| text.parse::<Password>().unwrap();
    assert_eq!(password("cafe\u{301}").as_str(), "cafe\u{301}");
    assert_eq!(normal_password(&password("cafe\u{301}\u{a0}noir")), "café noir");
    for text in ["Café", " café ", "саfé", "café\u{200d}"] {
        assert_eq!(normal_password(&password(text)), text);
    }
}

#[test]
fn a_number_is_passed_over_if_it_would_look_like_a_taken_name() {
    let taken = ["ada", "ADA‐2", "аda-3\u{200d}"].map(name);
    assert_eq!(distinct_name(&name("ada"), &taken).as_str(), "ada-4");
    assert_eq!(distinct_name(&name("bob"), &taken).as_str(), "bob");
}

#[test]
fn namesakes_are_all_told_apart_however_little_of_the_name_fits() {
    for wanted in ["ada".to_owned(), "m".repeat(20), "x".to_owned() + &"\u{336}".repeat(19)] {
        let mut taken = Vec::new();
        for _ in 0..120 {
            let next = distinct_name(&name(&wanted), &taken);
            assert!(taken.iter().all(|other: &Name| !are_alike(other.as_str(), next.as_str())), "{next}");
            taken.push(name(next.as_str()));
        }
    }
}

proptest! {
    #[test]
    fn a_normal_name_is_one_that_a_released_client_reads(
        text in "[a-eI0 é\u{301}\u{323}\u{958}\u{344}\u{200d}\u{fe0f}\u{20e3}\u{3164}\u{2800}\u{1112}\u{1161}👩]{1,26}"
    ) {
        let Ok(typed) = text.parse::<Name>() else { return Ok(()) };
        let normal = normal_name(&typed);
        prop_assert!(normal.as_str().chars().count() <= Name::MAX_CHARS);
        prop_assert_eq!(&name(normal.as_str()), &normal);
        prop_assert!(are_alike(typed.as_str(), normal.as_str()));
    }

    #[test]
    fn a_plain_name_has_the_keys_that_it_would_have_with_a_joiner(text in "[!-~][ -~]{0,18}") {
        let [plain, joined] = [text.clone(), text + "\u{200d}"].map(|text| Likeness::of(&name(&text)));
        prop_assert_eq!(plain.keys(), joined.keys());
    }
}
