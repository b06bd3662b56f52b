//! Code, in BASIC or the CPU's own, as the debugger shows it.

use std::fmt;

use machine::{Machine, Register};

use crate::symbols::Symbols;
use crate::variables::joined;

/// One instruction, with names in place of the addresses that have them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CodeLine {
    /// Where it is.
    pub address: u16,
    /// The name of that address.
    pub label: Option<String>,
    /// Its bytes.
    pub bytes: Vec<u8>,
    /// Its mnemonic and operands, or the name of the built-in routine that is bound there.
    pub text: String,
}

impl CodeLine {
    pub(crate) fn at(address: u16, machine: &dyn Machine, symbols: &Symbols) -> Self {
        let hardware = machine.hardware();
        let instruction = hardware.disassemble(address);
        let named_target = instruction.target.and_then(|at| Some((at, symbols.name(at)?)));
        let text = match (machine.trap_name(address), named_target) {
            (Some(routine), _) => format!("built-in {routine}"),
            (None, Some((target, name))) => {
                let word = format!("${target:04X}");
                let is_word = instruction.text.contains(&word);
                let written = if is_word { word } else { format!("${target:02X}") };
                instruction.text.replacen(&written, name, 1)
            }
            (None, None) => instruction.text,
        };
        let offsets = 0..u16::from(instruction.length);
        Self {
            address,
            label: symbols.name(address).map(str::to_owned),
            bytes: offsets.map(|offset| hardware.peek(address.wrapping_add(offset))).collect(),
            text,
        }
    }

    /// The address after it.
    pub fn end(&self) -> u16 {
        self.address.wrapping_add(self.bytes.len() as u16)
    }
}

impl fmt::Display for CodeLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:04X}  {:8}  ", self.address, hex::encode_upper(&self.bytes))?;
        if let Some(label) = &self.label {
            write!(f, "{label}: ")?;
        }
        f.write_str(&self.text)
    }
}

/// The current statement with its place: `120:2 POKE a,b`.
pub(crate) fn statement_text(machine: &dyn Machine) -> Option<String> {
    let (inspector, hardware) = (machine.inspector(), machine.hardware());
    let place = inspector.place(hardware)?;
    let line = inspector.listing(hardware, place.line..=place.line).into_iter().next()?;
    let statement = line.statements.get(place.statement).or(line.statements.last())?;
    Some(format!("{place} {}", statement.trim().trim_end_matches(':')))
}

/// `sp=FF4A a=01`.
pub(crate) fn register_text(registers: &[Register]) -> String {
    let shown = |&Register { name, bits, value, .. }: &Register| {
        format!("{name}={value:00$X}", usize::from(bits).div_ceil(4))
    };
    joined(registers.iter().map(shown), " ")
}
