//! Running a test program at full speed, yet being able to show how it came to fail.

use std::sync::Arc;

use machine::{Cycles, Hardware, Limits, Machine, Stop, Watches};

use crate::{Failure, Run};

/// The cycles between two checkpoints.
const SLICE: u64 = 20_000_000;
/// How far before a failure the replay starts to step.
const TRACED_CYCLES: u64 = 400;
const TRACED_INSTRUCTIONS: usize = 12;

/// A deterministic machine with a test program in it.
pub(crate) trait Subject: Clone {
    /// Something that the program does which its driver must hear of.
    type Event;

    fn cycles(&self) -> u64;
    /// Executes at least one instruction, and stops at an event or by the deadline; it may stop sooner.
    fn advance(&mut self, deadline: u64) -> Option<Self::Event>;
    /// The address and text of the instruction about to run.
    fn next_instruction(&self) -> String;
    fn registers(&self) -> String;
}

/// Keeps a [`Subject`] within the cycle limit, with a checkpoint from which to replay its end.
pub(crate) struct Session<'a, S> {
    subject: S,
    /// The older is far enough back for a whole trace.
    checkpoints: [S; 2],
    start: u64,
    run: &'a Run<'a>,
}

impl<'a, S: Subject> Session<'a, S> {
    pub(crate) fn new(subject: S, run: &'a Run<'a>) -> Self {
        Self {
            checkpoints: [subject.clone(), subject.clone()],
            start: subject.cycles(),
            subject,
            run,
        }
    }

    pub(crate) fn subject(&self) -> &S {
        &self.subject
    }

    /// Changes the subject from outside. A later trace goes back no further than this.
    pub(crate) fn change(&mut self, change: impl FnOnce(&mut S)) {
        change(&mut self.subject);
        self.checkpoints = [self.subject.clone(), self.subject.clone()];
    }

    /// The cycles since the session began.
    pub(crate) fn cycles(&self) -> u64 {
        self.subject.cycles() - self.start
    }

    /// Runs to the next event, or fails at the cycle limit.
    pub(crate) fn next_event(&mut self) -> Result<S::Event, Failure> {
        let limit = self.run.cycle_limit.unwrap_or(u64::MAX);
        while self.cycles() < limit {
            let slice_end = self.checkpoints[1].cycles() + SLICE;
            if self.subject.cycles() >= slice_end {
                self.checkpoints.swap(0, 1);
                self.checkpoints[1] = self.subject.clone();
                (self.run.progress)(self.cycles());
            } else if let Some(event) =
                self.subject.advance(slice_end.min(self.start.saturating_add(limit)))
            {
                return Ok(event);
            }
        }
        Err(self.failure(format!("no verdict within the limit of {limit} cycles")))
    }

    /// A failure at this moment.
    pub(crate) fn failure(&self, message: impl Into<String>) -> Failure {
        let end = self.subject.cycles();
        let trace_start = end.saturating_sub(TRACED_CYCLES);
        let mut replay = self.checkpoints[0].clone();
        while replay.cycles() < trace_start {
            replay.advance(trace_start);
        }
        let mut trace = Vec::new();
        // A subject that has locked up takes no time, so the steps are counted too.
        while replay.cycles() < end && trace.len() < TRACED_CYCLES as usize {
            trace.push(replay.next_instruction());
            replay.advance(0);
        }
        let last_instructions = trace.split_off(trace.len().saturating_sub(TRACED_INSTRUCTIONS));
        Failure { message: message.into(), registers: self.subject.registers(), last_instructions }
    }
}

/// A whole computer with its firmware, which stops at key waits and at the given watches.
pub(crate) struct Computer {
    pub(crate) machine: Box<dyn Machine>,
    watches: Arc<Watches>,
}

impl Computer {
    pub(crate) fn new(mut machine: Box<dyn Machine>, watches: Arc<Watches>) -> Self {
        machine.hardware_mut().set_watches(Some(watches.clone()));
        Self { machine, watches }
    }
}

impl Clone for Computer {
    fn clone(&self) -> Self {
        Self::new(self.machine.duplicate(), self.watches.clone())
    }
}

impl Subject for Computer {
    type Event = Stop;

    fn cycles(&self) -> u64 {
        self.machine.hardware().now().0
    }

    fn advance(&mut self, deadline: u64) -> Option<Stop> {
        let step = deadline <= self.cycles();
        let deadline = if step { Cycles::NEVER } else { Cycles(deadline) };
        let stop = self.machine.run(&Limits { key_wait: true, step, ..Limits::until(deadline) });
        (!matches!(stop, Stop::Deadline | Stop::Step)).then_some(stop)
    }

    fn next_instruction(&self) -> String {
        next_instruction(self.machine.hardware())
    }

    fn registers(&self) -> String {
        registers(self.machine.hardware())
    }
}

/// For [`Subject::next_instruction`].
pub(crate) fn next_instruction(hardware: &dyn Hardware) -> String {
    format!("{:04X}  {}", hardware.pc(), hardware.disassemble(hardware.pc()).text)
}

/// For [`Subject::registers`].
pub(crate) fn registers(hardware: &dyn Hardware) -> String {
    let registers = hardware.registers().into_iter().map(|register| {
        let digits = usize::from(register.bits.div_ceil(4));
        format!("{}={:0digits$X}", register.name, register.value)
    });
    registers.collect::<Vec<_>>().join(" ")
}
