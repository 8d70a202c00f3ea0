//! Ctrl-C, and the other requests to end.

use std::ffi::c_int;
use std::sync::atomic::Ordering;
use std::time::Duration;

use grundy_core::{Context, GRACE};
use grundy_enumerate::files::abandon_files;
use signal_hook::consts::{SIGINT, SIGTERM};

/// The shell's status for a command ended by Ctrl-C.
pub(super) const INTERRUPTED: u8 = 130;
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

/// Makes a signal stop the run. If it has work to save, it may take its time, unless Ctrl-C comes again.
pub(super) fn watch(context: &Context, saves: bool) {
    let stop = context.stop.clone();
    // Without a handler a signal still ends the program, and files are still whole.
    for signal in SIGNALS.into_iter().filter(|&signal| !is_ignored(signal)) {
        if saves && signal == SIGINT {
            // Only a person means it the second time: a closing terminal sends its signal twice.
            let _ = signal_hook::flag::register_conditional_shutdown(
                signal,
                INTERRUPTED.into(),
                stop.clone(),
            );
        }
        let _ = signal_hook::flag::register(signal, stop.clone());
    }
    if !saves {
        std::thread::spawn(move || {
            while !stop.load(Ordering::Relaxed) {
                std::thread::sleep(TICK);
            }
            std::thread::sleep(GRACE);
            abandon_files(|| std::process::exit(INTERRUPTED.into()))
        });
    }
}
