//! The address of a tunnel or a proxy, by which guests reach the server.

use std::fmt;
use std::str::FromStr;

use hyper::Uri;

use crate::origin::Origin;

/// The longest link. With the longest room's name after it, its QR code still fits in 24 rows.
const MAX_CHARS: usize = 100;

/// The link to the server's home page, without a slash at its end.
#[derive(Clone, Debug, PartialEq)]
pub struct PublicUrl {
    text: String,
    pub(crate) origin: Origin,
}

impl FromStr for PublicUrl {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const FORM: &str = "write the server's link as in https://games.example or http://games.example:4410";
        let text = text.trim().trim_end_matches('/');
        if text.len() > MAX_CHARS {
            return Err("a link can have at most 100 characters");
        }
        let is_plain = text.chars().all(|each| each.is_ascii_alphanumeric() || "-._~:/%[]".contains(each));
        let uri: Uri = text.parse().ok().filter(|_| is_plain).ok_or(FORM)?;
        let (origin, authority) = text.parse::<Origin>().ok().zip(uri.authority()).ok_or(FORM)?;
        let has_bad_port = authority.as_str() != authority.host() && authority.port_u16().unwrap_or(0) == 0;
        if authority.host().is_empty() || has_bad_port {
            return Err(FORM);
        }
        let path = uri.path().trim_end_matches('/');
        if path.rsplit('/').nth(1) == Some("r") {
            return Err("leave the room out of the link; each invite adds its own");
        }
        let scheme = if origin.is_secure { "https" } else { "http" };
        Ok(Self { text: format!("{scheme}://{}{path}", authority.as_str().to_ascii_lowercase()), origin })
    }
}

impl fmt::Display for PublicUrl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_is_tidied_or_refused() {
        let read = |text: &str| text.parse::<PublicUrl>().map(|url| url.to_string()).ok();
        assert_eq!(read(" HTTPS://Games.Example/Blocks/ ").unwrap(), "https://games.example/Blocks");
        assert_eq!(read("http://[fd00::2]:7000").unwrap(), "http://[fd00::2]:7000");
        let long = format!("http://{}", "a".repeat(MAX_CHARS));
        for bad in [
            "games.example",
            "ftp://games.example",
            "http://:80",
            "http://games.example:99999",
            "http://ada:secret@games.example",
            "http://games.example/?a",
            "http://games.example/$(id)",
            "http://games.example/r/main",
            &long,
        ] {
            assert_eq!(read(bad), None, "{bad}");
        }
    }
}
