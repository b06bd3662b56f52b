//! What a firmware routine runs on: memory, the CPU's registers and stack, and a bill for time.
//!
//! A routine runs within one *step*, in which no emulated time passes; what it charges is paid
//! afterwards. It ends by returning `Ok(())`, which is an `RTS`, or with a [`Yield`], which leaves
//! the CPU at another address. Whatever is to happen after that is on the 6502's stack.

use c64::C64;
use machine::Cycles;
use machine::cost::Cause;
use machine::firmware::Progress;
use mos6502::Cpu;

use super::bill::Bill;
use super::traps::{self, TRAP_OPCODE, Trap};
use crate::storage::Storage;
use crate::variable::{Stored, Var};

const STACK_PAGE: u16 = 0x0100;

/// Vectors can be made to point in a circle, which must not overflow the host's stack.
const DEEPEST_CALL_WITHIN_A_STEP: u8 = 8;

/// The step is over, and the program counter says where the machine goes on.
#[derive(Debug)]
#[must_use]
pub(crate) struct Yield(());

/// The result of work that may have to end the step.
pub(crate) type Step<T = ()> = Result<T, Yield>;

/// The machine as the built-in firmware sees it.
pub(crate) struct System<'a> {
    pub(crate) hardware: &'a mut C64,
    pub(crate) storage: &'a mut Storage,
    pub(super) progress: &'a mut Progress,
    bill: &'a mut Bill,
    depth: u8,
    /// Real instructions that have been run in the middle of this step.
    pub(super) instructions_run: u32,
}

impl<'a> System<'a> {
    #[inline]
    pub(crate) fn new(
        hardware: &'a mut C64,
        storage: &'a mut Storage,
        progress: &'a mut Progress,
        bill: &'a mut Bill,
    ) -> Self {
        Self { hardware, storage, progress, bill, depth: 0, instructions_run: 0 }
    }

    /// Runs one step, and gives what it costs.
    #[inline]
    pub(crate) fn step(mut self, trap: &Trap) -> Cycles {
        if (trap.routine)(&mut self).is_ok() {
            self.cpu().pc = self.pull_return();
        }
        self.bill.settle()
    }
}

/// Memory, with the side effects that the CPU's accesses have.
impl System<'_> {
    #[inline]
    pub(crate) fn read(&mut self, address: u16) -> u8 {
        self.hardware.read(address)
    }

    #[inline]
    pub(crate) fn write(&mut self, address: u16, value: u8) {
        self.hardware.write(address, value);
    }

    #[inline]
    pub(crate) fn get<T: Stored>(&mut self, variable: Var<T>) -> T {
        T::load(variable.address, |address| self.read(address))
    }

    #[inline]
    pub(crate) fn set<T: Stored>(&mut self, variable: Var<T>, value: T) {
        value.store(variable.address, |address, byte| self.write(address, byte));
    }

    /// Replaces a variable by a function of itself, and returns the new value.
    #[inline]
    pub(crate) fn update<T: Stored>(&mut self, variable: Var<T>, change: impl FnOnce(T) -> T) -> T {
        let value = change(self.get(variable));
        self.set(variable, value);
        value
    }

    /// The byte at `(pointer),index`.
    #[inline]
    pub(crate) fn read_at(&mut self, pointer: Var<u16>, index: u8) -> u8 {
        let address = self.get(pointer).wrapping_add(index.into());
        self.read(address)
    }

    #[inline]
    pub(crate) fn write_at(&mut self, pointer: Var<u16>, index: u8, value: u8) {
        let address = self.get(pointer).wrapping_add(index.into());
        self.write(address, value);
    }
}

