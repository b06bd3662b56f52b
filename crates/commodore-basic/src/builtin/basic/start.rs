//! Cold and warm starts.

use super::calls::Kernal;
use super::{heap, output, program, prompt, text};
use crate::builtin::system::{Step, System};
use crate::builtin::traps::Trap;
use crate::costs::basic::Editing;
use crate::sysvar::{MEMSIZ, MEMSTR};
use crate::workspace::{
    CHANNEL, ERROR_VECTOR, HEAP_BOTTOM, HEAP_TOP, LAST_TEMPORARY, NEXT_TEMPORARY, PROGRAM_START,
    TEMPORARIES,
};

pub(super) const TRAPS: &[Trap] = &[
    Trap::new(0xE37B, "warm start", |system| Kernal::ResetChannels.then(system, CHANNELS_RESET)),
    Trap::new(0xE394, "cold start", |system| system.then(set_vectors, VECTORS_SET)),
    Trap::new(0xE3BF, "set up BASIC's memory", set_up_memory),
    Trap::new(0xE422, "greet and NEW", greet),
    Trap::new(0xE42D, "greet with text at AY", |system| {
        system.then(output::message_at_ay, TITLE_WRITTEN)
    }),
    Trap::new(0xE453, "set BASIC's vectors", set_vectors),
    CHANNELS_RESET,
    VECTORS_SET,
    MEMORY_SET_UP,
    TITLE_WRITTEN,
    FREE_BYTES_COUNTED,
    GREETED,
    STARTED,
];

const DEFAULT_VECTORS: u16 = 0xE447;
const TITLE: u16 = 0xE473;
const BYTES_FREE: u16 = 0xE460;

const CHANNELS_RESET: Trap = Trap::new(0xE37E, "warm start: reset", |system| {
    system.set(CHANNEL, 0);
    program::reset_stacks(system);
    system.cpu().p.set_interrupt_disable(false);
    prompt::finish(system)
});

fn set_vectors(system: &mut System) -> Step {
    let vectors: [u8; 12] = system.bytes_at(DEFAULT_VECTORS);
    system.set_bytes_at(ERROR_VECTOR.address, &vectors);
    Ok(())
}

const VECTORS_SET: Trap =
    Trap::new(0xE397, "cold start: memory", |system| system.then(set_up_memory, MEMORY_SET_UP));

fn set_up_memory(system: &mut System) -> Step {
    const JMP: u8 = 0x4C;
    /// What machine code and curious listings find set, though nothing here reads it.
    const LANDMARKS: [(u16, &[u8]); 7] = [
        (0x0003, &0xB1AA_u16.to_le_bytes()),
        (0x0005, &0xB391_u16.to_le_bytes()),
        (0x0053, &[3, JMP]),
        (0x0068, &[0]),
        (0x01FC, &[1, 1]),
        // USR leads to ?ILLEGAL QUANTITY.
        (0x0310, &[JMP]),
        (0x0311, &0xB248_u16.to_le_bytes()),
    ];
    system.charge(Editing::Start);
    for (address, bytes) in LANDMARKS {
        system.set_bytes_at(address, bytes);
    }
    let chrget_and_seed: [u8; 29] = system.bytes_at(text::CHRGET_SOURCE);
    system.set_bytes_at(text::CHRGET, &chrget_and_seed);
    system.set(CHANNEL, 0);
    system.set(LAST_TEMPORARY.high(), 0);
    system.set(NEXT_TEMPORARY, TEMPORARIES.start);
    let (bottom, top) = (system.get(MEMSTR), system.get(MEMSIZ));
    system.write(bottom, 0);
    system.set(PROGRAM_START, bottom.wrapping_add(1));
    system.set(HEAP_TOP, top);
    system.set(HEAP_BOTTOM, top);
    Ok(())
}

const MEMORY_SET_UP: Trap =
    Trap::new(0xE39A, "cold start: greet", |system| system.then(greet, STARTED));

fn greet(system: &mut System) -> Step {
    let start = system.get(PROGRAM_START);
    heap::require_room_up_to(system, start)?;
    system.then(|system| output::message(system, TITLE), TITLE_WRITTEN)
}

const TITLE_WRITTEN: Trap = Trap::new(0xE430, "write free memory", |system| {
    let free = system.get(HEAP_TOP).wrapping_sub(system.get(PROGRAM_START));
    system.then(|system| output::line_number(system, free), FREE_BYTES_COUNTED)
});

const FREE_BYTES_COUNTED: Trap = Trap::new(0xE43D, "write BYTES FREE", |system| {
    system.then(|system| output::message(system, BYTES_FREE), GREETED)
});

const GREETED: Trap = Trap::new(0xE444, "greeted", program::new);

const STARTED: Trap = Trap::new(0xE39D, "cold start: prompt", |system| {
    const FIRST_STACK_POINTER: u8 = 0xFB;
    system.cpu().s = FIRST_STACK_POINTER;
    prompt::finish(system)
});
