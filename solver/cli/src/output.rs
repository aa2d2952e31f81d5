//! Where answers, boards, pictures and tables go: standard output, or a file that is never half written.

use std::fs::{self, File, OpenOptions};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use same_file::Handle;

use crate::console;
use crate::os;
use crate::replacement::Temporary;

/// As many as Linux follows.
const MAX_LINKS: usize = 40;

/// Writes are not buffered. Dropping an output without finishing it leaves a file as it was.
pub struct Output {
    name: String,
    file: File,
    temporary: Option<Temporary>,
    replaces_a_file: bool,
    is_terminal: bool,
    check: Box<dyn Fn() -> io::Result<()> + Send>,
}

impl Output {
    /// `None` and `-` are standard output.
    pub fn create(path: Option<&Path>) -> Result<Self> {
        let path = path.filter(|path| path.as_os_str() != "-");
        let name = path.map_or("standard output".to_owned(), |path| path.display().to_string());
        let opened = path.map_or_else(|| Ok((os::own(io::stdout())?, None, false)), open);
        let (file, temporary, replaces_a_file) = opened.map_err(|error| named(&name, error))?;
        os::widen_pipe(&file);
        Ok(Self {
            is_terminal: file.is_terminal(),
            name,
            file,
            temporary,
            replaces_a_file,
            check: Box::new(|| Ok(())),
        })
    }

    /// Makes every write wait for `check` to pass.
    pub fn with_check(self, check: impl Fn() -> io::Result<()> + Send + 'static) -> Self {
        Self { check: Box::new(check), ..self }
    }

    pub fn refuse_terminal(&self) -> Result<()> {
        ensure!(
            !self.is_terminal,
            "binary output would garble the terminal; use -o FILE or a pipe"
        );
        Ok(())
    }

    pub fn finish(self) -> Result<()> {
        // A crash must not cost the old file without giving the new.
        let is_precious = self.replaces_a_file;
        self.close(is_precious)
    }

    /// Also waits until the bytes are on the disk.
    pub fn finish_durably(self) -> Result<()> {
        self.close(true)
    }

    fn close(self, sync: bool) -> Result<()> {
        let Some(temporary) = self.temporary else { return Ok(()) };
        let synced = if sync { self.file.sync_all() } else { Ok(()) };
        Ok(synced
            .and_then(|()| temporary.rename(&self.file))
            .map_err(|error| named(&self.name, error))?)
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        (self.check)()?;
        loop {
            let mut write = || self.file.write(bytes);
            match if self.is_terminal { console::beside_progress(write) } else { write() } {
                // Another program may have left a shared pipe or terminal in non-blocking mode.
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => {
                    std::thread::sleep(std::time::Duration::from_millis(1))
                }
                outcome => return outcome.map_err(|error| named(&self.name, error)),
            }
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Fails if writing to `output` would destroy `input`, under whatever name. `-` is standard input.
pub fn refuse_overwriting(input: &Path, what: &str, output: Option<&Path>) -> Result<()> {
    let Some(output) = output.filter(|path| path.as_os_str() != "-" && path.is_file()) else {
        return Ok(());
    };
    // Opening anything but a plain file might wait for a writer, or rob it of its reader.
    let input = match input.as_os_str() == "-" {
        true => Handle::stdin().ok(),
        false => input.is_file().then(|| Handle::from_path(input).ok()).flatten(),
    };
    ensure!(
        input.is_none() || input != Handle::from_path(output).ok(),
        "{}: writing here would destroy {what}; choose another file",
        output.display()
    );
    Ok(())
}

fn named(name: &str, error: io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("{name}: cannot write: {error}"))
}

/// The file to write to, what will rename it, and whether that will replace a file.
fn open(path: &Path) -> io::Result<(File, Option<Temporary>, bool)> {
    let old = match fs::metadata(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        other => Some(other?),
    };
    let target = follow_links(path)?.filter(|_| old.as_ref().is_none_or(fs::Metadata::is_file));
    let Some(target) = target else {
        return Ok((OpenOptions::new().append(true).open(path)?, None, false));
    };
    if old.is_some() {
        // A rename would replace even a file that may not be written.
        OpenOptions::new().write(true).open(path)?;
    }
    let folder =
        target.parent().filter(|folder| !folder.as_os_str().is_empty() && !folder.exists());
    let folder =
        folder.or(target.to_string_lossy().ends_with(std::path::is_separator).then_some(&target));
    if let Some(folder) = folder {
        return Err(io::Error::other(format!("there is no folder {}", folder.display())));
    }
    let (file, temporary) = Temporary::create(target)?;
    if let Some(old) = &old {
        // Some file systems have no permissions to keep.
        let _ = file.set_permissions(old.permissions());
    }
    Ok((file, Some(temporary), old.is_some()))
}

/// Where a chain of symbolic links ends, whether or not a file is there. `None` if it leads to an
/// open descriptor, as `/dev/stdout` does, which must be written through whatever is behind it.
fn follow_links(path: &Path) -> io::Result<Option<PathBuf>> {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        if path.starts_with("/proc") || path.starts_with("/dev/fd") {
            return Ok(None);
        }
        if !path.is_symlink() {
            break;
        }
        path = path.parent().unwrap_or(Path::new("")).join(fs::read_link(&path)?);
    }
    Ok(Some(path))
}
