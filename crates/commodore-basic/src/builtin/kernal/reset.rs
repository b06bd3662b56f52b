//! Power-on, and the routines that put one part of the machine back as it was then.

use super::files::Device;
use super::io::*;
use super::keyboard::{CHOOSE_TABLE, JIFFIES_BETWEEN_REPEATS, STOP_COLUMN};
use super::rom::{
    AWAIT_TOP_OF_FRAME, CARTRIDGE_SIGNATURE, DEFAULT_COLOUR, DEFAULT_VECTORS, VIC_DEFAULTS,
};
use super::screen_calls;
use crate::builtin::system::{Step, System};
use crate::builtin::traps::Trap;
use crate::costs::kernal::Reset;
use crate::landmarks::RESET;
use crate::sysvar::*;
use crate::variable::Var;

const TEST_MEMORY: u16 = 0xFCF5;
const FINISH_SET_UP: u16 = 0xFCF8;
const START_BASIC: u16 = 0xFCFE;
const CINT: u16 = 0xFF5B;

pub(super) const TRAPS: &[Trap] = &[
    Trap::new(RESET, "reset", reset),
    Trap::new(0xFCEF, "reset_without_cartridge", reset_without_cartridge),
    Trap::new(0xFCF2, "reset_from_chips", reset_from_chips),
    Trap::new(TEST_MEMORY, "reset_from_memory", |system| {
        set_up_memory(system)?;
        system.jump(FINISH_SET_UP)
    }),
    Trap::new(FINISH_SET_UP, "reset_from_vectors", |system| {
        restore_vectors(system)?;
        system.call(CINT, START_BASIC)
    }),
    Trap::new(0xFCFB, "reset_from_screen", |system| system.call(CINT, START_BASIC)),
    Trap::new(START_BASIC, "start_basic", |system| {
        system.cpu().p.set_interrupt_disable(false);
        system.jump_through(BASIC_COLD_START)
    }),
    Trap::new(0xFCFF, "start_basic_as_it_is", |system| system.jump_through(BASIC_COLD_START)),
    Trap::new(0xFD02, "find_cartridge", |system| {
        let found = has_cartridge(system);
        system.cpu().p.set_zero(found);
        Ok(())
    }),
    Trap::new(0xFD15, "RESTOR", restore_vectors),
    Trap::new(0xFD1A, "VECTOR", move_vectors),
    Trap::new(0xFD50, "RAMTAS", set_up_memory),
    Trap::new(0xFDA3, "IOINIT", set_up_chips),
    Trap::new(0xFDDD, "set_jiffy_timer", set_jiffy_timer),
    Trap::new(0xFF6E, "start_jiffy_timer", start_jiffy_timer),
    Trap::new(CINT, "CINT", |system| {
        set_up_editor(system)?;
        system.jump(AWAIT_TOP_OF_FRAME)
    }),
    Trap::new(0xFF63, "find_video_standard", find_video_standard),
    Trap::new(0xE518, "set_up_editor", set_up_editor),
    Trap::new(0xE51B, "set_up_editor_keeping_video", set_up_editor_keeping_video),
    Trap::new(0xE534, "reset_colour_and_clear", reset_colour_and_clear),
    Trap::new(0xE536, "set_colour_and_clear", |system| {
        let colour = system.cpu().a;
        set_colour_and_clear(system, colour)
    }),
    Trap::new(0xE59A, "set_up_video_and_home", |system| {
        set_up_video(system)?;
        screen_calls::home(system)
    }),
    Trap::new(0xE5A0, "set_up_video", set_up_video),
    Trap::new(0xE5A8, "set_up_vic", set_up_vic),
];

const CARTRIDGE_COLD_START: Var<u16> = Var::at(0x8000);
const CARTRIDGE_HEADER: Var<u8> = Var::at(0x8004);
const SIGNATURE_LENGTH: u8 = 5;
const BASIC_COLD_START: Var<u16> = Var::at(0xA000);

