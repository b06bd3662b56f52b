//! Running to a goal, past or as far as breakpoints.

use machine::{Cycles, State, Stop};

use super::{Goal, Halt, Trace};
use crate::Error;
use crate::breakpoints::{Breakpoint, Detector, Moment, Trigger};
use crate::history::Timeline;
use crate::language::Scope;
use crate::symbols::Symbols;

/// A forward command under way.
pub(crate) struct Run {
    goal: Goal,
    /// A breakpoint for this command only.
    destination: Option<Trigger>,
    heeds_breakpoints: bool,
    detector: Detector,
    /// When to give up.
    time_limit: Cycles,
}

impl Run {
    pub(crate) fn new(
        goal: Goal,
        destination: Option<Trigger>,
        heeds_breakpoints: bool,
        time_limit: Cycles,
    ) -> Self {
        Self { goal, destination, heeds_breakpoints, detector: Detector::default(), time_limit }
    }

    /// Takes up the user's breakpoints as they now are.
    pub(crate) fn rearm(&mut self, points: &[Breakpoint], timeline: &Timeline, symbols: &Symbols) {
        let machine = timeline.machine();
        let own = |trigger| Breakpoint { number: None, trigger, condition: None };
        let heeded = points.iter().filter(|_| self.heeds_breakpoints).cloned();
        let points = heeded.chain(self.destination.clone().map(own)).collect();
        self.detector = Detector::new(points, machine);
        self.detector.check_variables(machine.status().line, Scope::new(machine, symbols));
    }

    pub(crate) fn is_stepwise(&self) -> bool {
        self.goal.is_stepwise()
    }

    pub(crate) fn is_play(&self) -> bool {
        matches!(self.goal, Goal::Play)
    }

    pub(crate) fn catches_errors(&self) -> bool {
        self.detector.catches_errors()
    }

    /// Why the command is over before it has moved, if it is.
    pub(crate) fn prepare(&self, timeline: &mut Timeline) -> Option<Halt> {
        if self.goal.is_stepwise() {
            timeline.leave_foothold();
        }
        let machine = timeline.machine();
        let needs_program = self.goal.yields_to_key_wait() && !self.goal.is_stepwise();
        if self.goal.is_behind(machine) {
            Some(Halt::Arrived)
        } else {
            (needs_program && machine.status().state != State::Running).then_some(Halt::KeyWait)
        }
    }

    /// Runs until the command is over, or the slice is.
    pub(crate) fn advance(
        &mut self,
        slice_end: Cycles,
        timeline: &mut Timeline,
        symbols: &Symbols,
        mut trace: Option<&mut Trace>,
    ) -> Result<Option<Halt>, Error> {
        timeline.hardware_mut().set_watches(self.detector.watches());
        let mut outcome = Ok(None);
        while matches!(outcome, Ok(None)) && timeline.now() < slice_end {
            outcome = self.leg(slice_end, timeline, symbols, trace.as_deref_mut());
        }
        timeline.hardware_mut().set_watches(None);
        outcome
    }

    /// Runs to the next place at which there is something to check.
    fn leg(
        &mut self,
        slice_end: Cycles,
        timeline: &mut Timeline,
        symbols: &Symbols,
        mut trace: Option<&mut Trace>,
    ) -> Result<Option<Halt>, Error> {
        if timeline.now() >= self.time_limit {
            return Ok(Some(Halt::TimeLimit));
        }
        let from = Moment::of(timeline.machine());
        // A step is not cut at the end of a slice, where it would count twice.
        let deadline =
            if self.goal.is_stepwise() { self.time_limit } else { self.time_limit.min(slice_end) };
        let mut limits = self.detector.narrow(self.goal.limits(from, deadline), from);
        if let Some(trace) = &mut trace {
            limits = trace.before(limits, from, Scope::new(timeline.machine(), symbols));
        }

        let stop = timeline.run(&limits);
        let machine = timeline.machine();
        let scope = Scope::new(machine, symbols);
        if let Some(trace) = trace {
            trace.after(from, &stop, machine)?;
        }
        let began_to_wait = machine.status().state != State::Running
            && (stop == Stop::KeyWait || from.status.state == State::Running);
        Ok(if let Stop::Fault(fault) = stop {
            Some(Halt::Fault(fault))
        } else if let Some(hit) = self.detector.check(from, &stop, scope) {
            Some(if hit.number.is_some() { Halt::Hit(hit) } else { Halt::Arrived })
        } else if self.goal.is_reached(from, machine) {
            Some(Halt::Arrived)
        } else {
            (began_to_wait && self.goal.yields_to_key_wait()).then_some(Halt::KeyWait)
        })
    }
}
