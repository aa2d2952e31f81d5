//! Runs long work on other threads, while the calling one lets go of the GIL and listens for Ctrl-C.
//!
//! rayon's global pool is never used, since a forked process would wait for its threads for ever.
//! Each call has a pool to itself, so that one thread's search does not hold up another's.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use pionki::Progress;
use pyo3::exceptions::{PyOSError, PyRuntimeError};
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

/// Work of at most so many seconds is done by the calling thread. The library shares none so short.
pub const BRIEF: f64 = 3e-4;
/// The time between two looks at the signals.
const TICK: Duration = Duration::from_millis(20);

/// The last pool, with the process that started it.
type Spare = Option<(u32, ThreadPool)>;

/// It is locked only under the GIL, and so never during a fork.
fn spare(_: Python) -> MutexGuard<'static, Spare> {
    static SPARE: Mutex<Spare> = Mutex::new(None);
    SPARE.lock().unwrap_or_else(PoisonError::into_inner)
}

fn take_pool(py: Python) -> PyResult<ThreadPool> {
    match spare(py).take() {
        Some((process, pool)) if process == std::process::id() => return Ok(pool),
        // Dropping it would take locks that threads of the parent process may have held.
        inherited => std::mem::forget(inherited),
    }
    let pool = ThreadPoolBuilder::new().thread_name(|_| "pionki".into()).build();
    pool.map_err(|error| PyOSError::new_err(format!("threads cannot be started: {error}")))
}

/// If a signal's handler raises an exception, the job's progress is cancelled, and the exception
/// is passed on once the job has ended.
pub fn run<R: Send>(py: Python, job: impl FnOnce(&Progress) -> R + Send) -> PyResult<R> {
    run_with(py, &Progress::default(), job)
}

/// The same for a job that has its progress already.
pub fn run_with<R: Send>(
    py: Python,
    progress: &Progress,
    job: impl FnOnce(&Progress) -> R + Send,
) -> PyResult<R> {
    let pool = take_pool(py)?;
    let result = py.detach(|| {
        let (sender, receiver) = mpsc::channel();
        pool.in_place_scope(|scope| {
            scope.spawn(move |_| drop(sender.send(job(progress))));
            loop {
                match receiver.recv_timeout(TICK) {
                    Err(RecvTimeoutError::Timeout) => {
                        if let Some(Err(error)) = Python::try_attach(|py| py.check_signals()) {
                            progress.cancel();
                            return Err(error);
                        }
                    }
                    // The job has panicked, and the scope passes that on in place of this error.
                    result => {
                        return result.map_err(|error| PyRuntimeError::new_err(error.to_string()));
                    }
                }
            }
        })
    });
    *spare(py) = Some((std::process::id(), pool));
    result
}