const FIRST_VECTOR: Var<u8> = Var::at(0x0314);
const VECTOR_BYTES: u8 = 32;

const TAPE_BUFFER: u16 = 0x033C;
const SCREEN_PAGE: u8 = 0x04;
const FIRST_FREE_PAGE: u8 = 0x08;

/// A sixtieth of a second on each standard.
const PAL_JIFFY: u16 = 16421;
const NTSC_JIFFY: u16 = 17045;

fn reset(system: &mut System) -> Step {
    system.cpu().s = 0xFF;
    system.cpu().p.set_interrupt_disable(true);
    system.cpu().p.set_decimal(false);
    if has_cartridge(system) {
        return system.jump_through(CARTRIDGE_COLD_START);
    }
    system.cpu().x = SIGNATURE_LENGTH;
    reset_without_cartridge(system)
}

fn reset_without_cartridge(system: &mut System) -> Step {
    let control = system.cpu().x;
    system.set(VIC_CONTROL_2, control);
    reset_from_chips(system)
}

fn reset_from_chips(system: &mut System) -> Step {
    set_up_chips(system)?;
    system.jump(TEST_MEMORY)
}

/// Programs survive a reset by putting a cartridge's signature in RAM.
pub(super) fn has_cartridge(system: &mut System) -> bool {
    (0..SIGNATURE_LENGTH).all(|index| {
        system.get(CARTRIDGE_HEADER.plus(index)) == system.get(CARTRIDGE_SIGNATURE.plus(index))
    })
}

pub(super) fn restore_vectors(system: &mut System) -> Step {
    [system.cpu().x, system.cpu().y] = DEFAULT_VECTORS.to_le_bytes();
    system.cpu().p.set_carry(false);
    move_vectors(system)
}

/// With carry set, copies the vectors to the table at X and Y; with it clear, from there.
fn move_vectors(system: &mut System) -> Step {
    system.charge(Reset::VectorsMoved);
    let table = system.xy();
    system.set(MEMUSS, table);
    for index in (0..VECTOR_BYTES).rev() {
        let vector = FIRST_VECTOR.plus(index);
        let byte =
            if system.cpu().p.carry() { system.get(vector) } else { system.read_at(MEMUSS, index) };
        // Either way both are written, which is why RESTOR spoils the RAM under its table.
        system.write_at(MEMUSS, index, byte);
        system.set(vector, byte);
        system.cpu().a = byte;
    }
    system.cpu().y = 0xFF;
    system.test(0xFF);
    Ok(())
}

fn set_up_memory(system: &mut System) -> Step {
    for address in (0x0002..0x0102).chain(0x0200..0x0400) {
        system.write(address, 0);
    }
    system.set(TAPE1, TAPE_BUFFER);
    let first = u16::from_le_bytes([0, SCREEN_PAGE]);
    let top = (first..u16::MAX).find(|&address| !is_ram(system, address)).unwrap_or(u16::MAX);
    system.charge_times(Reset::ByteTested, (top - first).into());
    system.set(STAL, top);
    system.set(MEMSIZ, top);
    system.set(MEMSTR.high(), FIRST_FREE_PAGE);
    system.set(HIBASE, SCREEN_PAGE);
    [system.cpu().x, system.cpu().y] = top.to_le_bytes();
    super::succeed_with(system, SCREEN_PAGE)
}

/// The first pattern stays in the RAM under the ROM that ends the test.
fn is_ram(system: &mut System, address: u16) -> bool {
    let content = system.read(address);
    let holds = [0x55, 0xAB].into_iter().all(|pattern| {
        system.write(address, pattern);
        system.read(address) == pattern
    });
    if holds {
        system.write(address, content);
    }
    holds
}

