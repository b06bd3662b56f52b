//! Saying why the machine stopped, and where.

use machine::{Access, AccessKind, LineNumber, Machine, Report, State};
use serde_json::{Value as Json, json};

use super::Session;
use crate::breakpoints::{Event, Hit};
use crate::code::statement_text;
use crate::motion::Halt;
use crate::variables::joined;
use crate::{CodeLine, Reply};

pub(super) fn report_text(Report { message, line, .. }: &Report) -> String {
    line.map_or(message.clone(), |line| format!("{message} in line {line}"))
}

impl Session {
    pub(super) fn why(&self, at_cpu_level: bool) -> Reply {
        let machine = self.machine();
        let hardware = machine.hardware();
        let status = machine.status();
        let mut json = json!({ "reason": reason(&self.halt), "line": status.line });
        json["pc"] = hardware.pc().into();
        let message = match &self.halt {
            Halt::Unmoved | Halt::Arrived => None,
            Halt::KeyWait if status.state == State::Waiting => Some("waiting for a key".to_owned()),
            Halt::KeyWait => Some(match machine.report() {
                Some(Report { message, line: Some(line), .. }) => {
                    format!("at the prompt after line {line}: {message}")
                }
                Some(Report { message, .. }) => format!("at the prompt: {message}"),
                None => "at the prompt".to_owned(),
            }),
            Halt::Hit(hit) => Some(self.hit_text(hit, &mut json)),
            Halt::Fault(fault) => Some(fault.to_string()),
            Halt::TimeLimit => Some("out of time".to_owned()),
            Halt::StartOfHistory => Some("at the start of the recorded past".to_owned()),
            Halt::Interrupted => Some("interrupted".to_owned()),
        };
        if let Some(message) = &message {
            json["message"] = message.as_str().into();
        }
        let in_program = status.state != State::Stopped && status.statement.0 > 0;
        let statement = in_program.then(|| statement_text(machine)).flatten();
        let shows_code = at_cpu_level || self.breaks_at(hardware.pc()) || is_in_own_code(machine);
        let code = shows_code.then(|| self.code_at(hardware.pc()).to_string());
        let place = joined([statement, code].into_iter().flatten(), "  │  ");
        Reply::table(json, message.into_iter().chain((!place.is_empty()).then_some(place)))
    }

    fn hit_text(&self, hit: &Hit, json: &mut Json) -> String {
        let number = hit.number.unwrap_or_default();
        json["breakpoint"] = number.into();
        match &hit.event {
            Event::Arrival => format!("breakpoint {number}"),
            Event::Error(report) => format!("breakpoint {number}: {}", report_text(report)),
            Event::Change(change, line) => {
                json["line"] = line.0.into();
                format!("watchpoint {number}: line {line} {change}")
            }
            Event::Access(access, line) => {
                format!("watchpoint {number}: {}", self.access_text(*access, *line, json))
            }
        }
    }

    fn access_text(&self, access: Access, line: LineNumber, json: &mut Json) -> String {
        let Access { kind, address, value } = access;
        json["line"] = line.0.into();
        json["address"] = address.into();
        json["value"] = value.into();
        let place = self.symbols.show(address);
        let deed = match kind {
            AccessKind::Read => format!("read {value} from {place}"),
            AccessKind::Write => format!("wrote {value} to {place}"),
            AccessKind::PortIn => format!("read {value} from port {place}"),
            AccessKind::PortOut => format!("wrote {value} to port {place}"),
        };
        match self.last_own_instruction() {
            Some(CodeLine { address, text, .. }) => {
                json["instruction"] = address.into();
                format!("{text} at {} {deed}, in line {line}", self.symbols.show(address))
            }
            None => format!("line {line} {deed}"),
        }
    }

    /// The instruction that has just run, unless it was the firmware's.
    fn last_own_instruction(&self) -> Option<CodeLine> {
        // Spares a replay in the common case, a POKE.
        if !is_in_own_code(self.machine()) {
            return None;
        }
        let machine = self.timeline.copy_at(self.timeline.step_start(1)?).machine;
        let pc = machine.hardware().pc();
        is_in_own_code(machine.as_ref()).then(|| CodeLine::at(pc, machine.as_ref(), &self.symbols))
    }
}

fn is_in_own_code(machine: &dyn Machine) -> bool {
    !machine.inspector().is_firmware(machine.hardware(), machine.hardware().pc())
}

fn reason(halt: &Halt) -> &'static str {
    match halt {
        Halt::Unmoved | Halt::Arrived => "done",
        Halt::KeyWait => "key",
        Halt::Hit(Hit { event: Event::Arrival, .. }) => "breakpoint",
        Halt::Hit(Hit { event: Event::Error(_), .. }) => "error",
        Halt::Hit(_) => "watchpoint",
        Halt::Fault(_) => "fault",
        Halt::TimeLimit => "limit",
        Halt::StartOfHistory => "start",
        Halt::Interrupted => "interrupted",
    }
}
