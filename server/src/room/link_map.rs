//! A value for each of a room's links.

use std::ops::{Bound, RangeBounds};

use super::link_id::LinkId;

/// The values lie side by side, oldest link first. On a busy server a room has left the cache between two keys, and
/// each pointer of a tree would cost a trip to memory.
pub(crate) struct LinkMap<T>(Vec<(LinkId, T)>);

impl<T> Default for LinkMap<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> LinkMap<T> {
    pub(crate) fn get(&self, link: LinkId) -> Option<&T> {
        Some(&self.0[self.find(link).ok()?].1)
    }

    pub(crate) fn get_mut(&mut self, link: LinkId) -> Option<&mut T> {
        let index = self.find(link).ok()?;
        Some(&mut self.0[index].1)
    }

    pub(crate) fn insert(&mut self, link: LinkId, value: T) {
        if self.0.is_empty() {
            // Most rooms have two links, and a vector would start with space for four.
            self.0.reserve_exact(2);
        }
        match self.find(link) {
            Ok(index) => self.0[index].1 = value,
            Err(index) => self.0.insert(index, (link, value)),
        }
    }

    pub(crate) fn remove(&mut self, link: LinkId) -> Option<T> {
        Some(self.0.remove(self.find(link).ok()?).1)
    }

    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    pub(crate) fn iter(&self) -> impl DoubleEndedIterator<Item = (LinkId, &T)> + Clone {
        self.0.iter().map(|(link, value)| (*link, value))
    }

    /// The link that comes `count` places after `first`, which need not be in the map.
    pub(super) fn link_after(&self, first: LinkId, count: usize) -> Option<LinkId> {
        self.0.get(self.count_before(first) + count).map(|&(link, _)| link)
    }

    pub(super) fn range_mut(
        &mut self,
        links: impl RangeBounds<LinkId>,
    ) -> impl Iterator<Item = (LinkId, &mut T)> {
        let start = match links.start_bound() {
            Bound::Included(&link) => self.count_before(link),
            Bound::Excluded(&link) => self.count_before(link.next()),
            Bound::Unbounded => 0,
        };
        self.0[start..]
            .iter_mut()
            .map_while(move |(link, value)| links.contains(link).then_some((*link, value)))
    }

    fn find(&self, link: LinkId) -> Result<usize, usize> {
        self.0.binary_search_by_key(&link, |&(each, _)| each)
    }

    fn count_before(&self, link: LinkId) -> usize {
        self.find(link).unwrap_or_else(|place| place)
    }
}

#[cfg(test)]
mod tests {
    use crate::room::{LinkId, LinkMap};

    #[test]
    fn ranges_and_turns_pass_over_links_that_have_gone() {
        let links: Vec<_> = std::iter::successors(Some(LinkId::BEFORE_ALL.next()), |link| Some(link.next()))
            .take(5)
            .collect();
        let mut map = LinkMap::default();
        [4, 0, 2, 1, 3, 2].into_iter().for_each(|index| map.insert(links[index], index));
        assert_eq!((map.remove(links[1]), map.remove(links[1]), map.len()), (Some(1), None, 4));

        let values = |range: &mut dyn Iterator<Item = (LinkId, &mut usize)>| {
            range.map(|each| *each.1).collect::<Vec<_>>()
        };
        assert_eq!(values(&mut map.range_mut(..)), [0, 2, 3, 4]);
        assert_eq!(values(&mut map.range_mut(links[1]..links[4])), [2, 3]);
        assert_eq!(values(&mut map.range_mut(links[3]..=links[3])), [3]);
        assert_eq!((map.link_after(links[1], 2), map.link_after(links[1], 3)), (Some(links[4]), None));
    }
}