pub(super) fn set_up_chips(system: &mut System) -> Step {
    const NO_INTERRUPTS: u8 = 0x7F;
    const STOPPED_ONE_SHOT: u8 = 0x08;
    system.charge(Reset::ChipsSetUp);
    for (register, value) in [
        (CIA1_INTERRUPTS, NO_INTERRUPTS),
        (CIA2_INTERRUPTS, NO_INTERRUPTS),
        (CIA1_CRA, STOPPED_ONE_SHOT),
        (CIA1_CRB, STOPPED_ONE_SHOT),
        (CIA2_CRA, STOPPED_ONE_SHOT),
        (CIA2_CRB, STOPPED_ONE_SHOT),
        (KEY_COLUMNS, STOP_COLUMN),
        (CIA1_DDRA, 0xFF),
        (CIA1_DDRB, 0x00),
        // The first video bank, and an idle serial bus.
        (CIA2_PRA, 0x07),
        (CIA2_DDRA, 0x3F),
        (CIA2_DDRB, 0x00),
        (SID_VOLUME, 0),
        // Both ROMs and the chips in view, and the tape motor off.
        (R6510, 0xE7),
        (D6510, 0x2F),
    ] {
        system.set(register, value);
    }
    system.cpu().x = 0xFF;
    set_jiffy_timer(system)
}

fn set_jiffy_timer(system: &mut System) -> Step {
    let jiffy = if system.get(PALNTS) == 0 { NTSC_JIFFY } else { PAL_JIFFY };
    system.set(CIA1_TIMER_A, jiffy);
    start_jiffy_timer(system)
}

fn start_jiffy_timer(system: &mut System) -> Step {
    const TIMER_A_INTERRUPTS: u8 = 0x81;
    const MAINS_FREQUENCY: u8 = 0x80;
    const LOAD_AND_START: u8 = 0x11;
    system.charge(Reset::TimerStarted);
    system.set(CIA1_INTERRUPTS, TIMER_A_INTERRUPTS);
    system.update(CIA1_CRA, |control| control & MAINS_FREQUENCY | LOAD_AND_START);
    let port = system.update(CIA2_PRA, |port| port | SERIAL_CLOCK);
    system.load_a(port);
    Ok(())
}

/// The VIC-II was told to watch for a raster line that only a PAL picture has.
fn find_video_standard(system: &mut System) -> Step {
    let reached = system.get(VIC_INTERRUPTS) & 1;
    system.set(PALNTS, reached);
    set_jiffy_timer(system)
}

fn set_up_video(system: &mut System) -> Step {
    system.set(DFLTO, Device::SCREEN_NUMBER);
    system.set(DFLTN, Device::KEYBOARD_NUMBER);
    set_up_vic(system)
}

fn set_up_vic(system: &mut System) -> Step {
    system.charge(Reset::VideoSetUp);
    for register in (0..VIC_REGISTERS).rev() {
        let value = system.get(VIC_DEFAULTS.plus(register));
        system.set(VIC.plus(register), value);
    }
    system.cpu().x = 0;
    system.load_a(0);
    Ok(())
}

pub(super) fn set_up_editor(system: &mut System) -> Step {
    set_up_video(system)?;
    set_up_editor_keeping_video(system)
}

fn set_up_editor_keeping_video(system: &mut System) -> Step {
    system.charge(Reset::EditorSetUp);
    system.set(KEYLOG, CHOOSE_TABLE);
    for (variable, value) in [(MODE, 0), (BLNON, 0), (XMAX, 10), (DELAY, 10)] {
        system.set(variable, value);
    }
    reset_colour_and_clear(system)
}

fn reset_colour_and_clear(system: &mut System) -> Step {
    let colour = system.get(DEFAULT_COLOUR);
    set_colour_and_clear(system, colour)
}

fn set_colour_and_clear(system: &mut System, colour: u8) -> Step {
    for (variable, value) in
        [(COLOR, colour), (KOUNT, JIFFIES_BETWEEN_REPEATS), (BLNCT, 12), (BLNSW, 12)]
    {
        system.set(variable, value);
    }
    screen_calls::clear(system)
}
