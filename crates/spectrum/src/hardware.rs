//! The machine as the front end and the debugger see it.

use std::sync::Arc;

use machine::{
    Beam, ChipState, Control, Cycles, Frame, Hardware, Instruction, Keyboard, Port, Register,
    RegisterError, SampleRate, Timing, Watches,
};
use z80::{Cpu, InterruptMode};

use crate::Spectrum;
use crate::clock::{FRAME_CYCLES, LINE_CYCLES, SECOND_CYCLES, contention_at};
use crate::keyboard::{KEYBOARD, KEYBOARD_AND_JOYSTICK};
use crate::speaker::Speaker;

/// A register's name, width, getter and setter.
type Accessor = (&'static str, u8, fn(&Cpu) -> u16, fn(&mut Cpu, u16));

macro_rules! field {
    ($name:literal, $field:ident: $type:ty) => {
        (
            $name,
            <$type>::BITS as u8,
            |cpu| cpu.$field.into(),
            |cpu, value| cpu.$field = value as $type,
        )
    };
}

const REGISTERS: &[Accessor] = &[
    // A jump from outside wakes the CPU, or nothing would come of it.
    ("pc", 16, shown_pc, |cpu, value| (cpu.pc, cpu.halted) = (value, false)),
    field!("sp", sp: u16),
    field!("a", a: u8),
    field!("f", f: u8),
    field!("b", b: u8),
    field!("c", c: u8),
    field!("d", d: u8),
    field!("e", e: u8),
    field!("h", h: u8),
    field!("l", l: u8),
    ("af", 16, Cpu::af, Cpu::set_af),
    ("bc", 16, Cpu::bc, Cpu::set_bc),
    ("de", 16, Cpu::de, Cpu::set_de),
    ("hl", 16, Cpu::hl, Cpu::set_hl),
    field!("ix", ix: u16),
    field!("iy", iy: u16),
    field!("af'", af_alt: u16),
    field!("bc'", bc_alt: u16),
    field!("de'", de_alt: u16),
    field!("hl'", hl_alt: u16),
    field!("i", i: u8),
    ("r", 8, |cpu| cpu.r().into(), |cpu, value| cpu.set_r(value as u8)),
    (
        "im",
        2,
        |cpu| cpu.im as u16,
        |cpu, value| {
            cpu.im = InterruptMode::from_number(value as u8).unwrap_or(InterruptMode::Two);
        },
    ),
    ("iff1", 1, |cpu| cpu.iff1.into(), |cpu, value| cpu.iff1 = value != 0),
    ("iff2", 1, |cpu| cpu.iff2.into(), |cpu, value| cpu.iff2 = value != 0),
    field!("wz", wz: u16),
];

/// A halted CPU is shown on its `HALT`, as monitors do, though the chip has moved past it.
#[inline]
fn shown_pc(cpu: &Cpu) -> u16 {
    cpu.pc.wrapping_sub(cpu.halted.into())
}

impl Hardware for Spectrum {
    fn timing(&self) -> Timing {
        Timing { second: Cycles(SECOND_CYCLES.into()), frame: Cycles(FRAME_CYCLES.into()) }
    }

    #[inline]
    fn now(&self) -> Cycles {
        self.board.clock.now()
    }

    #[inline]
    fn frame_end(&self) -> Cycles {
        self.board.clock.frame_start + Cycles(FRAME_CYCLES.into())
    }

    #[inline]
    fn peek(&self, address: u16) -> u8 {
        self.board.memory[address]
    }

    fn poke(&mut self, address: u16, value: u8) {
        self.board.store(address, value);
    }

    fn keyboard(&self) -> &'static Keyboard {
        if self.board.kempston.is_some() { &KEYBOARD_AND_JOYSTICK } else { &KEYBOARD }
    }

    fn set_control(&mut self, control: Control, closed: bool) {
        match (control, &mut self.board.kempston) {
            (Control::Key(key), _) => self.board.ula.keys.set(key, closed),
            (Control::Joystick(Port::One, switch), Some(kempston)) => kempston.set(switch, closed),
            (Control::Joystick(..), _) => {}
        }
    }

    fn set_drawing(&mut self, drawing: bool) {
        self.board.outputs.drawing = drawing;
        if !drawing {
            self.board.outputs.picture.restart();
        }
    }

    fn frame(&self) -> Frame<'_> {
        self.board.outputs.picture.frame()
    }

    fn coast(&mut self, span: Cycles) {
        self.cpu.iff1 = false;
        self.idle(span, Cycles::NEVER);
        self.board.catch_up();
    }

    fn set_sample_rate(&mut self, rate: Option<SampleRate>) {
        let (now, level) = (self.now(), self.board.speaker_level());
        let speaker = &mut self.board.outputs.speaker;
        match rate {
            Some(rate) => speaker.get_or_insert_with(|| Speaker::new(now, level)).tune(now, rate),
            None => *speaker = None,
        }
    }

    fn take_samples(&mut self, samples: &mut Vec<f32>) {
        if let Some(speaker) = &mut self.board.outputs.speaker {
            speaker.take_samples(self.board.clock.now(), samples);
        }
    }

    fn set_watches(&mut self, watches: Option<Arc<Watches>>) {
        self.board.stops.set_watches(watches);
    }

    #[inline]
    fn pc(&self) -> u16 {
        shown_pc(&self.cpu)
    }

    #[inline]
    fn stack_pointer(&self) -> u16 {
        self.cpu.sp
    }

    fn registers(&self) -> Vec<Register> {
        let register = |&(name, bits, get, _): &Accessor| Register {
            name,
            bits,
            value: get(&self.cpu),
            flags: (name == "f").then_some("SZYHXPNC"),
        };
        REGISTERS.iter().map(register).collect()
    }

    fn set_register(&mut self, name: &str, value: u16) -> Result<(), RegisterError> {
        let (_, bits, _, set) = REGISTERS
            .iter()
            .find(|register| register.0 == name)
            .ok_or_else(|| RegisterError::Unknown(name.to_owned()))?;
        if u32::from(value) >> bits != 0 || (name, value) == ("im", 3) {
            return Err(RegisterError::TooWide { name: name.to_owned(), value });
        }
        set(&mut self.cpu, value);
        Ok(())
    }

    fn disassemble(&self, address: u16) -> Instruction {
        z80::disassemble(address, &|address| self.peek(address))
    }

    fn assemble(
        &self,
        address: u16,
        source: &str,
        symbols: &dyn Fn(&str) -> Option<u16>,
    ) -> Result<Vec<u8>, Box<dyn std::error::Error + Send + Sync>> {
        Ok(assembly::assemble_line(&z80::Z80, address, source, symbols)?)
    }

    fn beam(&self) -> Beam {
        let cycle = self.frame_cycle();
        Beam { line: (cycle / LINE_CYCLES) as u16, cycle: (cycle % LINE_CYCLES) as u16 }
    }

    fn chips(&self) -> Vec<ChipState> {
        let board = &self.board;
        let half_rows = (0..8).map(|line| format!("{:02X}", board.ula.keys.scan(!(1 << line))));
        let ula = vec![
            ("frame", board.clock.frames().to_string()),
            ("T-state", board.clock.cycle.to_string()),
            ("contention", contention_at(board.clock.cycle).to_string()),
            ("border", board.ula.border().to_string()),
            ("EAR", u8::from(board.ula.ear()).to_string()),
            ("MIC", u8::from(board.ula.mic()).to_string()),
            ("keys", half_rows.collect::<Vec<_>>().join(" ")),
        ];
        let mut chips = vec![
            ChipState { name: "ULA", fields: ula },
            ChipState { name: "Tape", fields: board.deck.describe() },
        ];
        chips.extend(board.kempston.map(|joystick| ChipState {
            name: "Kempston",
            fields: vec![("FUDLR", format!("{:05b}", joystick.read()))],
        }));
        chips
    }

    fn has_ports(&self) -> bool {
        true
    }

    fn register_names(&self) -> Vec<(u16, String)> {
        Vec::new()
    }
}
