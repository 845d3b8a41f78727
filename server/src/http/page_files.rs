//! The files of the web page, which the build script makes part of the binary.

#[derive(PartialEq)]
pub(super) struct PageFile {
    /// The path within `web/`.
    path: &'static str,
    pub(super) kind: &'static str,
    pub(super) plain: &'static [u8],
    pub(super) gzipped: &'static [u8],
}

// This defines `FILES` and `VERSION`.
include!(concat!(env!("OUT_DIR"), "/page_files.rs"));

/// A short hash of all the files.
pub(super) fn version() -> &'static str {
    VERSION
}

pub(super) fn find(path: &str) -> Option<&'static PageFile> {
    FILES.iter().find(|file| file.path == path)
}
