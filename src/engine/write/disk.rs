//! Single operations on the disk, and all that differs between systems.

use std::fs;
use std::hash::BuildHasher;
use std::io::{self, Write};
use std::path::Path;

/// Keeps other runs on the same root from writing, or from reading while this one writes.
/// The system releases it if the process dies.
pub struct Lock(#[expect(dead_code, reason = "held until it is dropped")] Option<fs::File>);

impl Lock {
    pub fn shared(root: &Path) -> Self {
        Self::take(root, fs::File::lock_shared)
    }

    pub(super) fn exclusive(root: &Path) -> Self {
        Self::take(root, fs::File::lock)
    }

    /// Some network file systems have no locks. There, creating the journal still keeps writers apart.
    fn take(root: &Path, lock: fn(&fs::File) -> io::Result<()>) -> Self {
        // Windows cannot lock a folder, so a file among the user's temporary ones stands for it.
        let file = if cfg!(windows) {
            let name = format!("tfmigrate-{:x}.lock", rustc_hash::FxBuildHasher.hash_one(root));
            fs::File::options().write(true).create(true).truncate(false).open(std::env::temp_dir().join(name))
        } else {
            fs::File::open(root)
        };
        Self(file.ok().filter(|file| lock(file).is_ok()))
    }
}

pub fn is_read_only(path: &Path) -> bool {
    // On Windows that mark means only that a folder has an icon of its own.
    path.symlink_metadata().is_ok_and(|found| found.permissions().readonly() && !(cfg!(windows) && found.is_dir()))
}

/// Creates a file that only its owner may read.
pub fn create_private(path: &Path) -> io::Result<fs::File> {
    let (Some(dir), Some(name)) = (path.parent(), path.file_name()) else {
        return Err(io::ErrorKind::InvalidInput.into());
    };
    let (file, _) = tempfile::Builder::new().prefix(name).rand_bytes(0).tempfile_in(dir)?.keep()?;
    Ok(file)
}

/// Writes a new file, with the owner and permissions of `model` if that exists.
pub fn create_like(model: &Path, path: &Path, text: &str) -> io::Result<()> {
    let Ok(metadata) = model.metadata() else { return fs::File::create_new(path)?.write_all(text.as_bytes()) };
    let mut file = create_private(path)?;
    file.write_all(text.as_bytes())?;
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only root may give a file away; anyone else's copy is theirs, as an editor's would be.
        let _ = fchown(&file, Some(metadata.uid()), Some(metadata.gid()));
    }
    file.set_permissions(metadata.permissions())
}

/// Makes a symbolic link, of the same kind as `model` where the system has two.
#[cfg(unix)]
pub fn link_like(_model: &Path, path: &Path, target: &str) -> io::Result<()> {
    std::os::unix::fs::symlink(target, path)
}

#[cfg(windows)]
pub fn link_like(model: &Path, path: &Path, target: &str) -> io::Result<()> {
    use std::os::windows::fs::{symlink_dir, symlink_file};
    // Windows does not follow a relative link that is written with `/`.
    let target = target.replace('/', "\\");
    if model.is_dir() { symlink_dir(target, path) } else { symlink_file(target, path) }
}

/// Whether the file at `path` has this text, or the link there this target. `None` asks whether nothing is there.
pub fn holds(path: &Path, content: Option<&str>, is_link: bool) -> bool {
    match (path.symlink_metadata(), content) {
        (Ok(_), Some(target)) if is_link => fs::read_link(path).is_ok_and(|found| found == Path::new(target)),
        (Ok(metadata), Some(text)) => {
            metadata.is_file()
                && metadata.len() == text.len() as u64
                && fs::read(path).is_ok_and(|bytes| bytes == text.as_bytes())
        }
        (found, content) => found.is_err() && content.is_none(),
    }
}
