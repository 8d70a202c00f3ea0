//! Writing files so that nothing is lost: not the earlier contents, and not the run's own input.

mod atomic;
mod destination;
mod inputs;
mod lock;

pub use atomic::{AtomicFile, abandon_files, sync_folder, write_whole};
pub use inputs::note_input;
pub use lock::{Lock, lock};
