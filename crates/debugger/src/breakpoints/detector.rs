//! Telling, each time that a machine stops, whether a breakpoint has been hit.

use std::sync::Arc;

use machine::{
    Access, Limits, LineNumber, Machine, Report, StatementCount, Status, Stop, Variable, Watches,
};

use super::{Breakpoint, Trigger};
use crate::language::Scope;
use crate::variables::subscripts_of;

/// A machine just before a run.
#[derive(Clone, Copy)]
pub(crate) struct Moment {
    pub(crate) status: Status,
    pub(crate) pc: u16,
    pub(crate) sp: u16,
    had_report: bool,
}

impl Moment {
    pub(crate) fn of(machine: &dyn Machine) -> Self {
        Self {
            status: machine.status(),
            pc: machine.hardware().pc(),
            sp: machine.hardware().stack_pointer(),
            had_report: machine.report().is_some(),
        }
    }

    pub(crate) fn next_statement(self) -> StatementCount {
        StatementCount(self.status.statement.0.saturating_add(1))
    }

    /// Whether a run from here, limited to [`Moment::next_statement`], ended at that.
    pub(crate) fn reached_statement(self, machine: &dyn Machine) -> bool {
        machine.status().statement != self.status.statement
    }

    /// Whether such a run ended where BASIC's variables are in order.
    pub(crate) fn settled(self, stop: &Stop, machine: &dyn Machine) -> bool {
        *stop == Stop::KeyWait || self.reached_statement(machine)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Hit {
    pub(crate) number: Option<u64>,
    pub(crate) event: Event,
}

#[derive(Clone, Debug)]
pub(crate) enum Event {
    /// The machine has come to the address or line.
    Arrival,
    Error(Report),
    /// With the line that was running.
    Access(Access, LineNumber),
    /// In words, with the line that was running.
    Change(String, LineNumber),
}

/// What is known of a watched variable.
#[derive(Clone)]
enum Seen {
    NotYet,
    Absent,
    Holding(Variable),
}

/// Breakpoints, armed for one command.
#[derive(Default)]
pub(crate) struct Detector {
    points: Vec<(Breakpoint, Seen)>,
    lines: Vec<LineNumber>,
    watches: Option<Arc<Watches>>,
}

impl Detector {
    pub(crate) fn new(points: Vec<Breakpoint>, machine: &dyn Machine) -> Self {
        let mut lines = Vec::new();
        let mut watches: Option<Watches> = None;
        for Breakpoint { trigger, .. } in &points {
            let everywhere = 0..=u16::MAX;
            match trigger {
                Trigger::Line(line) => lines.push(*line),
                Trigger::Address(at) => watches.get_or_insert_default().execute.insert(*at),
                Trigger::OwnCode => everywhere
                    .filter(|&at| !machine.inspector().is_firmware(machine.hardware(), at))
                    .for_each(|at| watches.get_or_insert_default().execute.insert(at)),
                Trigger::Access(kind, _) => everywhere
                    .filter(|&at| trigger.covers(*kind, at))
                    .for_each(|at| watches.get_or_insert_default().watch(*kind, at)),
                Trigger::Error | Trigger::Variable(_) => {}
            }
        }
        let points = points.into_iter().map(|point| (point, Seen::NotYet)).collect();
        Self { points, lines, watches: watches.map(Arc::new) }
    }

    pub(crate) fn watches(&self) -> Option<Arc<Watches>> {
        self.watches.clone()
    }

    fn has(&self, test: impl Fn(&Trigger) -> bool) -> bool {
        self.points.iter().any(|(point, _)| test(&point.trigger))
    }

    pub(crate) fn watches_variables(&self) -> bool {
        self.has(|trigger| matches!(trigger, Trigger::Variable(_)))
    }

    pub(crate) fn catches_errors(&self) -> bool {
        self.has(|trigger| *trigger == Trigger::Error)
    }

    /// Adds the stops that it needs. One at every statement tells which line made an access, and
    /// keeps one reason for stopping from hiding another.
    pub(crate) fn narrow<'a>(&'a self, limits: Limits<'a>, from: Moment) -> Limits<'a> {
        if self.points.is_empty() {
            return limits;
        }
        Limits {
            statement: Some(from.next_statement()),
            lines: &self.lines,
            key_wait: limits.key_wait || self.watches_variables(),
            error: self.catches_errors(),
            ..limits
        }
    }

    /// Makes the next sight of each variable the one that later ones are compared with.
    pub(crate) fn forget_variables(&mut self) {
        self.points.iter_mut().for_each(|(_, seen)| *seen = Seen::NotYet);
    }

    /// The first breakpoint that a run has hit.
    pub(crate) fn check(&mut self, from: Moment, stop: &Stop, scope: Scope) -> Option<Hit> {
        let settled = self.watches_variables() && from.settled(stop, scope.machine);
        let change = settled.then(|| self.check_variables(from.status.line, scope)).flatten();
        let hit = self.points.iter().find_map(|(point, _)| {
            let event = event(&point.trigger, from, stop, scope.machine)?;
            let accessed = if let Stop::Watch(access) = stop { Some(access.value) } else { None };
            applies(point, Scope { accessed, ..scope })
                .then_some(Hit { number: point.number, event })
        });
        hit.or(change)
    }

    /// The first watched variable that differs from when it was last seen.
    pub(crate) fn check_variables(&mut self, line: LineNumber, scope: Scope) -> Option<Hit> {
        let mut hit = None;
        for (point, seen) in &mut self.points {
            let Trigger::Variable(reference) = &point.trigger else { continue };
            let now =
                reference.find(scope).map_or(Seen::Absent, |found| Seen::Holding(found.variable));
            let change = difference(&reference.to_string(), seen, &now);
            *seen = now;
            if let Some(change) = change.filter(|_| hit.is_none() && applies(point, scope)) {
                hit = Some(Hit { number: point.number, event: Event::Change(change, line) });
            }
        }
        hit
    }
}

/// A condition on a variable that does not exist yet is not met.
fn applies(point: &Breakpoint, scope: Scope) -> bool {
    point.condition.as_ref().is_none_or(|condition| condition.holds(scope).unwrap_or(false))
}

fn event(trigger: &Trigger, from: Moment, stop: &Stop, machine: &dyn Machine) -> Option<Event> {
    let (hardware, inspector) = (machine.hardware(), machine.inspector());
    // These outrank every other reason, which must then be told from the machine's state.
    let by_watches = matches!(stop, Stop::Breakpoint | Stop::Watch(_));
    let arrived = match (trigger, stop) {
        (Trigger::Address(address), _) => by_watches && hardware.pc() == *address,
        (Trigger::OwnCode, _) => by_watches && !inspector.is_firmware(hardware, hardware.pc()),
        (Trigger::Line(line), _) => {
            let at_first = || inspector.place(hardware).is_some_and(|place| place.statement == 0);
            machine.status().line == *line
                && (*stop == Stop::Line
                    || by_watches && from.reached_statement(machine) && at_first())
        }
        (Trigger::Error, _) if *stop == Stop::Error || by_watches && !from.had_report => {
            return machine.report().filter(|report| report.is_error).map(Event::Error);
        }
        (Trigger::Access(..), Stop::Watch(access))
            if trigger.covers(access.kind, access.address) =>
        {
            return Some(Event::Access(*access, from.status.line));
        }
        _ => false,
    };
    arrived.then_some(Event::Arrival)
}

fn difference(name: &str, before: &Seen, after: &Seen) -> Option<String> {
    match (before, after) {
        (Seen::Absent, Seen::Holding(new)) => Some(match (&new.bounds[..], &new.values[..]) {
            ([], [value]) => format!("set {name} to {value}"),
            _ => format!("made the array {name}"),
        }),
        (Seen::Holding(_), Seen::Absent) => Some(format!("cleared {name}")),
        (Seen::Holding(old), Seen::Holding(new)) if old.bounds != new.bounds => {
            Some(format!("made the array {name} again"))
        }
        (Seen::Holding(old), Seen::Holding(new)) => {
            let index = old.values.iter().zip(&new.values).position(|(old, new)| old != new)?;
            let element = format!("{}{}", name.trim_end_matches("()"), subscripts_of(new, index));
            Some(format!("changed {element} from {} to {}", old.values[index], new.values[index]))
        }
        _ => None,
    }
}
