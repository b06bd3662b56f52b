//! The program's way to the machine: `PEEK`, `POKE`, `WAIT` and `SYS`.
//!
//! Each reaches memory at the start of a step, so at the instant at which the original would.

use machine::Warning;
use mos6502::Status;

use super::{accumulator, expression, parameters, text};
use crate::builtin::image;
use crate::builtin::system::{Step, System};
use crate::builtin::traps::Trap;
use crate::costs::basic::{Flow, Formula};
use crate::workspace::{SYS_REGISTERS, TARGET, WORD};

pub(super) const TRAPS: &[Trap] = &[
    Trap::new(0xB80D, "PEEK", |system| {
        system.charge(Formula::Peek);
        parameters::address(system)?;
        system.later(PEEK_NOW)
    }),
    Trap::new(0xB824, "POKE", |system| system.then(parameters::address_and_byte, POKE_READ)),
    Trap::new(0xB82D, "WAIT", |system| system.then(parameters::address_and_byte, MASK_READ)),
    Trap::new(0xE12A, "SYS", |system| system.then(expression::number, SYS_READ)),
    Trap::new(0xE130, "SYS to LINNUM", call_machine_code),
    PEEK_NOW,
    POKE_READ,
    POKE_NOW,
    MASK_READ,
    INVERSION_READ,
    SYS_READ,
    SYS_NOW,
    SYS_RETURNED,
];

/// The address passes through [`WORD`], so that is what `PEEK(20)` finds there.
const PEEK_NOW: Trap = Trap::new(0xB816, "PEEK: read", |system| {
    let address = accumulator::get(system).mantissa as u16;
    let kept = system.get(WORD);
    system.set(WORD, address);
    let byte = system.read(address);
    system.set(WORD, kept);
    // `POKE I,PEEK(I)` only copies the ROM to the RAM beneath it, which works.
    if address != kept && image::is_stand_in(system.hardware, address) {
        system.progress.warn(Warning::RomCodeRead);
    }
    accumulator::set_integer(system, byte.into());
    Ok(())
});

const POKE_READ: Trap = Trap::new(0xB827, "POKE: pay", |system| {
    system.charge(Flow::Poke);
    system.later(POKE_NOW)
});

const POKE_NOW: Trap = Trap::new(0xB82A, "POKE: write", |system| {
    let byte = system.cpu().x;
    system.write_at(WORD, 0, byte);
    Ok(())
});

const MASK_READ: Trap = Trap::new(0xB830, "WAIT: inversion", |system| {
    let mask = system.cpu().x;
    system.set(TARGET.low(), mask);
    text::current(system)?;
    if text::is_at_end(system) {
        return wait(system, 0);
    }
    system.then(parameters::comma_and_byte, INVERSION_READ)
});

const INVERSION_READ: Trap = Trap::new(0xB83C, "WAIT: poll", |system| {
    let inversion = system.cpu().x;
    wait(system, inversion)
});

fn wait(system: &mut System, inversion: u8) -> Step {
    /// Real code, since programs wait for single raster lines.
    const POLLING_LOOP: u16 = 0xB840;
    system.charge(Flow::Wait);
    system.set(TARGET.high(), inversion);
    system.cpu().y = 0;
    system.jump(POLLING_LOOP)
}

const SYS_READ: Trap = Trap::new(0xE12D, "SYS: call", |system| {
    parameters::to_address(system)?;
    call_machine_code(system)
});

fn call_machine_code(system: &mut System) -> Step {
    system.charge(Flow::Sys);
    system.push_return(SYS_RETURNED.address);
    system.later(SYS_NOW)
}

/// Apart from the work before it, because the flags may mask interrupts.
const SYS_NOW: Trap = Trap::new(0xE136, "SYS: load registers", |system| {
    let [a, x, y, flags] = system.bytes_at(SYS_REGISTERS.address);
    let cpu = system.cpu();
    (cpu.a, cpu.x, cpu.y, cpu.p) = (a, x, y, Status::from_bits(flags));
    system.jump_through(WORD)
});

const SYS_RETURNED: Trap = Trap::new(0xE147, "SYS: save registers", |system| {
    /// `PHP` sets the break bit and the unused one.
    const PUSHED: u8 = 0x30;
    let cpu = system.cpu();
    let registers = [cpu.a, cpu.x, cpu.y, cpu.p.bits() | PUSHED];
    system.set_bytes_at(SYS_REGISTERS.address, &registers);
    Ok(())
});
