//! Ctrl-C, and the other requests to end.

use std::ffi::c_int;
use std::time::Duration;

use grundy_core::GRACE;
use grundy_enumerate::files::abandon_files;
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use super::answer::Status;
use crate::Stop;

const INTERRUPTED: i32 = Status::Interrupted as i32;
const TICK: Duration = Duration::from_millis(50);

#[cfg(unix)]
const SIGNALS: [c_int; 3] = [SIGINT, SIGTERM, signal_hook::consts::SIGHUP];
#[cfg(not(unix))]
const SIGNALS: [c_int; 2] = [SIGINT, SIGTERM];

/// Whether whoever started the program has asked it to ignore `signal`, as `nohup` does.
#[cfg(unix)]
#[allow(unsafe_code, reason = "no safe library tells how a signal is handled")]
fn is_ignored(signal: c_int) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut current: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut current) == 0
            && current.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(not(unix))]
fn is_ignored(_signal: c_int) -> bool {
    false
}

/// How a command ends when it is asked to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    /// Within a second, even if the run has not noticed by then.
    AtOnce,
    /// When it has saved its work, unless Ctrl-C comes again.
    AfterSaving,
}

/// Makes a signal request `stop`.
pub fn watch(stop: &Stop, ending: Ending) {
    // If no handler can be set, a signal still ends the program, and files are still whole.
    for signal in SIGNALS.into_iter().filter(|&signal| !is_ignored(signal)) {
        // Only a person means it the second time: a closing terminal sends its signal twice.
        if ending == Ending::AfterSaving && signal == SIGINT {
            let _ = flag::register_conditional_shutdown(signal, INTERRUPTED, stop.flag.clone());
        }
        let _ = flag::register(signal, stop.flag.clone());
    }
    if ending == Ending::AtOnce {
        let stop = stop.clone();
        std::thread::spawn(move || exit_soon_after(&stop));
    }
}

fn exit_soon_after(stop: &Stop) {
    while !stop.is_requested() {
        std::thread::sleep(TICK);
    }
    std::thread::sleep(GRACE);
    abandon_files(|| std::process::exit(INTERRUPTED))
}
