//! A file of all that runs.

use std::io::{self, BufWriter, Write};

use machine::{Limits, Machine, Stop};

use super::calls::was_interrupted;
use crate::breakpoints::Moment;
use crate::code::{CodeLine, register_text, statement_text};
use crate::language::{Scope, TraceOf};
use crate::{Error, Host};

pub(crate) struct Trace {
    of: TraceOf,
    path: String,
    file: BufWriter<Box<dyn Write>>,
    /// The step under way, as the instant and registers before it and its instruction. It is
    /// written when it ends, since an interrupt may take the instruction's place.
    step: Option<(u64, String, CodeLine)>,
}

impl Trace {
    pub(crate) fn create(of: TraceOf, path: &str, host: &mut dyn Host) -> Result<Self, Error> {
        let file = host.create(path).map_err(|cause| Error::File { path: path.into(), cause })?;
        Ok(Self { of, path: path.to_owned(), file: BufWriter::new(file), step: None })
    }

    /// Adds the stops that it needs to a run that is about to be made.
    pub(super) fn before<'a>(
        &mut self,
        limits: Limits<'a>,
        from: Moment,
        scope: Scope,
    ) -> Limits<'a> {
        if self.of == TraceOf::Statements {
            return Limits { statement: Some(from.next_statement()), ..limits };
        }
        let hardware = scope.machine.hardware();
        self.step.get_or_insert_with(|| {
            let code = CodeLine::at(from.pc, scope.machine, scope.symbols);
            (hardware.now().0, register_text(&hardware.registers()[1..]), code)
        });
        Limits { step: true, ..limits }
    }

    pub(super) fn after(
        &mut self,
        from: Moment,
        stop: &Stop,
        machine: &dyn Machine,
    ) -> Result<(), Error> {
        let written = if self.of == TraceOf::Statements && from.reached_statement(machine) {
            let statement = statement_text(machine).unwrap_or_default();
            writeln!(self.file, "{:>11}  {statement}", machine.hardware().now().0)
        } else if let Some((cycles, registers, code)) =
            self.step.take_if(|_| *stop != Stop::Deadline)
        {
            let code = if was_interrupted(from, machine) {
                format!("{:04X}  {:8}  interrupt", code.address, "")
            } else {
                code.to_string()
            };
            writeln!(self.file, "{cycles:>11}  {code:40}  {registers}")
        } else {
            Ok(())
        };
        self.named(written)
    }

    /// Makes the file whole, at the end of a command.
    pub(crate) fn flush(&mut self) -> Result<(), Error> {
        self.step = None;
        let flushed = self.file.flush();
        self.named(flushed)
    }

    fn named(&self, result: io::Result<()>) -> Result<(), Error> {
        result.map_err(|cause| Error::File { path: self.path.clone(), cause })
    }
}
