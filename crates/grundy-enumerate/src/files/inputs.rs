//! Keeping a run's output off its own input, whatever paths lead to them.

use std::io;
use std::path::Path;

use grundy_core::{Context, Result, reject};
use same_file::Handle;

/// `-` stands for standard input.
const STANDARD_INPUT: &str = "-";

/// Only a regular file has contents to lose. Opening anything else, such as a pipe, could block.
fn regular(handle: io::Result<Handle>) -> Option<Handle> {
    handle
        .ok()
        .filter(|handle| handle.as_file().metadata().is_ok_and(|file| file.is_file()))
}

fn regular_at(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok())?
}

fn input_at(path: &Path) -> Option<Handle> {
    if path == STANDARD_INPUT {
        regular(Handle::stdin())
    } else {
        regular_at(path)
    }
}

/// Notes that the run reads `path`.
///
/// Fails if its standard output goes there, as it would then read its own output.
pub fn note_input(path: &Path, context: &Context) -> Result<()> {
    context.note_input(path);
    if regular(Handle::stdout()).is_some_and(|output| input_at(path) == Some(output)) {
        reject!(
            "the output is sent to {}, which this command reads; send it to another file",
            path.display()
        );
    }
    Ok(())
}

/// Fails if `output` is a file that the run has read.
pub(super) fn spare_inputs(output: &Path, context: &Context) -> Result<()> {
    let Some(replaced) = regular_at(output) else {
        return Ok(());
    };
    let Some(input) = context
        .inputs()
        .into_iter()
        .find(|input| input_at(input).as_ref() == Some(&replaced))
    else {
        return Ok(());
    };
    let input = if input == Path::new(STANDARD_INPUT) {
        "its standard input".into()
    } else {
        input.to_string_lossy()
    };
    reject!(
        "writing {} would destroy this command's input, {input}, which is the same file; \
         choose another name",
        output.display()
    )
}
