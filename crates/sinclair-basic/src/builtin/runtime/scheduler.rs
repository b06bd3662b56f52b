//! Taking turns between firmware steps, the time that they owe, and the real CPU.

use machine::cost::Reading;
use machine::firmware::{Debts, Place, Progress};
use machine::{Cycles, Fault, Hardware, Limits, Stop};
use serde::{Deserialize, Serialize};
use spectrum::Spectrum;

use super::image::RESUME_CODE;
use super::{Routine, System, errors, table};
use crate::address::Address;
use crate::costs::Ledger;
use crate::landmark::{self, Landmark};

/// The most routines in one step, so that no loop of them keeps time from passing.
const ROUTINES_PER_STEP: u8 = 200;
/// The least that a step costs: the trap opcode's two fetches.
const SHORTEST_STEP: Cycles = Cycles(8);

/// All that the built-in firmware keeps outside the machine's memory and registers.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct BuiltIn {
    one_key_entry: bool,
    /// The time that must pass before the CPU goes on.
    owed: Cycles,
    debts: Debts<Cycles>,
    #[serde(skip)]
    ledger: Ledger,
}

impl BuiltIn {
    pub(crate) fn new(one_key_entry: bool) -> Self {
        Self { one_key_entry, ..Self::default() }
    }

    /// For [`Machine::run`](machine::Machine::run).
    pub(crate) fn run(
        &mut self,
        hardware: &mut Spectrum,
        progress: &mut Progress,
        limits: &Limits,
    ) -> Stop {
        if let Some(fault) = progress.fault() {
            return Stop::Fault(fault.clone());
        }
        if hardware.now() >= limits.deadline {
            return Stop::Deadline;
        }
        if self.owed == Cycles(0) {
            landmark::offer_typed_key(hardware, progress);
        }
        let (one_key_entry, ledger) = (self.one_key_entry, std::mem::take(&mut self.ledger));
        let sys = System { hardware, progress, one_key_entry, ledger, fuel: 0 };
        let mut run = Run { sys, owed: self.owed, debts: &mut self.debts, limits };
        let stop = loop {
            if let Some(stop) = run.advance() {
                break stop;
            }
        };
        (self.owed, self.ledger) = (run.owed, run.sys.ledger);
        stop
    }

    pub(crate) fn read_meter(&mut self) -> Reading {
        self.ledger.read_meter()
    }
}

struct Run<'a> {
    sys: System<'a>,
    owed: Cycles,
    debts: &'a mut Debts<Cycles>,
    limits: &'a Limits<'a>,
}

impl Run<'_> {
    /// Moves the clock by a step, a payment or a stretch of real code.
    #[inline]
    fn advance(&mut self) -> Option<Stop> {
        if self.is_due_at_hook() {
            if let Some(routine) = table::routine_at(self.pc()) {
                self.step(routine);
                if self.sys.hardware.has_watch_hit() {
                    // The rest stays owed, so the statement that made the access is still current.
                    self.pay(Cycles(1));
                    return self.sys.hardware.debug_stop();
                }
            } else if self.pc() != RESUME_CODE {
                return Some(self.fault());
            }
        }
        if self.owed > Cycles(0) && !self.sys.hardware.interrupt_due() {
            self.pay(self.owed);
        } else {
            self.run_cpu();
        }
        self.arrive()
    }

    /// Runs routines until time has to pass, and notes what they owe.
    #[inline]
    fn step(&mut self, mut routine: &'static Routine) {
        let sys = &mut self.sys;
        sys.ledger.open(sys.hardware);
        sys.fuel = ROUTINES_PER_STEP;
        let next = loop {
            sys.fuel -= 1;
            let next =
                (routine.run)(sys).unwrap_or_else(|report| errors::raise(sys, report.err_nr()));
            match table::routine_at(next) {
                Some(following) if sys.fuel > 0 && !following.is_landmark => routine = following,
                // An interrupt must come back to a hook, for what is still owed to be found again.
                None if sys.cpu().iff1 => {
                    sys.return_to(next);
                    break RESUME_CODE;
                }
                _ => break next,
            }
        };
        sys.cpu().pc = next.0;
        sys.cpu().settle();
        self.owed = sys.ledger.settle(sys.hardware).max(SHORTEST_STEP);
        if let Some(gauge) = sys.ledger.meter() {
            gauge.arrive(sys.hardware);
        }
    }

    #[inline]
    fn pay(&mut self, time: Cycles) {
        self.owed = self.owed.since(self.sys.hardware.idle(time, self.limits.deadline));
    }

    fn run_cpu(&mut self) {
        if self.owed > Cycles(0) {
            self.debts.suspend(self.place(), std::mem::take(&mut self.owed));
        }
        if let Some(gauge) = self.sys.ledger.meter() {
            gauge.step(self.sys.hardware);
        } else if self.limits.step {
            self.sys.hardware.step();
        } else {
            self.sys.hardware.run(self.limits.deadline);
        }
        if self.sys.hardware.at_hook() {
            self.owed = self.debts.resume(self.place()).unwrap_or_default();
        }
    }

    /// Does what happens on coming to the present place, and says whether the run ends here.
    #[inline]
    fn arrive(&mut self) -> Option<Stop> {
        let (settled, limits) = (self.owed == Cycles(0), self.limits);
        let mut event = None;
        if settled && let Some(landmark) = Landmark::reached(self.sys.hardware) {
            event = landmark.arrive(self.sys.hardware, self.sys.progress, limits);
        }
        let late = self.sys.hardware.now() >= limits.deadline;
        let stepped = limits.step && (settled || !late);
        (self.sys.hardware.debug_stop().filter(|stop| settled || *stop != Stop::Breakpoint))
            .or(event)
            .or(stepped.then_some(Stop::Step))
            .or(late.then_some(Stop::Deadline))
    }

    #[inline]
    fn is_due_at_hook(&self) -> bool {
        self.owed == Cycles(0) && self.sys.hardware.at_hook()
    }

    #[inline]
    fn pc(&self) -> Address {
        Address(self.sys.hardware.cpu().pc)
    }

    fn place(&self) -> Place {
        Place { pc: self.pc().0, sp: self.sys.hardware.cpu().sp }
    }

    #[cold]
    fn fault(&mut self) -> Stop {
        let fault =
            Fault::MissingRoutine { address: self.pc().0, line: self.sys.progress.status().line };
        self.sys.progress.set_fault(fault.clone());
        Stop::Fault(fault)
    }
}
