//! The commands that change the machine.

use machine::{Patch, State, Value};

use super::Session;
use crate::language::{Change, Expression, within_memory};
use crate::variables::Reference;
use crate::{Error, Input};

impl Session {
    pub(super) fn change(&mut self, change: &Change) -> Result<String, Error> {
        self.still.take();
        let scope = self.scope();
        match change {
            Change::Input(input) => {
                if let Input::Control(control, closed) = *input {
                    self.held.retain(|&other| other != control);
                    self.held.extend(closed.then_some(control));
                }
                self.timeline.give(input.clone());
            }
            Change::Poke(address, bytes) => {
                let patch = scope.patch(address, bytes)?;
                self.timeline.give(Input::Poke(patch));
            }
            Change::Register(name, value) => {
                let unknown = || machine::RegisterError::Unknown(name.clone());
                let name = scope.register(name).ok_or_else(unknown)?.name;
                let value = value.whole(scope, "a register's value", 0..=0xFFFF)? as u16;
                self.machine().duplicate().hardware_mut().set_register(name, value)?;
                self.timeline.give(Input::Register(name, value));
            }
            Change::Variable(reference, value) => return self.assign(reference, value),
            Change::Assemble(address, text) => return self.assemble(address.address(scope)?, text),
        }
        Ok(String::new())
    }

    fn assign(&mut self, reference: &Reference, value: &Expression) -> Result<String, Error> {
        let (scope, machine) = (self.scope(), self.machine());
        let (inspector, hardware) = (machine.inspector(), machine.hardware());
        let value = value.value(scope)?;
        reference.value(scope)?;
        let element = reference.find(scope)?.element;
        // In mid-statement the interpreter holds pointers to strings that would have to move.
        if matches!(value, Value::Text(_))
            && machine.status().state == State::Running
            && !self.timeline.is_at_statement()
        {
            return Err(Error::Impossible(
                "a string can be set only between statements; `step statement` first",
            ));
        }
        for patch in inspector.assignment(hardware, &reference.name, element, &value)? {
            self.timeline.give(Input::Poke(patch));
        }
        Ok(format!("{reference} = {}", reference.value(self.scope())?))
    }

    fn assemble(&mut self, address: u16, text: &str) -> Result<String, Error> {
        let assembled =
            self.machine().hardware().assemble(address, text, &|name| self.symbols.address(name));
        let bytes = assembled
            .map_err(|cause| Error::Assembly { text: text.to_owned(), cause: cause.to_string() })?;
        self.timeline.give(Input::Poke(within_memory(Patch { address, bytes })?));
        Ok(self.code_at(address).to_string())
    }
}
