//! The bits of the F register.

/// Carry.
pub const C: u8 = 0x01;
/// The last arithmetic was a subtraction.
pub const N: u8 = 0x02;
/// Parity or overflow.
pub const PV: u8 = 0x04;
/// Undocumented: usually bit 3 of the result.
pub const X: u8 = 0x08;
/// Half carry.
pub const H: u8 = 0x10;
/// Undocumented: usually bit 5 of the result.
pub const Y: u8 = 0x20;
/// Zero.
pub const Z: u8 = 0x40;
/// Sign.
pub const S: u8 = 0x80;

/// `flag` if `condition` holds.
#[inline(always)]
pub(crate) const fn when(condition: bool, flag: u8) -> u8 {
    if condition { flag } else { 0 }
}

/// S, Z, Y and X for a result.
#[inline(always)]
pub(crate) const fn szyx(result: u8) -> u8 {
    result & (S | Y | X) | when(result == 0, Z)
}

/// S, Z, Y, X and parity for a result.
#[inline(always)]
pub(crate) fn szyxp(result: u8) -> u8 {
    const TABLE: &[u8; 256] = &{
        let mut table = [0; 256];
        let mut result = 0;
        while result < 256 {
            table[result] = szyx(result as u8) | when(result.count_ones() % 2 == 0, PV);
            result += 1;
        }
        table
    };
    TABLE[usize::from(result)]
}