/// Registers and the stack.
impl System<'_> {
    #[inline]
    pub(crate) fn cpu(&mut self) -> &mut Cpu {
        self.hardware.cpu_mut()
    }

    /// Sets N and Z as loading the value would.
    #[inline]
    pub(crate) fn test(&mut self, value: u8) {
        self.cpu().p.set_nz(value);
    }

    /// The word that the KERNAL passes in X (low) and Y.
    pub(super) fn xy(&mut self) -> u16 {
        u16::from_le_bytes([self.cpu().x, self.cpu().y])
    }

    pub(super) fn set_xy(&mut self, word: u16) {
        let [low, high] = word.to_le_bytes();
        (self.cpu().x, self.cpu().y) = (low, high);
        self.test(high);
    }

    /// `LDA`
    #[inline]
    pub(crate) fn load_a(&mut self, value: u8) {
        self.cpu().a = value;
        self.test(value);
    }

    #[inline]
    pub(crate) fn push(&mut self, value: u8) {
        let top = self.cpu().s;
        self.write(STACK_PAGE + u16::from(top), value);
        self.cpu().s = top.wrapping_sub(1);
    }

    #[inline]
    pub(crate) fn pull(&mut self) -> u8 {
        let top = self.cpu().s.wrapping_add(1);
        self.cpu().s = top;
        self.read(STACK_PAGE + u16::from(top))
    }

    /// Stacks what a `JSR` would, for the matching `RTS` to go on at `resume`.
    #[inline]
    pub(crate) fn push_return(&mut self, resume: u16) {
        let [low, high] = resume.wrapping_sub(1).to_le_bytes();
        self.push(high);
        self.push(low);
    }

    /// Unstacks the address at which an `RTS` would go on.
    #[inline]
    pub(crate) fn pull_return(&mut self) -> u16 {
        u16::from_le_bytes([self.pull(), self.pull()]).wrapping_add(1)
    }
}

/// Passing control.
impl System<'_> {
    /// Ends the step, to go on at an address.
    #[inline]
    pub(crate) fn jump<T>(&mut self, address: u16) -> Step<T> {
        self.cpu().pc = address;
        Err(Yield(()))
    }

    /// Ends the step, to go on wherever a vector points.
    #[inline]
    pub(crate) fn jump_through<T>(&mut self, vector: Var<u16>) -> Step<T> {
        let address = self.get(vector);
        self.jump(address)
    }

    /// Ends the step with a `JSR` whose `RTS` comes to `resume`.
    #[inline]
    pub(crate) fn call<T>(&mut self, routine: u16, resume: u16) -> Step<T> {
        self.push_return(resume);
        self.jump(routine)
    }

    /// Does work as a subroutine. If it yields, its `RTS` later comes to `resume`, where a trap
    /// must do whatever the caller does next.
    #[inline]
    pub(crate) fn nested<T>(
        &mut self,
        resume: u16,
        work: impl FnOnce(&mut Self) -> Step<T>,
    ) -> Step<T> {
        self.push_return(resume);
        let result = work(self)?;
        self.cpu().s = self.cpu().s.wrapping_add(2);
        Ok(result)
    }

    /// Goes on at an address: within this step if one of our traps stands there, so that `Ok` means
    /// that the routine has returned.
    pub(crate) fn enter(&mut self, address: u16) -> Step {
        match traps::standing_at(self.hardware, address) {
            Some(trap) if self.depth < DEEPEST_CALL_WITHIN_A_STEP => {
                self.depth += 1;
                let result = (trap.routine)(self);
                self.depth -= 1;
                result
            }
            _ => self.jump(address),
        }
    }

    /// Calls whatever a vector points to, as [`System::nested`] work.
    #[inline]
    pub(crate) fn call_through(&mut self, vector: Var<u16>, resume: u16) -> Step {
        let routine = self.get(vector);
        self.nested(resume, |system| system.enter(routine))
    }

    /// Whether the CPU would find a trap at an address: no patch or bank switch has removed it.
    #[inline]
    pub(crate) fn stands(&self, address: u16) -> bool {
        machine::Hardware::peek(&*self.hardware, address) == TRAP_OPCODE
    }
}

/// Paying for time.
impl System<'_> {
    #[inline]
    pub(crate) fn charge(&mut self, cause: impl Cause) {
        self.bill.charge(cause, 1);
    }

    #[inline]
    pub(crate) fn charge_times(&mut self, cause: impl Cause, times: u32) {
        self.bill.charge(cause, times);
    }

    /// Lets time pass that is not the original's work, and so is not measured.
    pub(crate) fn wait(&mut self, cycles: u32) {
        self.bill.wait(cycles);
    }
}
