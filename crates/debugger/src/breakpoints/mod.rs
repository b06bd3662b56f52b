//! Breakpoints and watchpoints.

mod detector;

use std::ops::Range;

use machine::{AccessKind, LineNumber};

pub(crate) use detector::{Detector, Event, Hit, Moment};

use crate::Error;
use crate::language::{Expression, Scope, Target};
use crate::symbols::Symbols;
use crate::variables::Reference;

/// What a breakpoint waits for.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Trigger {
    Address(u16),
    /// Any instruction that is not the firmware's.
    OwnCode,
    Line(LineNumber),
    Error,
    Access(AccessKind, Range<u32>),
    Variable(Reference),
}

impl Trigger {
    pub(crate) fn resolve(target: &Target, scope: Scope) -> Result<Self, Error> {
        Ok(match target {
            Target::Address(address) => Self::Address(address.address(scope)?),
            Target::Line(line) => Self::Line(*line),
            Target::Error => Self::Error,
            Target::Access(kind, address, length) => {
                let span = scope.span(address, length.as_ref())?;
                if span.is_empty() {
                    return Err(Error::Impossible("a watchpoint needs at least one byte"));
                }
                Self::Access(*kind, span)
            }
            Target::Variable(reference) => Self::Variable(reference.clone()),
        })
    }

    /// Whether it covers an access. A port below 256 stands for all with that low byte, since a
    /// Z80 puts a register on the high half of the bus.
    fn covers(&self, kind: AccessKind, address: u16) -> bool {
        let Self::Access(watched, span) = self else { return false };
        let is_port = matches!(kind, AccessKind::PortIn | AccessKind::PortOut);
        let decoded = if is_port && span.end <= 0x100 { address & 0xFF } else { address };
        *watched == kind && span.contains(&decoded.into())
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Breakpoint {
    /// None for the place that a command is running to.
    pub(crate) number: Option<u64>,
    pub(crate) trigger: Trigger,
    pub(crate) condition: Option<Expression>,
}

impl Breakpoint {
    pub(crate) fn describe(&self, symbols: &Symbols) -> String {
        let trigger = match &self.trigger {
            Trigger::Address(address) => format!("break at {}", symbols.show(*address)),
            Trigger::OwnCode => "break in machine code".to_owned(),
            Trigger::Line(line) => format!("break at line {line}"),
            Trigger::Error => "break on an error".to_owned(),
            Trigger::Variable(reference) => format!("watch variable {reference}"),
            Trigger::Access(kind, span) => {
                let what = match kind {
                    AccessKind::Read => "reads of",
                    AccessKind::Write => "writes to",
                    AccessKind::PortIn => "reads of port",
                    AccessKind::PortOut => "writes to port",
                };
                let bytes =
                    if span.len() > 1 { format!("{} bytes at ", span.len()) } else { "".into() };
                format!("watch {what} {bytes}{}", symbols.show(span.start as u16))
            }
        };
        self.condition.iter().fold(trigger, |text, condition| format!("{text} if {condition}"))
    }
}

/// The user's breakpoints, whose numbers are never reused.
#[derive(Default)]
pub(crate) struct Breakpoints {
    pub(crate) all: Vec<Breakpoint>,
    last_number: u64,
}

impl Breakpoints {
    pub(crate) fn add(&mut self, trigger: Trigger, condition: Option<Expression>) -> &Breakpoint {
        self.last_number += 1;
        self.all.push(Breakpoint { number: Some(self.last_number), trigger, condition });
        &self.all[self.all.len() - 1]
    }

    pub(crate) fn delete(&mut self, number: u64) -> Result<Breakpoint, Error> {
        let index = self.all.iter().position(|point| point.number == Some(number));
        Ok(self.all.remove(index.ok_or(Error::UnknownBreakpoint(number))?))
    }
}
