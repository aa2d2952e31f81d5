//! A file that takes its final name only when it is complete, and otherwise leaves nothing behind.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, Once};

use tempfile::{Builder, TempPath};

use crate::os;

/// The temporary files that have names, for Ctrl-C to remove.
static NAMED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

pub struct Temporary {
    /// `None` where the system lets a file be written without a name.
    name: Option<TempPath>,
    target: PathBuf,
}

fn folder_of(target: &Path) -> &Path {
    target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Lets `make` create a file under an unused name beside the target.
fn beside<T>(target: &Path, make: impl FnMut(&Path) -> io::Result<T>) -> io::Result<(T, TempPath)> {
    Ok(Builder::new()
        .prefix(".pionki-")
        .suffix(".tmp")
        .make_in(folder_of(target), make)?
        .into_parts())
}

impl Temporary {
    pub fn create(target: PathBuf) -> io::Result<(File, Self)> {
        match os::nameless_file(folder_of(&target)) {
            Some(file) => Ok((file, Self { name: None, target })),
            None => Self::create_named(target),
        }
    }

    fn create_named(target: PathBuf) -> io::Result<(File, Self)> {
        static HANDLER: Once = Once::new();
        // If Ctrl-C is already ignored or handled, that stays as it is.
        HANDLER.call_once(|| drop(ctrlc::try_set_handler(remove_all_and_exit)));
        let named = NAMED.lock();
        let (file, name) = beside(&target, |path| File::create_new(path))?;
        named.into_iter().for_each(|mut named| named.push(name.to_path_buf()));
        Ok((file, Self { name: Some(name), target }))
    }

    /// Puts the file in the target's place, in one step.
    pub fn rename(self, file: &File) -> io::Result<()> {
        let name = match self.name {
            Some(name) => name,
            None => match os::give_name(file, &self.target) {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
                    beside(&self.target, |path| os::give_name(file, path))?.1
                }
                outcome => return outcome,
            },
        };
        Ok(name.persist(&self.target)?)
    }
}

fn remove_all_and_exit() {
    const INTERRUPTED: i32 = 130;
    let named = NAMED.lock();
    // Those that have been renamed or removed are simply not found.
    named.iter().flat_map(|named| named.iter()).for_each(|path| drop(std::fs::remove_file(path)));
    std::process::exit(INTERRUPTED);
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    #[test]
    fn a_named_temporary_replaces_its_target_or_vanishes() {
        let folder = tempfile::tempdir().unwrap();
        let target = folder.path().join("answers");
        std::fs::write(&target, "old").unwrap();
        for (is_finished, expected) in [(false, "old"), (true, "new")] {
            let (mut file, temporary) = Temporary::create_named(target.clone()).unwrap();
            file.write_all(b"new").unwrap();
            assert_eq!(folder.path().read_dir().unwrap().count(), 2);
            if is_finished {
                temporary.rename(&file).unwrap()
            } else {
                drop(temporary)
            }
            assert_eq!(std::fs::read_to_string(&target).unwrap(), expected);
            assert_eq!(folder.path().read_dir().unwrap().count(), 1);
        }
    }
}
