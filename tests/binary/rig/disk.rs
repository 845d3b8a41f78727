//! A small file system that a test can really fill. It needs root, and is mounted where only the test and
//! its processes see it.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::Path;
use std::process::Command;

/// This variable names the folder to mount on, and is set only inside the test's own mount namespace.
const MOUNT_POINT: &str = "LINEFEUD_TEST_DISK";

pub(crate) struct Disk<'a>(&'a Path);

/// Runs the calling test again in a mount namespace of its own, and there gives `test` an empty disk of
/// 4 MiB. The test must be an ignored one, and do nothing else.
pub(crate) fn on_a_small_disk(test: impl FnOnce(&Disk<'_>)) {
    if let Some(folder) = std::env::var_os(MOUNT_POINT) {
        let mount =
            Command::new("mount").args(["-t", "tmpfs", "-o", "size=4m", "tmpfs"]).arg(&folder).status();
        assert!(mount.unwrap().success());
        return test(&Disk(folder.as_ref()));
    }
    let (folder, mut unshare) = (super::home(), Command::new("unshare"));
    unshare.args(["--mount", "--propagation", "private"]).arg(std::env::current_exe().unwrap());
    unshare.args(["--ignored", "--exact", std::thread::current().name().unwrap()]);
    let output = unshare.env(MOUNT_POINT, folder.path()).output().unwrap();
    let printed = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert!(output.status.success() && printed.contains(" 1 passed"), "{printed}");
}

impl Disk<'_> {
    pub(crate) fn path(&self) -> &Path {
        self.0
    }

    /// Takes all the space that is left.
    pub(crate) fn fill(&self) {
        let mut ballast = File::options().create(true).append(true).open(self.0.join("ballast")).unwrap();
        assert_eq!(io::copy(&mut io::repeat(1), &mut ballast).unwrap_err().kind(), ErrorKind::StorageFull);
    }

    pub(crate) fn free(&self) {
        fs::remove_file(self.0.join("ballast")).unwrap();
    }
}
