//! The connected members, by link. Only `Members` adds, removes or changes one.

use linefeud_protocol::PlayerId;

use super::viewer::Viewer;
use crate::room::link_id::LinkId;
use crate::room::link_map::LinkMap;

#[derive(Default)]
pub(crate) struct Viewers(pub(super) LinkMap<Viewer>);

impl Viewers {
    pub(crate) fn of(&self, link: LinkId) -> Option<&Viewer> {
        self.0.get(link)
    }

    pub(super) fn of_mut(&mut self, link: LinkId) -> Option<&mut Viewer> {
        self.0.get_mut(link)
    }

    pub(crate) fn seat_of(&self, link: LinkId) -> Option<PlayerId> {
        self.of(link)?.seat()
    }

    pub(crate) fn player_of(&self, link: LinkId) -> Option<PlayerId> {
        self.of(link)?.player()
    }

    pub(crate) fn link_of(&self, id: PlayerId) -> Option<LinkId> {
        self.iter().find(|(_, viewer)| viewer.id == id).map(|(link, _)| link)
    }

    /// The oldest link comes first.
    pub(crate) fn iter(&self) -> impl DoubleEndedIterator<Item = (LinkId, &Viewer)> + Clone {
        self.0.iter()
    }

    pub(crate) fn links(&self, is_wanted: impl Fn(LinkId, &Viewer) -> bool) -> Vec<LinkId> {
        self.iter().filter(|&(link, viewer)| is_wanted(link, viewer)).map(|(link, _)| link).collect()
    }

    /// The link that comes `count` places after `first`.
    pub(crate) fn link_after(&self, first: LinkId, count: usize) -> Option<LinkId> {
        self.0.link_after(first, count)
    }

    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Whether someone has come to play, and has yet to say who they are.
    pub(crate) fn has_player_arriving(&self) -> bool {
        self.iter().any(|(_, viewer)| viewer.asks_for_seat() && !viewer.is_identified())
    }
}
