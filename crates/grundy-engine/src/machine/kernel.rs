//! A function in machine code, and the memory that a thread runs it in.
#![allow(
    unsafe_code,
    reason = "generated code can only be called through a pointer"
)]

use std::any::Any;
use std::fmt::Display;
use std::panic::{self, AssertUnwindSafe};

use cranelift_codegen::ir::{AbiParam, types};
use cranelift_codegen::settings::{self, Configurable};
use cranelift_frontend::{FunctionBuilder, FunctionBuilderContext};
use cranelift_jit::{JITBuilder, JITModule};
use cranelift_module::{Module, default_libcall_names};
use grundy_core::{Error, Result};

use super::code::{self, Code, FUEL, FULL_TANK, MUST_STOP, VISITED, WATCH};
use crate::algebra::Extent;
use crate::setback::{Obstacle, Planned};

pub(crate) use super::code::Exit;

/// What running code says every so often.
#[derive(Clone, Copy)]
pub(crate) struct Report {
    /// The turns of loops since its last report.
    pub turns: u64,
    /// The positions that it has begun in this workspace.
    pub visited: u64,
}

/// Takes a report. An error stops the code.
type Listener<'a> = &'a mut dyn FnMut(Report) -> Result<()>;

/// What the code's reports reach, through the address in its workspace.
struct Watch<'a> {
    listener: Listener<'a>,
    error: Option<Error>,
    /// A panic cannot pass through the code, so it waits here.
    panic: Option<Box<dyn Any + Send>>,
}

/// The code calls this with its workspace, when the fuel runs out.
extern "C" fn report(words: *mut i64) {
    // SAFETY: `Kernel::run` passes the workspace, which is longer than its head, and puts the
    // address of a live `Watch` there. Nothing else touches either while the code waits for this.
    let (head, watch) = unsafe {
        let head = std::slice::from_raw_parts_mut(words, code::HEAD);
        let watch = &mut *(head[WATCH] as *mut Watch);
        (head, watch)
    };
    let report = Report {
        turns: FULL_TANK.abs_diff(head[FUEL]),
        visited: head[VISITED] as u64,
    };
    head[FUEL] = FULL_TANK;
    match panic::catch_unwind(AssertUnwindSafe(|| (watch.listener)(report))) {
        Ok(heard) => watch.error = heard.err(),
        Err(panic) => watch.panic = Some(panic),
    }
    head[MUST_STOP] = i64::from(watch.error.is_some() || watch.panic.is_some());
}

/// The memory of one thread. It starts as zeros, and keeps what the code leaves in it.
#[derive(Default)]
pub(crate) struct Workspace {
    words: Vec<i64>,
}

impl Workspace {
    /// The positions that the code has begun here.
    pub fn visited(&self) -> u64 {
        self.words[VISITED] as u64
    }

    /// All from an offset that [`Code::reserve`] gave.
    pub fn at(&mut self, offset: i64) -> &mut [i64] {
        &mut self.words[offset as usize / size_of::<i64>()..]
    }
}

/// A compiled function.
pub(crate) struct Kernel {
    entry: extern "C" fn(*mut i64) -> i64,
    /// It owns the memory of the code. It is only None while the kernel is dropped.
    module: Option<JITModule>,
    arguments: Vec<Extent>,
    workspace_words: usize,
    /// Whatever the code has the address of.
    _kept: Vec<Box<dyn Any + Send + Sync>>,
}

// SAFETY: the module is only touched again to free it, which takes the whole kernel.
unsafe impl Sync for Kernel {}

fn unavailable(cause: impl Display) -> Obstacle {
    Obstacle::NoMachineCode(cause.to_string())
}

impl Kernel {
    /// Compiles what `write` writes. `arguments` has the extent of each number that a run is given.
    pub fn new<T>(
        arguments: Vec<Extent>,
        write: impl FnOnce(&mut Code) -> T,
    ) -> Planned<(Self, T)> {
        let mut flags = settings::builder();
        let verifies = if cfg!(debug_assertions) {
            "true"
        } else {
            "false"
        };
        for (name, value) in [
            ("opt_level", "speed"),
            ("enable_verifier", verifies),
            ("unwind_info", "false"),
        ] {
            flags.set(name, value).map_err(unavailable)?;
        }
        let host = cranelift_native::builder().map_err(unavailable)?;
        let isa = host
            .finish(settings::Flags::new(flags))
            .map_err(unavailable)?;
        if isa.pointer_type() != types::I64 {
            return Err(unavailable("addresses are not of 64 bits"));
        }
        let mut module = JITModule::new(JITBuilder::with_isa(isa, default_libcall_names()));

        let mut context = module.make_context();
        let signature = &mut context.func.signature;
        signature.params.push(AbiParam::new(types::I64));
        signature.returns.push(AbiParam::new(types::I64));
        let function = module
            .declare_anonymous_function(signature)
            .map_err(unavailable)?;
        let mut scratch = FunctionBuilderContext::new();
        let builder = FunctionBuilder::new(&mut context.func, &mut scratch);
        let mut code = Code::new(builder, &arguments, report as *const () as usize);
        let written = write(&mut code);
        let (workspace_words, kept) = code.finish(module.target_config());

        module
            .define_function(function, &mut context)
            .map_err(unavailable)?;
        module.finalize_definitions().map_err(unavailable)?;
        let address = module.get_finalized_function(function);
        let kernel = Self {
            // SAFETY: the function was made with this signature, in the host's calling convention.
            entry: unsafe {
                std::mem::transmute::<*const u8, extern "C" fn(*mut i64) -> i64>(address)
            },
            module: Some(module),
            arguments,
            workspace_words,
            _kept: kept,
        };
        Ok((kernel, written))
    }

    pub fn workspace(&self) -> Workspace {
        let mut words = vec![0; self.workspace_words];
        words[FUEL] = FULL_TANK;
        Workspace { words }
    }

    /// Replaces `workspace` by one of its own, unless that is as large. This is for code that needs
    /// nothing to stay there between runs.
    #[inline]
    pub fn fit(&self, workspace: &mut Workspace) {
        if workspace.words.len() != self.workspace_words {
            *workspace = self.workspace();
        }
    }

    /// Runs it in one of its own workspaces. An error is one that `listener` gave.
    pub fn run(
        &self,
        arguments: &[i64],
        workspace: &mut Workspace,
        listener: Listener,
    ) -> Result<Exit> {
        let words = &mut workspace.words;
        assert_eq!(words.len(), self.workspace_words);
        for (place, extent) in self.arguments.iter().enumerate() {
            assert!((extent.low..=extent.high).contains(&arguments[place]));
            words[code::HEAD + place] = arguments[place];
        }
        let mut watch = Watch {
            listener,
            error: None,
            panic: None,
        };
        words[MUST_STOP] = 0;
        words[WATCH] = &raw mut watch as i64;
        let status = (self.entry)(words.as_mut_ptr());
        if let Some(panic) = watch.panic {
            panic::resume_unwind(panic);
        }
        watch.error.map_or(Ok(Exit::ALL[status as usize]), Err)
    }
}

impl Drop for Kernel {
    fn drop(&mut self) {
        if let Some(module) = self.module.take() {
            // SAFETY: only `run` calls the code, and it borrows the kernel.
            unsafe { module.free_memory() }
        }
    }
}
