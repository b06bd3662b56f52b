//! The run loop: real instructions, firmware steps, and the time that steps owe.

use machine::firmware::Place;
use machine::{Cycles, Fault, Hardware, Limits, Machine, Stop};

use super::{Booted, Computer};
use crate::builtin::{self, System, Trap};
use crate::landmarks::is_firmware;
use crate::original;

impl Computer {
    pub(super) fn run_to_stop(&mut self, limits: &Limits) -> Stop {
        if let Some(fault) = self.observer.progress.fault() {
            return Stop::Fault(fault.clone());
        }
        while self.hardware.now() < limits.deadline {
            if let Some(stop) = self.advance(limits) {
                return stop;
            }
        }
        Stop::Deadline
    }

    /// Moves the clock on, to the next place at which anything has to be decided.
    #[inline]
    fn advance(&mut self, limits: &Limits) -> Option<Stop> {
        if self.owed == Cycles(0) {
            if let Some(trap) = self.trap_to_run() {
                self.owed = self.system().step(trap);
                self.observer.top_up_key_queue(&mut self.hardware);
                // The next statement must not be counted before a watch is reported.
                if let Some(watch @ Stop::Watch(_)) = self.hardware.take_debug_stop() {
                    self.pay(Cycles(1), Cycles::NEVER);
                    return Some(watch);
                }
            } else if let Some(fault) = self.fault_ahead() {
                self.observer.progress.set_fault(fault.clone());
                return Some(Stop::Fault(fault));
            } else {
                self.execute(limits);
                return self.arrive(limits);
            }
        }
        self.pay(self.owed, limits.deadline);
        self.arrive(limits)
    }

    fn system(&mut self) -> System<'_> {
        System::new(
            &mut self.hardware,
            &mut self.storage,
            &mut self.observer.progress,
            &mut self.bill,
        )
    }

    #[inline]
    fn place(&self) -> Place {
        let cpu = self.hardware.cpu();
        Place { pc: cpu.pc, sp: cpu.s.into() }
    }

    #[inline]
    fn trap_to_run(&mut self) -> Option<&'static Trap> {
        let pc = self.hardware.cpu().pc;
        match self.booted {
            _ if self.hardware.interrupt_is_due() => None,
            Booted::BuiltIn => builtin::standing_at(&self.hardware, pc),
            Booted::Original(_)
                if original::needs_device(pc) && is_firmware(&self.hardware, pc) =>
            {
                original::overhear(&mut self.system(), pc);
                original::stand_in(pc, self.storage.has_drive())
            }
            Booted::Original(_) => None,
        }
    }

    /// A `JAM` that is no trap: a gap in our ROM, or a program that has crashed.
    fn fault_ahead(&self) -> Option<Fault> {
        let address = self.hardware.cpu().pc;
        if self.hardware.interrupt_is_due() || !mos6502::is_jam(self.hardware.peek(address)) {
            return None;
        }
        let line = self.observer.progress.status().line;
        Some(if self.is_built_in() && is_firmware(&self.hardware, address) {
            Fault::MissingRoutine { address, line }
        } else {
            Fault::LockedUp { address, line }
        })
    }

    /// Runs real code, one instruction at a time if something must be looked at after each.
    fn execute(&mut self, limits: &Limits) {
        let returns_to_real_code = |debt: Place| {
            !self.is_built_in() || builtin::standing_at(&self.hardware, debt.pc).is_none()
        };
        if limits.step
            || self.bill.meter.is_some()
            || self.observer.progress.has_typed()
            || self.debts.latest().is_some_and(returns_to_real_code)
        {
            self.execute_one();
        } else {
            self.hardware.run(limits.deadline);
        }
    }

    fn execute_one(&mut self) {
        let unstalled =
            |computer: &Self| computer.hardware.now().since(computer.hardware.stalled());
        let (place, start) = (self.place(), unstalled(self));
        let is_interrupt = self.hardware.interrupt_is_due();
        self.hardware.step();
        let cycles = unstalled(self).since(start);
        if let Some(meter) = &mut self.bill.meter {
            if is_interrupt {
                meter.enter_interrupt(place);
            }
            meter.spend(&[cycles.0 as f64]);
        }
        self.observer.top_up_key_queue(&mut self.hardware);
    }

    /// Pays some of what is owed, or sets it aside for an interrupt.
    #[inline]
    fn pay(&mut self, most: Cycles, deadline: Cycles) {
        if self.hardware.interrupt_is_due() {
            self.debts.suspend(self.place(), std::mem::take(&mut self.owed));
            self.execute_one();
        } else {
            self.owed = self.owed - self.hardware.idle(most, deadline);
        }
    }

    /// Takes up the debt of an interrupted step that the CPU has come back to.
    fn resume_debt(&mut self, latest: Place) {
        let place = self.place();
        if let Some(owed) = self.debts.resume(place) {
            self.owed = owed;
        } else if place.sp > latest.sp {
            // The handler has thrown its return address away.
            self.debts.resume(latest);
        }
    }

    /// Looks at where the CPU has got to.
    #[inline]
    fn arrive(&mut self, limits: &Limits) -> Option<Stop> {
        if let Some(latest) = self.debts.latest().filter(|_| self.owed == Cycles(0)) {
            self.resume_debt(latest);
        }
        let place = self.place();
        if let Some(meter) = &mut self.bill.meter {
            meter.arrive(place);
        }
        let debug_stop = self.hardware.take_debug_stop();
        if self.owed > Cycles(0) {
            return debug_stop.filter(|stop| *stop != Stop::Breakpoint);
        }
        let is_about_to_execute = !self.hardware.interrupt_is_due();
        let sighting = is_about_to_execute.then(|| self.observer.observe(&self.hardware, limits));
        debug_stop.or(sighting.flatten()).or(limits.step.then_some(Stop::Step))
    }
}
