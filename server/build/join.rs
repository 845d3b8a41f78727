//! Joins the modules that a room's page needs at once into three files, because each small file costs its own
//! headers and compresses badly.
//!
//! Their texts are put one after another, in the order in which a browser would run them. So they share one scope,
//! and each `import` must be on one line.

use std::collections::{BTreeMap, BTreeSet};

/// Texts, by their paths within `web/`.
pub(crate) type Scripts = BTreeMap<String, String>;

const ROOM: &str = "room.js";
/// A module goes in the file of the first of these scripts that needs it. So the home page runs nothing of a game,
/// and a replay nothing of a room.
const FILES: [(&str, &str); 3] =
    [("home.js", "joined_base.js"), ("replay/viewer.js", "joined_game.js"), (ROOM, "joined_room.js")];
/// `room.js` awaits a module that imports the joined ones. The other two load the WebAssembly and pass on its exports.
const KEPT_APART: [&str; 3] = [ROOM, "client.js", "client/room.js"];

/// The file that holds each joined module.
type Places<'a> = BTreeMap<&'a str, &'static str>;

/// Returns the scripts as they are served.
pub(crate) fn joined(scripts: &Scripts) -> Scripts {
    let modules = needed_by(ROOM, scripts);
    let mut places = Places::new();
    for (script, file) in FILES {
        for path in needed_by(script, scripts) {
            if modules.contains(&path) && !KEPT_APART.contains(&path) {
                places.entry(path).or_insert(file);
            }
        }
    }
    let joined = FILES.map(|(_, file)| (file.to_owned(), join(file, &modules, scripts, &places)));
    let others = scripts.iter().filter(|(path, _)| !places.contains_key(path.as_str()));
    others.map(|(path, text)| (path.clone(), relinked(path, text, &places))).chain(joined).collect()
}

/// Lists a script and all that it imports, each after its own imports.
fn needed_by<'a>(script: &str, scripts: &'a Scripts) -> Vec<&'a str> {
    fn visit<'a>(path: &str, scripts: &'a Scripts, seen: &mut BTreeSet<&'a str>, order: &mut Vec<&'a str>) {
        let (path, text) = scripts.get_key_value(path).unwrap_or_else(|| panic!("web/{path} is missing"));
        if seen.insert(path) {
            for import in text.lines().filter_map(|line| Import::read(path, line)) {
                visit(&import.target, scripts, seen, order);
            }
            order.push(path);
        }
    }
    let mut order = Vec::new();
    visit(script, scripts, &mut BTreeSet::new(), &mut order);
    order
}

fn join(file: &str, modules: &[&str], scripts: &Scripts, places: &Places) -> String {
    let (mut imports, mut body) = (BTreeMap::<String, BTreeSet<&str>>::new(), String::new());
    for &path in modules.iter().filter(|path| places.get(*path) == Some(&file)) {
        let (text, folder) = (&scripts[path], folder_of(path));
        assert!(folder.is_empty() || !text.contains("import.meta"), "joining changes the URL of web/{path}");
        for line in text.lines() {
            let Some(Import { clause, target }) = Import::read(path, line) else {
                body += &line.replace("import(\"", &format!("import(\"./{folder}"));
                body.push('\n');
                continue;
            };
            let is_plain = clause.is_empty() || clause.starts_with('{') && !clause.contains(" as ");
            assert!(is_plain, "web/{path} is joined, so it can import only by name: {line}");
            let source = places.get(target.as_str()).map_or(target, |&file| file.to_owned());
            if source != file {
                let names = clause.trim_end_matches("from ").split(['{', '}', ',', ' ']);
                imports.entry(source).or_default().extend(names.filter(|name| !name.is_empty()));
            }
        }
    }
    let line =
        |(source, names)| format!("import {{{}}} from \"./{source}\";\n", Vec::from_iter(names).join(","));
    imports.into_iter().map(line).chain([body]).collect()
}

/// Points the imports of a script that is not joined at the files that hold them.
fn relinked(path: &str, text: &str, places: &Places) -> String {
    let up = "../".repeat(path.matches('/').count());
    let relink = |line| {
        let Import { clause, target } = Import::read(path, line)?;
        Some(format!("import {clause}\"./{up}{}\";", places.get(target.as_str())?))
    };
    text.lines().map(|line| relink(line).unwrap_or_else(|| line.to_owned()) + "\n").collect()
}

struct Import<'a> {
    /// All between `import` and the link, such as `{ make, write } from `.
    clause: &'a str,
    /// The imported module's path within `web/`.
    target: String,
}

impl<'a> Import<'a> {
    /// Reads a line of the script at `path`, if that line is an import.
    fn read(path: &str, line: &'a str) -> Option<Self> {
        let mut parts = line.strip_prefix("import ")?.split('"');
        let clause = parts.next()?;
        let link = parts.next().unwrap_or_else(|| panic!("an import in web/{path} is not on one line"));
        let mut target = Vec::new();
        for part in folder_of(path).split('/').chain(link.split('/')) {
            match part {
                "" | "." => {}
                ".." => _ = target.pop(),
                name => target.push(name),
            }
        }
        Some(Self { clause, target: target.join("/") })
    }
}

/// The folder ends in a slash, unless it is empty.
fn folder_of(path: &str) -> &str {
    path.trim_end_matches(|letter| letter != '/')
}
