//! Names a failure to write for what it is.

use std::io::{self, ErrorKind};

/// Whether freeing some space would help.
pub(crate) fn is_disk_full(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::StorageFull | ErrorKind::QuotaExceeded)
}

/// Gives the cause as part of a sentence. It leaves out the path, which may be that of a draft.
pub(crate) fn trouble(error: &io::Error) -> String {
    if is_disk_full(error) { "the disk is full".to_owned() } else { error.kind().to_string() }
}
