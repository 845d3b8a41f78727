//! Writes an argument so that bash, zsh, fish, PowerShell and cmd.exe all read it alike. cmd.exe knows only
//! double quotes, and the others still expand some characters inside those.

/// PowerShell takes these for quotes too.
const CURLY_QUOTES: [char; 3] = ['“', '”', '„'];

/// Returns `None` if no spelling suits every shell.
pub(super) fn for_every_shell(text: &str) -> Option<String> {
    // bash and zsh leave an exclamation mark alone only at the end of a word, and outside quotes.
    let (body, mark) = text.strip_suffix('!').map_or((text, ""), |body| (body, "!"));
    let is_expanded = body.contains(['!', '$', '`', '"'])
        || body.contains(CURLY_QUOTES)
        || body.contains("\\\\")
        || body.matches('%').count() > 1;
    let Some(first) = body.find(needs_quotes) else { return Some(text.to_owned()) };
    if is_expanded {
        None
    } else if mark.is_empty() {
        (!text.ends_with('\\')).then(|| format!("\"{text}\""))
    } else {
        // PowerShell ends an argument that starts with a quote at the closing one.
        let end = body.trim_end_matches(|character| !needs_quotes(character)).len();
        let (before, quoted, after) = (&body[..first], &body[first..end], &body[end..]);
        (first > 0 && !quoted.ends_with('\\')).then(|| format!("{before}\"{quoted}\"{after}!"))
    }
}

/// Falls back on single quotes, which only cmd.exe does not know.
pub(super) fn for_most_shells(text: &str) -> String {
    for_every_shell(text).unwrap_or_else(|| {
        if text.contains(['\'', '\\']) {
            shlex::try_quote(text).expect("checked text holds no NUL").into_owned()
        } else {
            format!("'{text}'")
        }
    })
}

fn needs_quotes(character: char) -> bool {
    !character.is_alphanumeric() && !"-_./:+".contains(character)
}

#[cfg(test)]
mod tests {
    use super::*;

    const SPELLINGS: [(&str, Option<&str>); 14] = [
        ("miné-42", Some("miné-42")),
        ("hunter2!", Some("hunter2!")),
        ("open sesame", Some("\"open sesame\"")),
        ("open sesame!", Some("open\" \"sesame!")),
        ("it's 100% <ok> & #1", Some("\"it's 100% <ok> & #1\"")),
        ("10.0.0.2/r/den?locked", Some("\"10.0.0.2/r/den?locked\"")),
        ("[fd00::2]:7000", Some("\"[fd00::2]:7000\"")),
        ("a\\b", Some("\"a\\b\"")),
        ("a\\", None),
        ("a!b", None),
        ("wow!!", None),
        ("#1!", None),
        ("it's $5", None),
        ("%PATH%", None),
    ];

    #[test]
    fn only_what_no_shell_expands_gets_a_common_spelling() {
        for (text, spelling) in SPELLINGS {
            assert_eq!(for_every_shell(text).as_deref(), spelling);
        }
    }

    #[test]
    fn a_posix_shell_reads_each_spelling_back() {
        for (text, _) in SPELLINGS {
            assert_eq!(shlex::split(&for_most_shells(text)), Some(vec![text.to_owned()]));
        }
    }
}
