//! Names for addresses.

use std::collections::{BTreeMap, HashMap};

use machine::Machine;

use crate::language::is_name;

/// Names for addresses, in any case. A later name for an address is the one shown.
#[derive(Default)]
pub(crate) struct Symbols {
    addresses: HashMap<String, u16>,
    names: BTreeMap<u16, String>,
}

impl Symbols {
    /// The names of a machine's chip registers, ROM entry points and system variables.
    pub(crate) fn of(machine: &dyn Machine) -> Self {
        let mut symbols = Self::default();
        for (address, name) in machine.hardware().register_names() {
            symbols.define(&name, address);
        }
        for &(address, name) in machine.inspector().symbols() {
            symbols.define(name, address);
        }
        symbols
    }

    pub(crate) fn define(&mut self, name: &str, address: u16) {
        if let Some(old) = self.addresses.insert(name.to_ascii_lowercase(), address)
            && self.name(old).is_some_and(|shown| shown.eq_ignore_ascii_case(name))
        {
            self.names.remove(&old);
        }
        self.names.insert(address, name.to_owned());
    }

    pub(crate) fn address(&self, name: &str) -> Option<u16> {
        self.addresses.get(&name.to_ascii_lowercase()).copied()
    }

    pub(crate) fn name(&self, address: u16) -> Option<&str> {
        self.names.get(&address).map(String::as_str)
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.names.values().map(String::as_str)
    }

    /// An address for a message, with its name or else in decimal, as BASIC would have it.
    pub(crate) fn show(&self, address: u16) -> String {
        match self.name(address) {
            Some(name) => format!("${address:04X} ({name})"),
            None => format!("${address:04X} ({address})"),
        }
    }
}

/// The labels of an assembler's or VICE's file, or the number of the first line that is not one.
pub(crate) fn read_labels(text: &str) -> Result<Vec<(String, u16)>, usize> {
    let mut labels = Vec::new();
    for (index, line) in text.trim_start_matches('\u{FEFF}').lines().enumerate() {
        let line = line.split(';').next().unwrap_or_default().replace('\t', " ");
        let words: Vec<&str> = line.split([' ', '=']).filter(|word| !word.is_empty()).collect();
        let (name, value) = match words[..] {
            [] => continue,
            ["al" | "add_label", address, name] => {
                let digits = address.rsplit([':', '$']).next().unwrap_or_default();
                (name.trim_start_matches('.'), u32::from_str_radix(digits, 16).ok())
            }
            [name, equ, value] if equ.eq_ignore_ascii_case("equ") => (name, number(value)),
            [name, value] if line.contains('=') => (name, number(value)),
            _ => return Err(index + 1),
        };
        let name = name.trim_end_matches(':');
        let value = value.ok_or(index + 1)?;
        // Assemblers also list constants that are no address, and generated names.
        if let (Ok(address), true) = (u16::try_from(value), is_name(name)) {
            labels.push((name.to_owned(), address));
        }
    }
    Ok(labels)
}

fn number(text: &str) -> Option<u32> {
    let prefixed = ["0x", "$", "#"].into_iter().find_map(|prefix| text.strip_prefix(prefix));
    match prefixed.or_else(|| text.strip_suffix(['h', 'H'])) {
        Some(digits) => u32::from_str_radix(digits, 16).ok(),
        None => text.parse().ok(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_each_style_of_label_file() {
        let text = "\u{FEFF}al C:c000 .start\r\nal 00C010 .loop\n; remark\n\n\
                    draw.row: EQU 0x00008000\nscore\tEQU 0FF00H\nlives = $2A\nbig equ 0x10000";
        let expected =
            [("start", 0xC000), ("loop", 0xC010), ("draw.row", 0x8000), ("score", 0xFF00)];
        let labels = read_labels(text).unwrap();
        assert_eq!(labels[..4], expected.map(|(name, address)| (name.to_owned(), address)));
        assert_eq!(labels[4..], [("lives".to_owned(), 42)]);
    }

    #[test]
    fn names_the_line_that_is_no_label() {
        assert_eq!(read_labels("a equ 1\n10 PRINT \"hello\""), Err(2));
        assert_eq!(read_labels("a equ zz"), Err(1));
    }

    #[test]
    fn a_label_that_moves_leaves_its_old_address() {
        let mut symbols = Symbols::default();
        symbols.define("Loop", 1);
        symbols.define("LOOP", 2);
        assert_eq!((symbols.name(1), symbols.address("loop")), (None, Some(2)));
    }
}
