//! Keeps a signal from ending the process in the middle of something.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use signal_hook::consts::TERM_SIGNALS;

/// A terminal that closes, and a limit on the size of files.
#[cfg(unix)]
const OTHER_SIGNALS: &[std::ffi::c_int] = &[signal_hook::consts::SIGHUP, signal_hook::consts::SIGXFSZ];
#[cfg(not(unix))]
const OTHER_SIGNALS: &[std::ffi::c_int] = &[];

/// Runs `work`, and ignores Ctrl-C and the like until it is done.
pub fn uninterrupted<T>(work: impl FnOnce() -> T) -> io::Result<T> {
    static ARE_OBEYED: OnceLock<Arc<AtomicBool>> = OnceLock::new();
    let is_first = ARE_OBEYED.get().is_none();
    let are_obeyed = ARE_OBEYED.get_or_init(Arc::default);
    are_obeyed.store(false, Ordering::SeqCst);
    if is_first {
        for &signal in TERM_SIGNALS.iter().chain(OTHER_SIGNALS) {
            signal_hook::flag::register_conditional_default(signal, are_obeyed.clone())?;
        }
    }
    let outcome = work();
    are_obeyed.store(true, Ordering::SeqCst);
    Ok(outcome)
}
