//! The machine as a routine sees it.

use machine::Cycles;
use machine::cost::Cause;
use machine::firmware::Progress;
use spectrum::Spectrum;
use z80::Cpu;

use super::Flow;
use crate::address::Address;
use crate::costs::Ledger;
use crate::sysvar::{Flag, Variable};

/// The hardware, and the account of what the step under way costs.
///
/// No time passes within a step. It runs routine after routine until one calls
/// [`System::end_step`] or leads to real code; then its cost is paid, and interrupts are taken.
pub(crate) struct System<'a> {
    pub(crate) hardware: &'a mut Spectrum,
    pub(crate) progress: &'a mut Progress,
    /// Whether the prompt takes a keyword from one key, as the original does.
    pub(crate) one_key_entry: bool,
    pub(super) ledger: Ledger,
    /// The routines that the step may still run.
    pub(super) fuel: u8,
}

/// Room on the machine's stack for `WORDS` words that must outlast a call.
///
/// It is as large as what the original keeps there, since programs can see the stack's depth.
#[derive(Clone, Copy)]
pub(crate) struct Frame<const WORDS: usize> {
    padding: u16,
}

impl<const WORDS: usize> Frame<WORDS> {
    pub(crate) const fn of_bytes(size: u16) -> Self {
        Self { padding: size - 2 * WORDS as u16 }
    }
}

/// Something in memory that has a name and a type.
pub(crate) trait Place: Copy {
    type Value;

    fn load(self, sys: &mut System) -> Self::Value;
    fn store(self, sys: &mut System, value: Self::Value);
}

