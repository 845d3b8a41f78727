//! The servers that were last joined: one address a line, the newest first, and no passwords.

use std::fs::File;
use std::io::Read;

use linefeud_protocol::private::IfExists;

use super::Home;
use crate::address::Address;

const FILE: &str = "recent-servers";
const MAX_SERVERS: usize = 5;
const MAX_BYTES: u64 = 4096;

impl Home {
    /// Reads the list, and leaves out the lines that are no addresses.
    pub(crate) fn recent_servers(&self) -> Vec<Address> {
        let path = self.data.join(FILE);
        let text = self.backlog.text_of(&path).unwrap_or_else(|| {
            let mut bytes = Vec::new();
            File::open(&path).and_then(|file| file.take(MAX_BYTES).read_to_end(&mut bytes)).ok();
            String::from_utf8_lossy(&bytes).into_owned()
        });
        let mut servers = Vec::new();
        for address in text.lines().flat_map(str::parse::<Address>) {
            let server = address.with_room(None);
            if servers.len() < MAX_SERVERS && !servers.contains(&server) {
                servers.push(server);
            }
        }
        servers
    }

    pub fn remember_server(&self, address: &Address) {
        let mut servers = self.recent_servers();
        servers.retain(|server| *server != address.with_room(None));
        let newest = [address].into_iter().chain(&servers).take(MAX_SERVERS);
        let text: String = newest.map(|server| format!("{server}\n")).collect();
        self.backlog.add(self.data.join(FILE), text, IfExists::Replace);
        // The session that has just opened reports a failure, and tries again.
        self.backlog.write().ok();
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn the_newest_few_are_kept_once_each_and_damage_is_skipped() {
        let folder = tempfile::tempdir().unwrap();
        let home = Home::at(folder.path().to_owned());
        fs::write(folder.path().join(FILE), b"\xff\x1b[2J\nold\noldest\n").unwrap();
        for text in ["a", "https://b/games/r/den", "c:7000", "::1", "A/r/den"] {
            home.remember_server(&text.parse().unwrap());
        }
        let servers: Vec<_> = home.recent_servers().iter().map(Address::to_string).collect();
        assert_eq!(servers, ["a:4410", "[::1]:4410", "c:7000", "wss://b:443/games", "old:4410"]);
    }
}
