//! The depth-first search.

use std::sync::Arc;

use super::memo::Memo;
use super::rules::{Options, Place, Rules};
use super::sums::{WholeSums, join};
use crate::mex::mex;
use crate::pace::Lookout;
use crate::{Context, Error, Play, Result, cycle};

/// Takes the place of the mex rule.
pub trait Valuation: Send + Sync {
    /// The value of a position whose options have these.
    fn value(&self, options: &[u64]) -> u64;
}

/// The mex rule, except that a player who cannot move has won.
struct MisereMex;

impl Valuation for MisereMex {
    fn value(&self, options: &[u64]) -> u64 {
        if options.is_empty() { 1 } else { mex(options) }
    }
}

/// Values the states of one game, and remembers them. Threads may share it.
pub struct Search {
    rules: Arc<dyn Rules>,
    /// With one, values do not xor, and each sum is one state.
    valuation: Option<Arc<dyn Valuation>>,
    memo: Memo,
    context: Context,
}

/// What a recursive search would keep on the call stack.
struct Stack<'a> {
    /// The states that wait for a value. Each is a part of an option of the one before.
    frames: Vec<Frame>,
    /// The root, and then the options of each frame in turn.
    options: Options<'a>,
    /// For each frame in turn, the values of the options that it has been through.
    values: Vec<u64>,
}

/// A state whose options are being valued.
struct Frame {
    state: Place,
    first_option: Place,
    /// Its first option that has no value yet.
    next_option: Place,
    /// Where the values of its options start in [`Stack::values`].
    first_value: usize,
}

impl Search {
    /// A search that knows no value yet.
    pub fn new(rules: Arc<dyn Rules>, play: Play, context: &Context) -> Self {
        match play {
            Play::Normal => Self {
                rules,
                valuation: None,
                memo: Memo::new(context.memory),
                context: context.clone(),
            },
            Play::Misere => Self::valuing(rules, Arc::new(MisereMex), context),
        }
    }

    /// The same with another rule for values, in a game without blocking.
    pub fn valuing(
        rules: Arc<dyn Rules>,
        valuation: Arc<dyn Valuation>,
        context: &Context,
    ) -> Self {
        Self {
            rules: Arc::new(WholeSums { rules }),
            valuation: Some(valuation),
            memo: Memo::new(context.memory),
            context: context.clone(),
        }
    }

    /// The least memory limit under which a search can value this many states.
    pub fn memory(states: f64) -> f64 {
        Memo::memory_limit_for(states)
    }

    /// The value of a sum of states. It is an error if play from there need not end.
    pub fn value(&self, parts: &[Vec<u64>], lookout: &mut Lookout) -> Result<u64> {
        self.value_within(parts, lookout, &self.context)
    }

    /// The same, under the limits of another part of the run. What it finds is kept if it stops.
    pub fn value_within(
        &self,
        parts: &[Vec<u64>],
        lookout: &mut Lookout,
        context: &Context,
    ) -> Result<u64> {
        if self.valuation.is_some() {
            let whole = join(parts.iter().map(Vec::as_slice).collect());
            return self.state_value(&whole, lookout, context);
        }
        let mut sum = 0;
        for part in parts {
            sum ^= self.state_value(part, lookout, context)?;
        }
        Ok(sum)
    }

    fn state_value(&self, root: &[u64], lookout: &mut Lookout, context: &Context) -> Result<u64> {
        if let Some(value) = self.memo.get(root) {
            return Ok(value);
        }
        let mut stack = Stack {
            frames: Vec::new(),
            options: Options::new(context),
            values: Vec::new(),
        };
        stack.options.push(root)?;
        let root = stack.options.parts(0).place();
        let mut frame = self.enter(&mut stack, root, lookout)?;
        loop {
            if let Some(unknown) = self.value_options(&mut stack, &mut frame)? {
                stack.frames.push(frame);
                frame = self.enter(&mut stack, unknown, lookout)?;
                continue;
            }
            let value = self.leave(&mut stack, frame)?;
            match stack.frames.pop() {
                Some(waiting) => frame = waiting,
                None => return Ok(value),
            }
        }
    }

    /// Begins to value the state at `state`, by listing its options.
    fn enter(&self, stack: &mut Stack, state: Place, lookout: &mut Lookout) -> Result<Frame> {
        lookout.check()?;
        let cells = stack.options.part(state).to_vec();
        if let Some(path) = cycle::suspect(&stack.frames)
            && stack.options.part(path[0].state) == cells
        {
            return Err(self.endless_play(&stack.options, path));
        }
        let frame = Frame {
            state,
            first_option: stack.options.end(),
            next_option: stack.options.end(),
            first_value: stack.values.len(),
        };
        self.rules.options(&cells, &mut stack.options)?;
        Ok(frame)
    }

    /// Looks up the frame's remaining options. Stops at the first part that has no value
    /// yet, and returns its place.
    #[inline]
    fn value_options(&self, stack: &mut Stack, frame: &mut Frame) -> Result<Option<Place>> {
        while frame.next_option < stack.options.end() {
            stack.options.context().spend(1)?;
            let mut parts = stack.options.parts(frame.next_option);
            let mut sum = 0;
            for (place, part) in &mut parts {
                match self.memo.get(part) {
                    Some(value) => sum ^= value,
                    None => return Ok(Some(place)),
                }
            }
            stack.values.push(sum);
            frame.next_option = parts.place();
        }
        Ok(None)
    }

    /// Values a state whose options all have values, and takes them off the stack.
    fn leave(&self, stack: &mut Stack, frame: Frame) -> Result<u64> {
        let options = &stack.values[frame.first_value..];
        let value = match (&self.valuation, self.rules.blocking()) {
            (Some(valuation), _) => valuation.value(options),
            (None, Some(needed)) => {
                let losing = options.iter().filter(|&&value| value == 0).count();
                u64::from(losing as u64 >= needed)
            }
            (None, None) => mex(options),
        };
        self.memo.insert(stack.options.part(frame.state), value)?;
        stack.values.truncate(frame.first_value);
        stack.options.truncate(frame.first_option);
        Ok(value)
    }

    #[cold]
    fn endless_play(&self, options: &Options, cycle: &[Frame]) -> Error {
        let show = |frame: &Frame| self.rules.show(options.part(frame.state));
        cycle::endless_play(cycle, show)
    }
}
