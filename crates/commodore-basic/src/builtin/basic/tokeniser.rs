//! Turning the keywords of a typed line into tokens, in place.

use crate::builtin::system::{Step, System};
use crate::builtin::traps::Trap;
use crate::costs::basic::Editing;
use crate::token::{PI, Token};
use crate::workspace::{LINE_BUFFER, TEXT_POINTER, TOKENISE_VECTOR, rom};

pub(super) const TRAPS: &[Trap] = &[Trap::new(0xA579, "tokenise", tokenise), TOKENISE];

/// Tokenises the buffer from the text pointer on, moving it to the buffer's start. Y is left with
/// the length that it would have as a line, and the text pointer just before it.
pub(super) fn tokenise(system: &mut System) -> Step {
    system.through(TOKENISE_VECTOR, TOKENISE)
}

const TOKENISE: Trap = Trap::new(0xA57C, "tokenise buffer", |system| {
    /// The link, the number and the final 0.
    const LINE_OVERHEAD: u8 = 5;
    let mut line = Line { input: system.get(TEXT_POINTER.low()), output: 0 };
    if line.tokenise(system).is_none() {
        return system.hang();
    }
    // A command is followed by the end of a program.
    system.set(LINE_BUFFER.plus(line.output), 0);
    system.write(LINE_BUFFER.address + u16::from(line.output) + 2, 0);
    system.update(TEXT_POINTER, |pointer| (pointer & 0xFF00).wrapping_sub(1));
    system.cpu().y = line.output.wrapping_add(LINE_OVERHEAD);
    system.load_a(0xFF);
    Ok(())
});

/// Two places in the buffer. Every method gives `None` if the line never ends.
struct Line {
    input: u8,
    output: u8,
}

impl Line {
    fn tokenise(&mut self, system: &mut System) -> Option<()> {
        let mut in_data = false;
        loop {
            system.charge(Editing::Tokenised);
            let byte = match system.get(LINE_BUFFER.plus(self.input)) {
                0 => {
                    // The original looks even for this among the keywords.
                    if !in_data {
                        self.keyword(system);
                    }
                    return Some(());
                }
                PI => PI,
                0x80.. => {
                    self.input = self.input.checked_add(1)?;
                    continue;
                }
                character @ (b' ' | b'"' | b'0'..=b';') => character,
                character if in_data => character,
                b'?' => Token::Print.byte(),
                character => self.keyword(system).unwrap_or(character),
            };
            self.emit(system, byte)?;
            match (byte, Token::from_byte(byte)) {
                (b'"', _) => self.copy_through(system, b'"')?,
                (b':', _) => in_data = false,
                (_, Some(Token::Data)) => in_data = true,
                (_, Some(Token::Rem)) => self.copy_through(system, 0)?,
                _ => {}
            }
        }
    }

    fn emit(&mut self, system: &mut System, byte: u8) -> Option<()> {
        system.set(LINE_BUFFER.plus(self.output), byte);
        self.input = self.input.checked_add(1)?;
        self.output += 1;
        Some(())
    }

    fn copy_through(&mut self, system: &mut System, last: u8) -> Option<()> {
        loop {
            let byte = system.get(LINE_BUFFER.plus(self.input));
            if byte == 0 {
                return Some(());
            }
            system.charge(Editing::Verbatim);
            self.emit(system, byte)?;
            if byte == last {
                return Some(());
            }
        }
    }

    /// The first keyword that the input starts with, which is then left at its last character.
    ///
    /// A keyword ends where the two differ in bit 7 alone, so a shifted letter abbreviates it.
    fn keyword(&mut self, system: &mut System) -> Option<u8> {
        let letter = |system: &mut System, index: u8| system.get(rom::KEYWORDS.plus(index));
        let (mut index, mut token) = (0u8, Token::End.byte());
        while letter(system, index) != 0 {
            system.charge(Editing::KeywordTried);
            let mut input = self.input;
            loop {
                match system.get(LINE_BUFFER.plus(input)) ^ letter(system, index) {
                    0 => (input, index) = (input.wrapping_add(1), index.checked_add(1)?),
                    0x80 => {
                        self.input = input.max(self.input);
                        return Some(token);
                    }
                    _ => break,
                }
            }
            while letter(system, index) < 0x80 {
                system.charge(Editing::KeywordLetterPassed);
                index = index.checked_add(1)?;
            }
            (index, token) = (index.checked_add(1)?, token.checked_add(1)?);
        }
        None
    }
}
