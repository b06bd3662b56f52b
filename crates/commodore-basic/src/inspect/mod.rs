//! Commodore BASIC's structures, read from memory under either firmware.

mod assignment;
mod float;
mod layout;
mod memory;
mod program;
mod stack;
mod symbols;
mod variables;

use std::ops::RangeInclusive;

use machine::{
    AssignmentError, Hardware, Inspector, LineNumber, ListedLine, Loop, Patch, Place, Region,
    Shape, Value, Variable,
};

use crate::sysvar::TIME;
use memory::Memory;

/// Reads Commodore BASIC out of a machine's memory.
pub(crate) struct MemoryInspector;

impl Inspector for MemoryInspector {
    fn line_numbers(&self, hardware: &dyn Hardware) -> Vec<LineNumber> {
        program::lines(Memory(hardware)).map(|line| line.number).collect()
    }

    fn listing(
        &self,
        hardware: &dyn Hardware,
        lines: RangeInclusive<LineNumber>,
    ) -> Vec<ListedLine> {
        let memory = Memory(hardware);
        let wanted = program::lines(memory).filter(|line| lines.contains(&line.number));
        wanted.map(|line| line.listed(memory)).collect()
    }

    fn place(&self, hardware: &dyn Hardware) -> Option<Place> {
        program::place(Memory(hardware))
    }

    fn calls(&self, hardware: &dyn Hardware) -> Vec<Place> {
        stack::calls(Memory(hardware))
    }

    fn loops(&self, hardware: &dyn Hardware) -> Vec<Loop> {
        stack::loops(Memory(hardware))
    }

    fn data_line(&self, hardware: &dyn Hardware) -> Option<LineNumber> {
        program::data_line(Memory(hardware))
    }

    fn variables(&self, hardware: &dyn Hardware) -> Vec<Variable> {
        let memory = Memory(hardware);
        variables::entries(memory).map(|entry| entry.read(memory)).collect()
    }

    fn variable(&self, hardware: &dyn Hardware, name: &str, shape: Shape) -> Option<Variable> {
        let memory = Memory(hardware);
        Some(variables::find(memory, name, shape)?.read(memory))
    }

    fn assignment(
        &self,
        hardware: &dyn Hardware,
        name: &str,
        element: Option<usize>,
        value: &Value,
    ) -> Result<Vec<Patch>, AssignmentError> {
        assignment::patches(Memory(hardware), name, element, value)
    }

    fn symbols(&self) -> &'static [(u16, &'static str)] {
        symbols::ALL
    }

    fn is_firmware(&self, hardware: &dyn Hardware, address: u16) -> bool {
        layout::is_firmware(Memory(hardware), address)
    }

    fn regions(&self, hardware: &dyn Hardware) -> Vec<Region> {
        layout::regions(Memory(hardware))
    }

    fn clock(&self) -> RangeInclusive<u16> {
        TIME.address..=TIME.address + 2
    }

    fn describe(&self, hardware: &dyn Hardware, address: u16) -> Option<String> {
        layout::describe(Memory(hardware), address)
    }
}
