//! Everything that reaches a machine from outside.

use machine::{Control, Machine, Patch};

/// One thing done to a machine between runs.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Input {
    /// A contact is closed, or opened.
    Control(Control, bool),
    /// Codes are queued for the firmware's key buffer.
    Codes(Vec<u8>),
    /// Memory is written.
    Poke(Patch),
    /// A register is set, if it exists and the value fits.
    Register(&'static str, u16),
}

impl Input {
    /// Does it.
    pub fn apply(&self, machine: &mut dyn Machine) {
        match self {
            Self::Control(control, closed) => machine.hardware_mut().set_control(*control, *closed),
            Self::Codes(codes) => machine.type_codes(codes),
            Self::Poke(Patch { address, bytes }) => {
                for (address, &byte) in (*address..=u16::MAX).zip(bytes) {
                    machine.hardware_mut().poke(address, byte);
                }
            }
            Self::Register(name, value) => {
                // The session has tried it on a copy, and a refusal changes nothing.
                machine.hardware_mut().set_register(name, *value).ok();
            }
        }
    }
}
