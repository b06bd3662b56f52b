//! Collisions, found from bit masks whether or not any pixel is drawn.

use super::span::Span;
use super::sprites::{Strip, each};
use super::{IMBC, IMMC, Vic};
use crate::memory::VideoMemory;

impl Vic {
    pub(super) fn detect_collisions(&mut self, span: Span, memory: VideoMemory) {
        let shown = self.sprites.shown;
        // A sprite whose bit is already set has nothing to add.
        let may_hit_sprites = !shown.is_power_of_two() && shown & !self.sprite_hits != 0;
        let may_hit_data = if self.border.vertical { 0 } else { shown & !self.data_hits };
        let width = self.line_width();
        let whole_line = 8 * i32::from(span.to - span.from) == width;

        let mut strips = [Strip::default(); 8];
        let (mut sprite_hits, mut data_hits) = (0, 0);
        for sprite in each(if may_hit_sprites { shown } else { may_hit_data }) {
            let strip = self.sprites.strip(sprite, &self.registers, width);
            let strip = if whole_line { strip } else { strip.within(span, width) };
            let opaque = strip.opaque();
            if opaque == 0 {
                continue;
            }
            let length = 64 - opaque.trailing_zeros() as i32;
            if may_hit_data >> sprite & 1 != 0
                && opaque & self.foreground(strip.x, length, memory) != 0
            {
                data_hits |= 1 << sprite;
            }
            if may_hit_sprites {
                strips[usize::from(sprite)] = strip;
                for other in each(shown & ((1 << sprite) - 1)) {
                    if overlap(strip, strips[usize::from(other)], width) {
                        sprite_hits |= 1 << sprite | 1 << other;
                    }
                }
            }
        }

        // Only the first collision since a register was read interrupts.
        if self.sprite_hits == 0 && sprite_hits != 0 {
            self.raise(IMMC, self.now);
        }
        if self.data_hits == 0 && data_hits != 0 {
            self.raise(IMBC, self.now);
        }
        self.sprite_hits |= sprite_hits;
        self.data_hits |= data_hits;
    }
}

#[inline]
fn overlap(one: Strip, other: Strip, line_width: i32) -> bool {
    let (left, right) = if one.x <= other.x { (one, other) } else { (other, one) };
    let gap = right.x - left.x;
    let meet = |left: Strip, right: Strip, gap: i32| {
        left.opaque() & right.opaque().unbounded_shr(gap as u32) != 0
    };
    meet(left, right, gap) || meet(right, left, line_width - gap)
}
