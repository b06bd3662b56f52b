//! What the chip will do to the CPU, and which memory it will read, if no register changes.

use machine::Cycles;

use super::graphics::{ECM_ADDRESS_MASK, IDLE_ADDRESS};
use super::matrix::{BA_WARNING, COLUMNS, FIRST_C_ACCESS, LAST_DMA_LINE};
use super::registers::{IRQ_ENABLE, ME};
use super::span::Span;
use super::sprites::{self, Sprites, doubled, each};
use super::{IMBC, IMMC, IRST, Vic};
use crate::memory::VideoMemory;

const BAD_LINE_START: u8 = FIRST_C_ACCESS - BA_WARNING;
const BAD_LINE_LENGTH: u8 = BA_WARNING + COLUMNS;

/// A time for which BA is low, so that the CPU cannot read. Each cycle is known by the instant at
/// which it ends. An empty stall only says when to ask again.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Stall {
    pub(crate) start: Cycles,
    pub(crate) end: Cycles,
    /// How many more like it follow, and how far apart.
    repeats: u16,
    period: Cycles,
}

impl Stall {
    fn new(start: Cycles, length: u8) -> Self {
        Self { start, end: start + Cycles(length.into()), ..Self::default() }
    }

    /// The next stall, if it is known without asking the chip.
    #[inline]
    pub(crate) fn repetition(self) -> Option<Self> {
        let (start, end) = (self.start + self.period, self.end + self.period);
        Some(Self { start, end, repeats: self.repeats.checked_sub(1)?, ..self })
    }
}

/// The cycles for which some sprites hold BA low, from the warning for sprite 0 on.
fn sprite_slots(dma: u8) -> u128 {
    let slots = u128::from(doubled(dma.into()));
    slots | slots << 2 | slots << BA_WARNING
}

impl Vic {
    /// The end of a cycle of this line or a later one, which may lie past the frame.
    fn instant(&self, line: u16, cycle: u8) -> Cycles {
        let lines = u64::from(line - self.line) * u64::from(self.model.standard().line_cycles);
        self.now + Cycles(lines + u64::from(cycle) + 1) - Cycles(self.cycle.into())
    }

    /// The first line from this one on in which a sprite may be at work.
    #[inline]
    pub(super) fn next_sprite_line(&self) -> Option<u16> {
        if self.sprites.active() != 0 {
            return Some(self.line);
        }
        Sprites::next_start(self.line, &self.registers)
    }

    pub(crate) fn next_stall(&self) -> Stall {
        let standard = self.model.standard();
        let bad_line = self.matrix.next_bad_line(self.line, &self.registers);
        let sprite_line = self.next_sprite_line();

        // A bit for each cycle in which BA is low, from this line's start into the next line.
        let mut low = 0;
        if bad_line == Some(self.line) {
            low |= ((1 << BAD_LINE_LENGTH) - 1) << BAD_LINE_START;
        }
        if sprite_line == Some(self.line) {
            let rest = Span { line: self.line, from: self.cycle, to: standard.line_cycles };
            let coming = self.sprites.coming_dma(rest, &self.registers, standard);
            let warning = standard.sprite_fetch - BA_WARNING;
            low |= sprite_slots(self.sprites.dma) << warning >> standard.line_cycles;
            low |= sprite_slots(coming) << warning;
        }
        low >>= self.cycle;
        if low != 0 {
            let wait = low.trailing_zeros();
            let start = self.now + Cycles(u64::from(wait) + 1);
            let stall = Stall::new(start, (low >> wait).trailing_ones() as u8);
            if sprite_line != Some(self.line) && stall.end - start == Cycles(BAD_LINE_LENGTH.into())
            {
                return self.bad_lines(self.line, sprite_line);
            }
            return stall;
        }

        let bad_line = bad_line.map(|line| if line == self.line { line + 8 } else { line });
        let horizon = sprite_line.unwrap_or(u16::MAX).clamp(self.line + 1, standard.lines);
        match bad_line {
            Some(line) if line <= LAST_DMA_LINE && line < horizon => {
                self.bad_lines(line, sprite_line)
            }
            _ => Stall::new(self.instant(horizon, BAD_LINE_START), 0),
        }
    }

    /// The bad lines from `first` until a sprite starts.
    fn bad_lines(&self, first: u16, sprite_line: Option<u16>) -> Stall {
        let last = sprite_line.map_or(LAST_DMA_LINE, |line| LAST_DMA_LINE.min(line - 1));
        Stall {
            repeats: (last - first) / 8,
            period: Cycles(8 * u64::from(self.model.standard().line_cycles)),
            ..Stall::new(self.instant(first, BAD_LINE_START), BAD_LINE_LENGTH)
        }
    }

    /// The first instant at which the interrupt pin might fall.
    pub(crate) fn next_event(&self) -> Cycles {
        let enabled = self.registers.get(IRQ_ENABLE);
        let lines = self.model.standard().lines;
        let mut event = Cycles::NEVER;
        if self.pin.is_low() {
            return event;
        }
        let compare = self.registers.raster_compare();
        if enabled & IRST != 0 && compare < lines {
            let cycle = Self::raster_cycle(compare);
            let passed = (compare, cycle) < (self.line, self.cycle);
            event = self.instant(if passed { compare + lines } else { compare }, cycle);
        }
        let awaits_collision = enabled & IMMC != 0 && self.sprite_hits.sprites == 0
            || enabled & IMBC != 0 && self.data_hits.sprites == 0;
        if awaits_collision && let Some(line) = self.next_sprite_line() {
            let may_collide = line == self.line && (self.sprites.shown != 0 || self.cycle == 0);
            let soonest = if may_collide {
                self.now + Cycles(1)
            } else {
                self.instant(line.clamp(self.line + 1, lines), 0)
            };
            event = event.min(soonest);
        }
        event
    }

    /// Marks each page of RAM whose bytes the chip may use, so that it can be brought up to date
    /// before they change. Shapes matter only to pixels and collisions.
    pub(crate) fn mark_pages(&self, memory: VideoMemory, drawing: bool, pages: &mut [bool; 256]) {
        let registers = &self.registers;
        let mut mark = |offset: u16, count: u16| {
            for address in (0..count).filter_map(|page| memory.ram_address(offset + 256 * page)) {
                pages[usize::from(address >> 8)] = true;
            }
        };
        mark(registers.video_matrix(), 4);
        let sprites = registers.get(ME) | self.sprites.active();
        each(sprites).for_each(|sprite| mark(sprites::shape(sprite, registers, memory), 1));
        if drawing || sprites != 0 {
            mark(registers.graphics_base(), if registers.mode().bmm { 32 } else { 8 });
            mark(IDLE_ADDRESS, 1);
            mark(IDLE_ADDRESS & ECM_ADDRESS_MASK, 1);
        }
    }
}
