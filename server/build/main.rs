//! Prepares the page's files in `web/` for `src/http/page_files.rs`, which embeds them.

mod join;

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::{env, fs, mem};

use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;

const SCRIPT: &str = "text/javascript; charset=utf-8";
const HTML_PAGES: [&str; 2] = ["home.html", "room.html"];
/// The endings of the other files that are served, with their content types.
const ASSET_KINDS: [(&str, &str); 4] = [
    (".css", "text/css; charset=utf-8"),
    (".js", SCRIPT),
    (".svg", "image/svg+xml"),
    (".wasm", "application/wasm"),
];
/// These are served as the end of `style.css`, in this order, because each file costs its own headers.
const JOINED_STYLES: [&str; 4] =
    ["styles/sheets.css", "styles/room.css", "styles/effects.css", "styles/touch.css"];
const VERSION_BYTES: usize = 6;

/// The served files, by their paths in a link.
type Files = BTreeMap<String, File>;

struct File {
    kind: &'static str,
    bytes: Vec<u8>,
    /// The file as it is kept, if that is gzipped.
    gzipped: Option<Vec<u8>>,
}

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=web");
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    let mut files = Files::new();
    collect(Path::new("web"), "", &mut files)?;
    join_and_minify(&mut files)?;
    let version = version_of(&files);

    let mut rows = String::new();
    for (index, (path, File { kind, mut bytes, gzipped })) in files.into_iter().enumerate() {
        if HTML_PAGES.contains(&path.as_str()) {
            bytes = with_versioned_links(bytes, &version)?;
        }
        let plain = embed(&out, &format!("{index}.plain"), &bytes)?;
        let gzipped = embed(&out, &format!("{index}.gz"), &gzipped.map_or_else(|| gzip(&bytes), Ok)?)?;
        rows +=
            &format!("PageFile {{ path: {path:?}, kind: {kind:?}, plain: {plain}, gzipped: {gzipped} }},\n");
    }
    let table = format!("const VERSION: &str = {version:?};\nstatic FILES: &[PageFile] = &[\n{rows}];\n");
    fs::write(out.join("page_files.rs"), table)
}

/// Paths are joined here from names, so that they have slashes on Windows too.
fn collect(folder: &Path, prefix: &str, files: &mut Files) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        // Editors and file managers leave hidden files with the endings of the real ones.
        if name.starts_with('.') {
            continue;
        }
        let path = format!("{prefix}{name}");
        if entry.path().is_dir() {
            collect(&entry.path(), &format!("{path}/"), files)?;
        } else if let Some(kind) = kind_of(&path) {
            files.insert(path, File { kind, bytes: fs::read(entry.path())?, gzipped: None });
        } else if let Some((path, kind)) =
            path.strip_suffix(".gz").and_then(|path| Some((path, kind_of(path)?)))
        {
            let (gzipped, mut bytes) = (fs::read(entry.path())?, Vec::new());
            GzDecoder::new(&gzipped[..]).read_to_end(&mut bytes)?;
            files.insert(path.to_owned(), File { kind, bytes, gzipped: Some(gzipped) });
        }
    }
    Ok(())
}

fn join_and_minify(files: &mut Files) -> io::Result<()> {
    let mut scripts = join::Scripts::new();
    for (path, file) in files.iter().filter(|(_, file)| file.kind == SCRIPT) {
        scripts.insert(path.clone(), str::from_utf8(&file.bytes).map_err(io::Error::other)?.to_owned());
    }
    files.retain(|_, file| file.kind != SCRIPT);
    for (path, text) in join::joined(&scripts) {
        files.insert(path, File { kind: SCRIPT, bytes: text.into_bytes(), gzipped: None });
    }
    for path in JOINED_STYLES {
        let part = files.remove(path).ok_or_else(|| io::Error::other(format!("web/{path} is missing")))?;
        files.entry("style.css".to_owned()).and_modify(|whole| whole.bytes.extend(part.bytes));
    }
    for (path, file) in files {
        file.bytes = minified(path, mem::take(&mut file.bytes))?;
    }
    Ok(())
}

/// Scripts and styles lose their comments and their spaces, which are two fifths of their download.
fn minified(name: &str, bytes: Vec<u8>) -> io::Result<Vec<u8>> {
    let text = || str::from_utf8(&bytes).map_err(io::Error::other);
    Ok(match name.rsplit('.').next() {
        Some("js") => minifier::js::minify(text()?).map_err(io::Error::other)?.to_string().into_bytes(),
        Some("css") => minifier::css::minify(text()?).map_err(io::Error::other)?.to_string().into_bytes(),
        _ => bytes,
    })
}

fn kind_of(path: &str) -> Option<&'static str> {
    if HTML_PAGES.contains(&path) {
        return Some("text/html; charset=utf-8");
    }
    ASSET_KINDS.into_iter().find(|(ending, _)| path.ends_with(ending)).map(|(_, kind)| kind)
}

/// The release counts too, because a browser keeps a file's headers for as long as the file.
fn version_of(files: &Files) -> String {
    let mut hash = DefaultHasher::new();
    env!("CARGO_PKG_VERSION").hash(&mut hash);
    files.iter().for_each(|(path, file)| (path, &file.bytes).hash(&mut hash));
    hash.finish().to_be_bytes()[..VERSION_BYTES].iter().map(|byte| format!("{byte:02x}")).collect()
}

fn with_versioned_links(html: Vec<u8>, version: &str) -> io::Result<Vec<u8>> {
    let mut html = String::from_utf8(html).map_err(io::Error::other)?;
    for start in ["\"page/", "\"./page/", "\"../page/"] {
        html = html.replace(start, &format!("{start}{version}/"));
    }
    Ok(html.into_bytes())
}

fn gzip(bytes: &[u8]) -> io::Result<Vec<u8>> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
    encoder.write_all(bytes)?;
    encoder.finish()
}

/// Writes the bytes to a file, and returns the expression that includes it.
fn embed(out: &Path, name: &str, bytes: &[u8]) -> io::Result<String> {
    fs::write(out.join(name), bytes)?;
    Ok(format!(r#"include_bytes!(concat!(env!("OUT_DIR"), "/{name}"))"#))
}
