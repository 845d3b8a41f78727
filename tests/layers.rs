//! Imports point one way, in the server, in the client and among the parts of a room.

use std::fs;
use std::path::{Path, PathBuf};

/// The parts of a room, each of which may import only those before it. The rest of `room/` is `Room` itself.
const ROOM_PARTS: &str = "link_id link_map uptime memory settings thought event polls views outbox chat members audience \
    remembered rounds results seated_bots publisher visibility";

fn source(package: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(package).join("src")
}

/// The text of a module's file, or of each file in its folder, with the file's path.
fn files(module: &Path) -> Vec<(PathBuf, String)> {
    let paths = match fs::read_dir(module) {
        Ok(entries) => entries.map(|entry| entry.unwrap().path()).collect(),
        Err(_) => vec![module.with_extension("rs")],
    };
    let read = |path: PathBuf| {
        if path.is_dir() {
            files(&path)
        } else {
            vec![(path.clone(), fs::read_to_string(&path).unwrap().replace("\r\n", "\n"))]
        }
    };
    paths.into_iter().flat_map(read).collect()
}

/// The name after each `prefix`. A list in braces gives an empty one, which no layer allows.
fn imports<'a>(text: &'a str, prefix: &'a str) -> impl Iterator<Item = &'a str> {
    text.split(prefix)
        .skip(1)
        .map(|rest| rest.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap())
}

#[test]
fn a_module_imports_only_from_the_groups_above_its_own() {
    for source in ["server", "client", "client/logic", "client/web"].map(source) {
        let (root, mut lower) = (fs::read_to_string(source.join("lib.rs")).unwrap(), Vec::new());
        for group in root.split("\n\n") {
            let modules: Vec<_> = imports(group, "mod ").collect();
            for module in &modules {
                for (path, text) in files(&source.join(module)) {
                    let product = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
                    for import in product
                        .lines()
                        .filter(|line| !line.trim_start().starts_with("//"))
                        .flat_map(|line| imports(line, "crate::"))
                    {
                        assert!(import == *module || lower.contains(&import), "{path:?} imports {import}");
                    }
                }
            }
            lower.extend(modules);
        }
        assert_eq!(lower.len() + 1, fs::read_dir(&source).unwrap().count(), "a module was not looked at");
    }
}

#[test]
fn a_part_of_a_room_imports_only_the_parts_before_it() {
    let (room, parts) = (source("server").join("room"), ROOM_PARTS.split_whitespace().collect::<Vec<_>>());
    for (position, part) in parts.iter().enumerate() {
        for (path, text) in files(&room.join(part)) {
            let is_top = path.parent() == Some(&room) || path.ends_with("mod.rs");
            for import in imports(&text, if is_top { "super::" } else { "crate::room::" }) {
                assert!(parts[..position].contains(&import), "{path:?} imports {import}");
            }
        }
    }
    let own_files = ["mod", "messages", "orders", "directing", "update", "tests"];
    assert_eq!(parts.len() + own_files.len(), fs::read_dir(room).unwrap().count(), "a part is not listed");
}

#[test]
fn a_room_and_all_that_it_imports_know_nothing_of_tokio() {
    for module in [
        "tournament",
        "bracket",
        "room",
        "round",
        "inquiry",
        "player",
        "options",
        "quota",
        "budget",
        "fingerprint",
    ] {
        for (path, text) in files(&source("server").join(module)) {
            assert!(!text.contains("tokio"), "{path:?}");
        }
    }
}
