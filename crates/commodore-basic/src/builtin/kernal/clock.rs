//! The jiffy clock and the STOP key, which its interrupt watches.

use super::keyboard::{self, ONLY_STOP_HELD};
use crate::builtin::system::{Step, System};
use crate::builtin::traps::Trap;
use crate::costs::kernal::{Call, Interrupt};
use crate::sysvar::{ICLRCH, NDX, STKEY, TIME};
use crate::variable::Var;

const STOP_CHANNELS_RESET: u16 = 0xF6F7;

pub(super) const TRAPS: &[Trap] = &[
    Trap::new(0xF69B, "UDTIM", tick),
    Trap::new(0xF6BC, "note_stop_key", note_stop_key),
    Trap::new(0xF6DD, "RDTIM", read),
    Trap::new(0xF6E4, "SETTIM", set),
    Trap::new(0xF6ED, "STOP", |system| {
        system.cpu().a = system.get(STKEY);
        stop_if_a_says_so(system)
    }),
    Trap::new(STOP_CHANNELS_RESET, "finish_stop", finish_stop),
    // Listings disable STOP by poking the low byte of its vector. On the original that lands in the
    // middle of instructions, with the side effects below: a wild clock and a scrambled `LIST`.
    Trap::new(0xF6E1, "stop_disabled_by_225", |system| {
        let pointer = Var::at(system.cpu().x.wrapping_add(0xA4).into());
        system.cpu().a = system.read_at(pointer, 0);
        leave_in_y(system, 0x78);
        set(system)
    }),
    Trap::new(0xF6EA, "stop_disabled_by_234", |system| {
        leave_in_y(system, 0x58);
        Ok(())
    }),
    Trap::new(0xF6EC, "stop_disabled_by_236", |_| Ok(())),
    Trap::new(0xF6EF, "stop_disabled_by_239", stop_if_a_says_so),
    Trap::new(0xF6FA, "stop_disabled_by_250", |_| Ok(())),
];

const JIFFIES_IN_A_DAY: u32 = 24 * 60 * 60 * 60;

fn jiffies(system: &mut System) -> [u8; 3] {
    [0, 1, 2].map(|index| system.get(TIME.plus(index)))
}

fn set_jiffies(system: &mut System, bytes: [u8; 3]) {
    for (index, byte) in (0..).zip(bytes) {
        system.set(TIME.plus(index), byte);
    }
}

/// The clock shows 24:00:00 for a jiffy before it starts again.
fn tick(system: &mut System) -> Step {
    system.charge(Interrupt::ClockTicked);
    let [high, middle, low] = jiffies(system);
    let now = u32::from_be_bytes([0, high, middle, low]) + 1;
    let [_, bytes @ ..] = if now > JIFFIES_IN_A_DAY { 0 } else { now }.to_be_bytes();
    set_jiffies(system, bytes);
    system.cpu().p.set_carry(true);
    note_stop_key(system)
}

fn note_stop_key(system: &mut System) -> Step {
    let rows = keyboard::note_stop_key(system);
    system.cpu().x = rows;
    system.load_a(rows);
    Ok(())
}

fn read(system: &mut System) -> Step {
    system.charge(Call::ClockRead);
    let [high, middle, low] = jiffies(system);
    (system.cpu().a, system.cpu().x, system.cpu().y) = (low, middle, high);
    system.test(high);
    system.cpu().p.set_interrupt_disable(false);
    Ok(())
}

fn set(system: &mut System) -> Step {
    system.charge(Call::ClockSet);
    let bytes = [system.cpu().y, system.cpu().x, system.cpu().a];
    set_jiffies(system, bytes);
    system.cpu().p.set_interrupt_disable(false);
    Ok(())
}

fn leave_in_y(system: &mut System, value: u8) {
    system.charge(Call::StopSkipped);
    system.cpu().y = value;
    system.test(value);
}

/// Sets Z if STOP is held, and then also resets the channels and empties the key queue.
fn stop_if_a_says_so(system: &mut System) -> Step {
    system.charge(Call::StopTested);
    let rows = system.cpu().a;
    system.test(rows.wrapping_sub(ONLY_STOP_HELD));
    system.cpu().p.set_carry(rows >= ONLY_STOP_HELD);
    if rows != ONLY_STOP_HELD {
        return Ok(());
    }
    system.call_through(ICLRCH, STOP_CHANNELS_RESET)?;
    finish_stop(system)
}

fn finish_stop(system: &mut System) -> Step {
    system.set(NDX, 0);
    system.test(0);
    system.cpu().p.set_carry(true);
    Ok(())
}
