//! Who sent a request: from which address, and from which site's page.

use std::net::{IpAddr, SocketAddr};
use std::sync::Once;

use hyper::header::{AsHeaderName, HOST, ORIGIN};
use hyper::http::uri::Authority;
use tracing::warn;

use super::Request;
use crate::door::Caller;
use crate::options::ServerOptions;
use crate::origin::Origin;

const FORWARDED_FOR: &str = "x-forwarded-for";

/// Whether the request is from the server's own page, an allowed site's, or no page at all.
pub(super) fn is_welcome(request: &Request, allowed: &[Origin]) -> bool {
    let Some(origin) = request.headers().get(ORIGIN) else { return true };
    origin.to_str().ok().and_then(|origin| origin.parse::<Origin>().ok()).is_some_and(|origin| {
        // A proxy may have added TLS, so only the page knows the scheme.
        let scheme = if origin.is_secure { "https" } else { "http" };
        let own = listed(request, HOST).next().and_then(|host| format!("{scheme}://{host}").parse().ok());
        allowed.contains(&origin) || own == Some(origin)
    })
}

/// Each proxy adds its own peer to the end of `X-Forwarded-For`. What comes before that, anyone can write.
pub(super) fn caller(peer: Option<IpAddr>, options: &ServerOptions, request: &Request) -> Caller {
    let proxies = &options.proxies;
    let Some(mut address) = peer.filter(|peer| proxies.contains(peer)) else {
        if peer.is_some_and(|peer| peer.is_loopback()) && request.headers().contains_key(FORWARDED_FOR) {
            static WARNING: Once = Once::new();
            WARNING.call_once(|| warn!("a proxy on this machine is not in `proxies`, so limits and bans cannot tell its visitors apart"));
        }
        // A tunnel's guests come from loopback, and can write any header, so nothing tells them from this machine.
        let caller = if options.public_url.is_some() { Caller::Remote } else { Caller::direct };
        return peer.map_or(Caller::ThisProcess, caller);
    };
    let mut hops = listed(request, FORWARDED_FOR)
        .rev()
        .map(|hop| hop.parse().or_else(|_| hop.parse().map(|socket: SocketAddr| socket.ip())));
    while proxies.contains(&address)
        && let Some(Ok(hop)) = hops.next()
    {
        address = hop.to_canonical();
    }
    Caller::Remote(address)
}

/// A proxy on this machine that the operator has not named shows itself by its header, or by the name that it was
/// asked for. One that does neither cannot pass the page's websockets on.
pub(super) fn is_on_this_machine(caller: Caller, request: &Request) -> bool {
    let authority = listed(request, HOST).next().and_then(|host| host.parse::<Authority>().ok());
    let is_local_name = authority.is_some_and(|authority| {
        let address = authority.host().trim_matches(['[', ']']).parse::<IpAddr>();
        address.map_or(authority.host() == "localhost", |ip| ip.is_loopback() || ip.is_unspecified())
    });
    matches!(caller, Caller::Loopback(_)) && is_local_name && !request.headers().contains_key(FORWARDED_FOR)
}

/// The items of a header that is a list. Bytes that are not text spoil only their own item.
pub(super) fn listed(request: &Request, name: impl AsHeaderName) -> impl DoubleEndedIterator<Item = &str> {
    let items = request
        .headers()
        .get_all(name)
        .into_iter()
        .flat_map(|value| value.as_bytes().split(|&byte| byte == b','));
    items.map(|item| str::from_utf8(item).unwrap_or_default().trim())
}
