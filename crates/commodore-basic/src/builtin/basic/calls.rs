//! Subroutine calls that can be resumed, and the conventions by which routines pass values.

use crate::builtin::system::{Step, System};
use crate::builtin::traps::Trap;
use crate::variable::Var;

/// Real code that loops for ever.
const ENDLESS_LOOP: u16 = 0xBF53;

/// The entries of the KERNAL's jump table that BASIC uses.
#[derive(Clone, Copy)]
pub(super) enum Kernal {
    Open = 0xFFC0,
    Close = 0xFFC3,
    SelectInput = 0xFFC6,
    SelectOutput = 0xFFC9,
    ResetChannels = 0xFFCC,
    ReadCharacter = 0xFFCF,
    WriteCharacter = 0xFFD2,
    Load = 0xFFD5,
    Save = 0xFFD8,
    TestStopKey = 0xFFE1,
    GetKey = 0xFFE4,
    CloseAll = 0xFFE7,
}

impl Kernal {
    /// Goes where the table's `JMP` leads.
    #[inline]
    pub(super) fn enter(self, system: &mut System) -> Step {
        const JMP: u8 = 0x4C;
        const JMP_INDIRECT: u8 = 0x6C;
        let entry = self as u16;
        let operand = system.word_at(entry + 1);
        let routine = match system.read(entry) {
            JMP => operand,
            JMP_INDIRECT => system.word_at(operand),
            _ => entry,
        };
        system.enter(routine)
    }

    /// Calls it, and goes on with `next`.
    #[inline]
    pub(super) fn then(self, system: &mut System, next: Trap) -> Step {
        system.then(|system| self.enter(system), next)
    }
}

impl System<'_> {
    /// Calls a subroutine and goes on with `next`: at once, or when its `RTS` comes if it yields.
    #[inline]
    pub(super) fn then<T>(&mut self, work: impl FnOnce(&mut Self) -> Step<T>, next: Trap) -> Step {
        self.nested(next.address, work)?;
        self.go_on(next)
    }

    /// Goes on with `next` within this step.
    #[inline]
    pub(super) fn go_on(&mut self, next: Trap) -> Step {
        (next.routine)(self)
    }

    /// Returns, and saves a step if that leads to `expected`.
    #[inline]
    pub(super) fn return_into(&mut self, expected: Trap) -> Step {
        let top = self.cpu().s;
        if self.pull_return() == expected.address {
            return self.go_on(expected);
        }
        self.cpu().s = top;
        Ok(())
    }

    /// Goes on with `next` once all that is owed has been paid.
    #[inline]
    pub(super) fn later<T>(&mut self, next: Trap) -> Step<T> {
        self.jump(next.address)
    }

    /// Goes on through a vector, which usually still leads to `default`.
    #[inline]
    pub(super) fn through(&mut self, vector: Var<u16>, default: Trap) -> Step {
        if self.leads_to(vector, &default) {
            self.go_on(default)
        } else {
            self.jump_through(vector)
        }
    }

    #[inline]
    pub(super) fn leads_to(&mut self, vector: Var<u16>, trap: &Trap) -> bool {
        self.get(vector) == trap.address && self.stands(trap.address)
    }

    /// Never goes on, as the original does not when its data is corrupt. Interrupts still do.
    #[cold]
    pub(super) fn hang<T>(&mut self) -> Step<T> {
        self.jump(ENDLESS_LOOP)
    }

    #[inline]
    pub(super) fn word_at(&mut self, address: u16) -> u16 {
        self.get(Var::at(address))
    }

    #[inline]
    pub(super) fn set_word_at(&mut self, address: u16, word: u16) {
        self.set(Var::at(address), word);
    }

    /// Leaves the word on the stack with its low byte first.
    #[inline]
    pub(super) fn push_word(&mut self, word: u16) {
        let [low, high] = word.to_le_bytes();
        self.push(high);
        self.push(low);
    }

    #[inline]
    pub(super) fn pull_word(&mut self) -> u16 {
        u16::from_le_bytes([self.pull(), self.pull()])
    }

    /// Leaves the bytes on the stack in their order.
    #[inline]
    pub(super) fn push_bytes<const N: usize>(&mut self, bytes: [u8; N]) {
        for byte in bytes.into_iter().rev() {
            self.push(byte);
        }
    }

    #[inline]
    pub(super) fn pull_bytes<const N: usize>(&mut self) -> [u8; N] {
        std::array::from_fn(|_| self.pull())
    }

    #[inline]
    pub(super) fn bytes_at<const N: usize>(&mut self, address: u16) -> [u8; N] {
        std::array::from_fn(|index| self.read(address.wrapping_add(index as u16)))
    }

    #[inline]
    pub(super) fn set_bytes_at(&mut self, address: u16, bytes: &[u8]) {
        for (index, &byte) in bytes.iter().enumerate() {
            self.write(address.wrapping_add(index as u16), byte);
        }
    }

    /// The address in A (low) and Y (high).
    #[inline]
    pub(super) fn ay(&mut self) -> u16 {
        u16::from_le_bytes([self.cpu().a, self.cpu().y])
    }

    #[inline]
    pub(super) fn set_ay(&mut self, address: u16) {
        [self.cpu().a, self.cpu().y] = address.to_le_bytes();
    }
}
