//! The work of the default interrupt handlers. Their entries and exits are real code in the image.

use super::io::CIA2_INTERRUPTS;
use super::rom::{INTERRUPT_KEY_SCAN, NMI_EXIT};
use super::{cursor, keyboard, reset};
use crate::builtin::system::{Step, System};
use crate::builtin::traps::Trap;
use crate::costs::kernal::Interrupt;
use crate::sysvar::{CAS1, ISTOP, R6510};
use crate::variable::Var;

const RESTORE_KEY: u16 = 0xFE5E;
const STOP_KEY_TESTED: u16 = 0xFE64;
const WARM_START: u16 = 0xFE66;

pub(super) const TRAPS: &[Trap] = &[
    Trap::new(0xEA34, "blink_cursor", |system| {
        cursor::blink(system);
        run_tape_motor(system)
    }),
    Trap::new(0xEA61, "run_tape_motor", run_tape_motor),
    Trap::new(0xFE4C, "find_nmi_source", find_nmi_source),
    Trap::new(0xFE56, "offer_nmi_to_cartridge", offer_nmi_to_cartridge),
    Trap::new(RESTORE_KEY, "restore_key", restore_key),
    Trap::new(STOP_KEY_TESTED, "restore_key_with_stop", warm_start_if_stopped),
    Trap::new(WARM_START, "warm_start", warm_start),
    Trap::new(0xFE69, "warm_start_keeping_vectors", warm_start_keeping_vectors),
    Trap::new(0xFE6C, "warm_start_keeping_chips", warm_start_keeping_chips),
    Trap::new(0xFE6F, "warm_start_basic", |system| system.jump_through(BASIC_WARM_START)),
    Trap::new(0xFE72, "ignore_nmi", |system| system.jump(NMI_EXIT)),
];

const CARTRIDGE_NMI: Var<u16> = Var::at(0x8002);
const BASIC_WARM_START: Var<u16> = Var::at(0xA002);

const TAPE_KEYS_UP: u8 = 0x10;
const TAPE_MOTOR_OFF: u8 = 0x20;

fn run_tape_motor(system: &mut System) -> Step {
    system.charge(Interrupt::Housekeeping);
    let port = system.get(R6510);
    if port & TAPE_KEYS_UP != 0 {
        system.set(CAS1, 0);
        system.set(R6510, port | TAPE_MOTOR_OFF);
    } else if system.get(CAS1) == 0 {
        system.set(R6510, port & (TAPE_MOTOR_OFF - 1));
    }
    system.jump(INTERRUPT_KEY_SCAN)
}

fn find_nmi_source(system: &mut System) -> Step {
    system.charge(Interrupt::NmiExamined);
    system.set(CIA2_INTERRUPTS, 0x7F);
    if system.get(CIA2_INTERRUPTS).cast_signed() < 0 {
        return system.jump(NMI_EXIT);
    }
    offer_nmi_to_cartridge(system)
}

fn offer_nmi_to_cartridge(system: &mut System) -> Step {
    if reset::has_cartridge(system) {
        return system.jump_through(CARTRIDGE_NMI);
    }
    restore_key(system)
}

fn restore_key(system: &mut System) -> Step {
    // A routine that POKE 808,239 has cut short finds the keys in A.
    system.cpu().a = keyboard::note_stop_key(system);
    system.call_through(ISTOP, STOP_KEY_TESTED)?;
    warm_start_if_stopped(system)
}

fn warm_start_if_stopped(system: &mut System) -> Step {
    let stopped = system.cpu().p.zero();
    system.jump(if stopped { WARM_START } else { NMI_EXIT })
}

/// What `BRK`, or RESTORE with STOP, does: everything is reset but memory.
fn warm_start(system: &mut System) -> Step {
    reset::restore_vectors(system)?;
    warm_start_keeping_vectors(system)
}

fn warm_start_keeping_vectors(system: &mut System) -> Step {
    reset::set_up_chips(system)?;
    warm_start_keeping_chips(system)
}

fn warm_start_keeping_chips(system: &mut System) -> Step {
    reset::set_up_editor(system)?;
    system.jump_through(BASIC_WARM_START)
}
