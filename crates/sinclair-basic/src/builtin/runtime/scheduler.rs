//! Taking turns between firmware steps, the time that they owe, and the real CPU.

use machine::cost::Reading;
use machine::firmware::{Debts, Place, Progress};
use machine::{Cycles, Fault, Hardware, Limits, Stop};
use serde::{Deserialize, Serialize};
use spectrum::Spectrum;

use super::image::RESUME_CODE;
use super::{Routine, System, errors, table};
use crate::address::Address;
use crate::builtin::{observe, statement};
use crate::costs::Ledger;

/// The most routines in one step, so that no loop of them keeps time from passing.
const ROUTINES_PER_STEP: u8 = 200;
/// The least that a step costs: the trap opcode's two fetches.
const SHORTEST_STEP: Cycles = Cycles(8);

/// A Spectrum on the built-in firmware.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct BuiltIn {
    system: System,
    /// The time that must pass before the CPU goes on.
    owed: Cycles,
    debts: Debts<Cycles>,
}

impl BuiltIn {
    /// Takes over a machine that has the built-in ROM and its hooks.
    pub(crate) fn new(hardware: Spectrum, one_key_entry: bool) -> Self {
        let (progress, ledger) = (Progress::default(), Ledger::default());
        let system = System { hardware, progress, one_key_entry, ledger, fuel: 0 };
        Self { system, owed: Cycles(0), debts: Debts::default() }
    }

    /// Moves the clock by a step, a payment or a stretch of real code.
    #[inline]
    fn advance(&mut self, limits: &Limits) -> Option<Stop> {
        if self.owed == Cycles(0) && self.system.hardware.at_hook() {
            let pc = Address(self.system.hardware.cpu().pc);
            if let Some(routine) = table::routine_at(pc) {
                self.step(routine);
                // The rest stays owed, so that the statement which made the access is still current.
                if let Some(watch @ Stop::Watch(_)) = self.system.hardware.debug_stop() {
                    self.pay(Cycles(1), limits);
                    return Some(watch);
                }
            } else if pc != RESUME_CODE {
                return Some(self.fault(pc));
            }
        }
        if self.owed > Cycles(0) && !self.system.hardware.interrupt_due() {
            self.pay(self.owed, limits);
        } else {
            self.run_cpu(limits);
        }
        self.arrive(limits)
    }

    /// Runs routines until time has to pass, and notes what they owe.
    #[inline]
    fn step(&mut self, mut routine: &'static Routine) {
        let sys = &mut self.system;
        sys.fuel = ROUTINES_PER_STEP;
        let next = loop {
            sys.fuel -= 1;
            let next = (routine.run)(sys).unwrap_or_else(|report| errors::raise(sys, report.err_nr()));
            match table::routine_at(next) {
                Some(_) if sys.fuel == 0 || next == statement::STATEMENT => break next,
                Some(following) => routine = following,
                // An interrupt must come back to a trap, for what is still owed to be found again.
                None if sys.cpu().iff1 => {
                    sys.return_to(next);
                    break RESUME_CODE;
                }
                None => break next,
            }
        };
        let cpu = sys.cpu();
        cpu.pc = next.0;
        cpu.settle();
        self.owed = sys.ledger.settle(&sys.hardware).max(SHORTEST_STEP);
    }

    #[inline]
    fn pay(&mut self, time: Cycles, limits: &Limits) {
        self.owed = self.owed.since(self.system.hardware.idle(time, limits.deadline));
    }

    fn run_cpu(&mut self, limits: &Limits) {
        if self.owed > Cycles(0) {
            self.debts.suspend(self.place(), std::mem::take(&mut self.owed));
        }
        if limits.step {
            self.system.hardware.step();
        } else {
            self.system.hardware.run(limits.deadline);
        }
        if self.system.hardware.at_hook() {
            self.owed = self.debts.resume(self.place()).unwrap_or_default();
        }
    }

    /// Does what happens on coming to the present place, and says whether the run ends here.
    #[inline]
    fn arrive(&mut self, limits: &Limits) -> Option<Stop> {
        let settled = self.owed == Cycles(0);
        let mut event = None;
        if settled && self.system.hardware.at_hook() {
            let pc = Address(self.system.hardware.cpu().pc);
            if table::routine_at(pc).is_none() && pc != RESUME_CODE {
                return Some(self.fault(pc));
            }
            event = observe::arrival(&mut self.system, pc, limits);
        }
        let hardware = &mut self.system.hardware;
        let late = hardware.now() >= limits.deadline;
        let stepped = limits.step && (settled || !late);
        (hardware.debug_stop().filter(|stop| settled || *stop != Stop::Breakpoint))
            .or(event)
            .or(stepped.then_some(Stop::Step))
            .or(late.then_some(Stop::Deadline))
    }

    fn place(&self) -> Place {
        let cpu = self.system.hardware.cpu();
        Place { pc: cpu.pc, sp: cpu.sp }
    }

    #[cold]
    fn fault(&mut self, address: Address) -> Stop {
        let progress = &mut self.system.progress;
        let fault = Fault::MissingRoutine { address: address.0, line: progress.status().line };
        progress.set_fault(fault.clone());
        Stop::Fault(fault)
    }
}

impl crate::system::System for BuiltIn {
    const BUILT_IN: bool = true;

    fn spectrum(&self) -> &Spectrum {
        &self.system.hardware
    }

    fn spectrum_mut(&mut self) -> &mut Spectrum {
        &mut self.system.hardware
    }

    fn progress(&self) -> &Progress {
        &self.system.progress
    }

    fn progress_mut(&mut self) -> &mut Progress {
        &mut self.system.progress
    }

    fn run(&mut self, limits: &Limits) -> Stop {
        if let Some(fault) = self.system.progress.fault() {
            return Stop::Fault(fault.clone());
        }
        if self.system.hardware.now() >= limits.deadline {
            return Stop::Deadline;
        }
        loop {
            if let Some(stop) = self.advance(limits) {
                return stop;
            }
        }
    }

    fn trap_name(&self, address: u16) -> Option<&'static str> {
        table::routine_at(Address(address)).map(|routine| routine.name)
    }

    fn read_meter(&mut self) -> Reading {
        self.system.ledger.read_meter()
    }
}
