//! The sites whose pages may open a websocket.

use std::str::FromStr;

use hyper::Uri;

/// A site, as a browser names it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Origin {
    pub(crate) is_secure: bool,
    host: String,
    port: u16,
}

impl FromStr for Origin {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let read = || {
            let uri: Uri = text.trim().to_ascii_lowercase().parse().ok()?;
            let is_secure = uri.scheme_str().filter(|scheme| ["http", "https"].contains(scheme))? == "https";
            let port = uri.port_u16().unwrap_or(if is_secure { 443 } else { 80 });
            Some(Self { is_secure, host: uri.host()?.to_owned(), port })
        };
        read().ok_or("write a site as in https://games.example")
    }
}
