//! Secrets that are kept off the command line, where every user of the machine could read them.

use std::path::Path;

use anyhow::{Context, Result};
use linefeud_client::read_text;
use linefeud_protocol::Password;

pub(crate) const PASSWORD_VARIABLE: &str = "LINEFEUD_PASSWORD";
pub(crate) const OPERATOR_VARIABLE: &str = "LINEFEUD_OPERATOR_SECRET";

/// An empty variable counts as none.
pub(crate) fn from_environment(variable: &str) -> Result<Option<Password>> {
    let value = std::env::var_os(variable).filter(|value| !value.is_empty());
    value
        .map(|value| value.to_string_lossy().parse().with_context(|| format!("{variable} is not usable")))
        .transpose()
}

pub(crate) fn from_file(path: &Path) -> Result<Password> {
    let read =
        || anyhow::Ok(read_text(path)?.context("there is no such file; check the path")?.trim().parse()?);
    read().with_context(|| format!("cannot take a secret from {path:?}"))
}

/// Whether users other than a file's owner may read the file.
pub(crate) fn is_exposed(path: &Path) -> bool {
    #[cfg(unix)]
    let is_exposed =
        |metadata: std::fs::Metadata| std::os::unix::fs::MetadataExt::mode(&metadata) & 0o044 != 0;
    #[cfg(not(unix))]
    let is_exposed = |_| false;
    path.metadata().is_ok_and(is_exposed)
}