impl System<'_> {
    /// The registers. The program counter means nothing during a step.
    #[inline]
    pub(crate) fn cpu(&mut self) -> &mut Cpu {
        self.hardware.cpu_mut()
    }

    #[inline]
    pub(crate) fn byte(&mut self, at: Address) -> u8 {
        self.hardware.read(at.0)
    }

    #[inline]
    pub(crate) fn set_byte(&mut self, at: Address, value: u8) {
        self.hardware.write(at.0, value);
    }

    #[inline]
    pub(crate) fn word(&mut self, at: Address) -> u16 {
        self.hardware.read_word(at.0)
    }

    #[inline]
    pub(crate) fn set_word(&mut self, at: Address, value: u16) {
        self.hardware.write_word(at.0, value);
    }

    #[inline]
    pub(crate) fn bytes<const N: usize>(&mut self, at: Address) -> [u8; N] {
        self.hardware.read_bytes(at.0)
    }

    #[inline]
    pub(crate) fn set_bytes(&mut self, at: Address, bytes: &[u8]) {
        for (offset, &byte) in bytes.iter().enumerate() {
            self.set_byte(at + offset as u16, byte);
        }
    }

    /// The same for a few bytes, in one go.
    #[inline]
    pub(crate) fn set_array<const N: usize>(&mut self, at: Address, bytes: [u8; N]) {
        self.hardware.write_bytes(at.0, bytes);
    }

    /// Reads a system variable or flag.
    #[inline]
    pub(crate) fn get<P: Place>(&mut self, place: P) -> P::Value {
        place.load(self)
    }

    /// Writes a system variable or flag.
    #[inline]
    pub(crate) fn set<P: Place>(&mut self, place: P, value: P::Value) {
        place.store(self, value);
    }

    #[inline]
    pub(crate) fn stack_pointer(&mut self) -> Address {
        Address(self.cpu().sp)
    }

    #[inline]
    pub(crate) fn set_stack_pointer(&mut self, to: Address) {
        self.cpu().sp = to.0;
    }

    /// Pushes a word on the machine's stack.
    #[inline]
    pub(crate) fn push(&mut self, value: u16) {
        let top = self.stack_pointer() - 2;
        self.set_stack_pointer(top);
        self.set_word(top, value);
    }

    /// Pops a word off the machine's stack.
    #[inline]
    pub(crate) fn pop(&mut self) -> u16 {
        let top = self.stack_pointer();
        self.set_stack_pointer(top + 2);
        self.word(top)
    }

    /// Puts a frame on the machine's stack.
    #[inline]
    pub(crate) fn enter<const WORDS: usize>(&mut self, frame: Frame<WORDS>, words: [u16; WORDS]) {
        self.lower_stack(frame.padding);
        words.into_iter().rev().for_each(|word| self.push(word));
    }

    /// Takes a frame off the machine's stack.
    #[inline]
    pub(crate) fn leave<const WORDS: usize>(&mut self, frame: Frame<WORDS>) -> [u16; WORDS] {
        let words = std::array::from_fn(|_| self.pop());
        self.lower_stack(frame.padding.wrapping_neg());
        words
    }

    /// Does work for which the original's stack is deeper by `bytes`, and so runs out sooner.
    #[inline]
    pub(crate) fn deeper<T>(&mut self, bytes: u16, work: impl FnOnce(&mut Self) -> T) -> T {
        self.lower_stack(bytes);
        let result = work(self);
        self.lower_stack(bytes.wrapping_neg());
        result
    }

    #[inline]
    fn lower_stack(&mut self, bytes: u16) {
        let top = self.stack_pointer() - bytes;
        self.set_stack_pointer(top);
    }

    /// Makes the next return lead to `then`.
    #[inline]
    pub(crate) fn return_to(&mut self, then: Address) {
        self.push(then.0);
    }

    /// Goes to `routine`, whose return leads to `then`.
    #[inline]
    pub(crate) fn call(&mut self, routine: Address, then: Address) -> Flow {
        self.return_to(then);
        Ok(routine)
    }

    /// Returns to the address on top of the machine's stack.
    #[inline]
    pub(crate) fn ret(&mut self) -> Flow {
        Ok(Address(self.pop()))
    }

    /// Lets the time owed so far pass before whatever follows this routine.
    #[inline]
    pub(crate) fn end_step(&mut self) {
        self.fuel = 0;
    }

    /// Sets or clears bits of the F register.
    #[inline]
    pub(crate) fn set_cpu_flag(&mut self, mask: u8, on: bool) {
        let cpu = self.cpu();
        cpu.f = if on { cpu.f | mask } else { cpu.f & !mask };
    }

    /// The account, for arithmetic to charge its work to.
    #[inline]
    pub(crate) fn ledger(&mut self) -> &mut Ledger {
        &mut self.ledger
    }

    /// Owes what the original spends on one piece of work.
    #[inline]
    pub(crate) fn charge(&mut self, cause: impl Cause) {
        self.ledger.charge(cause, 1);
    }

    /// Owes it several times over.
    #[inline]
    pub(crate) fn charge_times(&mut self, cause: impl Cause, times: impl Into<u32>) {
        self.ledger.charge(cause, times.into());
    }

    /// Owes a wait of a known length, which contention does not stretch.
    #[inline]
    pub(crate) fn spend(&mut self, time: Cycles) {
        self.ledger.spend(time);
    }
}

impl Place for Variable<u8> {
    type Value = u8;

    #[inline]
    fn load(self, sys: &mut System) -> u8 {
        sys.byte(self.address())
    }

    #[inline]
    fn store(self, sys: &mut System, value: u8) {
        sys.set_byte(self.address(), value);
    }
}

impl Place for Variable<u16> {
    type Value = u16;

    #[inline]
    fn load(self, sys: &mut System) -> u16 {
        sys.word(self.address())
    }

    #[inline]
    fn store(self, sys: &mut System, value: u16) {
        sys.set_word(self.address(), value);
    }
}

impl Place for Variable<Address> {
    type Value = Address;

    #[inline]
    fn load(self, sys: &mut System) -> Address {
        Address(sys.word(self.address()))
    }

    #[inline]
    fn store(self, sys: &mut System, value: Address) {
        sys.set_word(self.address(), value.0);
    }
}

impl Place for Flag {
    type Value = bool;

    #[inline]
    fn load(self, sys: &mut System) -> bool {
        sys.get(self.variable) & self.mask != 0
    }

    #[inline]
    fn store(self, sys: &mut System, on: bool) {
        let others = sys.get(self.variable) & !self.mask;
        sys.set(self.variable, if on { others | self.mask } else { others });
    }
}
