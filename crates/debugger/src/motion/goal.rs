//! Where a forward command is going.

use machine::{Cycles, Flow, Limits, Machine, StatementCount};

use super::calls::{Calls, Depth, is_deeper, may_return};
use crate::Error;
use crate::breakpoints::Moment;
use crate::language::Forward;

pub(crate) enum Goal {
    Statement(StatementCount),
    Instant(Cycles),
    /// A breakpoint, or a wait for a key.
    Continue,
    /// A breakpoint only.
    Play,
    Steps {
        left: u64,
    },
    Over {
        address: u16,
        repeats: bool,
        calls: Calls,
    },
    Out {
        sp: u16,
        calls: Calls,
    },
    /// The next statement that is inside at most so many `GOSUB`s.
    StatementWithin {
        calls: usize,
    },
}

fn open_calls(machine: &dyn Machine) -> usize {
    machine.inspector().calls(machine.hardware()).len()
}

impl Goal {
    pub(crate) fn new(command: &Forward, machine: &dyn Machine) -> Result<Self, Error> {
        let hardware = machine.hardware();
        Ok(match *command {
            Forward::Until(statement) => Self::Statement(statement),
            Forward::Wait(frames) => {
                Self::Instant(hardware.now() + hardware.timing().frame * frames)
            }
            Forward::Continue | Forward::IntoCode | Forward::To(_) => Self::Continue,
            Forward::Play => Self::Play,
            Forward::Steps(left) => Self::Steps { left },
            Forward::Over => Self::Over {
                address: hardware.pc(),
                repeats: hardware.disassemble(hardware.pc()).flow == Flow::Repeat,
                calls: Calls::default(),
            },
            Forward::Out => Self::Out { sp: hardware.stack_pointer(), calls: Calls::default() },
            Forward::Statements(count) => {
                Self::Statement(StatementCount(machine.status().statement.0.saturating_add(count)))
            }
            Forward::StatementOver => Self::StatementWithin { calls: open_calls(machine) },
            Forward::StatementOut => Self::StatementWithin {
                calls: (open_calls(machine).checked_sub(1))
                    .ok_or(Error::Impossible("the program is not inside a GOSUB"))?,
            },
        })
    }

    /// Whether it goes an instruction at a time.
    pub(crate) fn is_stepwise(&self) -> bool {
        matches!(self, Self::Steps { .. } | Self::Over { .. } | Self::Out { .. })
    }

    /// Whether it is given up when the firmware starts to wait for a key.
    pub(super) fn yields_to_key_wait(&self) -> bool {
        !matches!(self, Self::Instant(_) | Self::Play | Self::Steps { .. })
    }

    pub(super) fn limits(&self, from: Moment, deadline: Cycles) -> Limits<'static> {
        Limits {
            deadline: if let Self::Instant(end) = self { deadline.min(*end) } else { deadline },
            statement: match self {
                Self::Statement(statement) => Some(*statement),
                Self::StatementWithin { .. } => Some(from.next_statement()),
                _ => None,
            },
            key_wait: self.yields_to_key_wait(),
            step: self.is_stepwise(),
            ..Limits::until(deadline)
        }
    }

    /// Whether the machine is there, for the goals that are a place in time.
    pub(super) fn is_behind(&self, machine: &dyn Machine) -> bool {
        match self {
            Self::Statement(statement) => machine.status().statement >= *statement,
            Self::Instant(end) => machine.hardware().now() >= *end,
            _ => false,
        }
    }

    /// Takes note of a run within [`Goal::limits`], and says whether it was the last.
    pub(super) fn is_reached(&mut self, from: Moment, machine: &dyn Machine) -> bool {
        let hardware = machine.hardware();
        match self {
            Self::Steps { left } => {
                *left -= 1;
                *left == 0
            }
            Self::Over { address, repeats, calls } => match calls.follow(from, machine) {
                Depth::Inside => false,
                Depth::Level => !*repeats || hardware.pc() != *address,
                // An interrupt comes back with the instruction still to run.
                Depth::JustReturned => hardware.pc() != *address,
            },
            Self::Out { sp, calls } => {
                calls.follow(from, machine) == Depth::Level
                    && is_deeper(*sp, hardware.stack_pointer())
                    && is_deeper(from.sp, hardware.stack_pointer())
                    && may_return(from.pc, machine)
            }
            Self::StatementWithin { calls } => {
                from.reached_statement(machine) && open_calls(machine) <= *calls
            }
            _ => self.is_behind(machine),
        }
    }
}
