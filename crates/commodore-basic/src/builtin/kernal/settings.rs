//! The jump table's calls that only store or fetch a variable.

use super::files::Device;
use crate::builtin::system::{Step, System};
use crate::builtin::traps::Trap;
use crate::costs::kernal::Call;
use crate::sysvar::{FA, FNADR, FNLEN, LA, MEMSIZ, MEMSTR, MSGFLG, RSSTAT, SA, STATUS, TIMOUT};
use crate::variable::Var;

pub(super) const TRAPS: &[Trap] = &[
    Trap::new(0xE500, "IOBASE", |system| {
        system.charge(Call::AddressMoved);
        system.set_xy(super::io::KEY_COLUMNS.address);
        Ok(())
    }),
    Trap::new(0xFDF9, "SETNAM", |system| {
        let (length, address) = (system.cpu().a, system.xy());
        system.set(FNLEN, length);
        system.set(FNADR, address);
        system.charge(Call::FileDescribed);
        Ok(())
    }),
    Trap::new(0xFE00, "SETLFS", |system| {
        let cpu = system.cpu();
        for (variable, value) in [(LA, cpu.a), (FA, cpu.x), (SA, cpu.y)] {
            system.set(variable, value);
        }
        system.charge(Call::FileDescribed);
        Ok(())
    }),
    Trap::new(0xFE07, "READST", read_status),
    Trap::new(0xFE18, "SETMSG", |system| {
        store_a(system, MSGFLG)?;
        let status = system.get(STATUS);
        system.load_a(status);
        Ok(())
    }),
    Trap::new(0xFE1C, "add_to_status", |system| {
        let bits = system.cpu().a;
        let status = system.update(STATUS, |status| status | bits);
        system.load_a(status);
        Ok(())
    }),
    Trap::new(0xFE21, "SETTMO", |system| store_a(system, TIMOUT)),
    Trap::new(0xFE25, "MEMTOP", |system| read_or_set(system, MEMSIZ)),
    Trap::new(0xFE27, "read_memory_top", |system| read(system, MEMSIZ)),
    Trap::new(0xFE2D, "set_memory_top", |system| set(system, MEMSIZ)),
    Trap::new(0xFE34, "MEMBOT", |system| read_or_set(system, MEMSTR)),
];

fn read_status(system: &mut System) -> Step {
    system.charge(Call::StatusRead);
    let device = system.get(FA);
    let status = if Device::numbered(device) == Device::Rs232 {
        let status = system.get(RSSTAT);
        system.set(RSSTAT, 0);
        status
    } else {
        system.get(STATUS)
    };
    system.load_a(status);
    system.cpu().p.set_carry(device >= 2);
    Ok(())
}

fn store_a(system: &mut System, variable: Var<u8>) -> Step {
    system.charge(Call::FlagsSet);
    let value = system.cpu().a;
    system.set(variable, value);
    Ok(())
}

/// Carry set reads an address into X and Y, and carry clear sets it from them.
fn read_or_set(system: &mut System, variable: Var<u16>) -> Step {
    if system.cpu().p.carry() { read(system, variable) } else { set(system, variable) }
}

fn read(system: &mut System, variable: Var<u16>) -> Step {
    system.charge(Call::AddressMoved);
    let address = system.get(variable);
    system.set_xy(address);
    Ok(())
}

fn set(system: &mut System, variable: Var<u16>) -> Step {
    system.charge(Call::AddressMoved);
    let address = system.xy();
    system.set(variable, address);
    Ok(())
}
