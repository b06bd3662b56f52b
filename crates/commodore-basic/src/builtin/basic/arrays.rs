//! Arrays and `DIM`.
//!
//! An array is its name, its whole length, its number of dimensions, their sizes from the last to
//! the first (high byte first), and then its elements with the first subscript varying fastest.

use super::errors::{Error, OrRaise};
use super::variables::{self, Name};
use super::{accumulator, heap, parameters, text};
use crate::builtin::system::{Step, System};
use crate::builtin::traps::Trap;
use crate::costs::basic::Lookup;
use crate::workspace::{
    ARRAYS_END, ARRAYS_START, COUNT, DIMENSIONING, FOUND, INTEGER_FLAG, STRING_FLAG, VARIABLE_NAME,
};

pub(super) const TRAPS: &[Trap] =
    &[Trap::new(0xB1D1, "locate array element", locate), DIM, DIMENSIONED, SUBSCRIPT_READ];

/// The size of each dimension of an array that is used without `DIM`.
const DEFAULT_SIZE: u16 = 11;

/// An array, by the address of its header.
#[derive(Clone, Copy)]
pub(super) struct Array(pub(super) u16);

impl Array {
    fn length_field(self) -> u16 {
        self.0.wrapping_add(2)
    }

    fn dimensions_field(self) -> u16 {
        self.0.wrapping_add(4)
    }

    /// The field after the last size is the first element.
    fn size_field(self, from_last: u8) -> u16 {
        self.0.wrapping_add(5 + 2 * u16::from(from_last))
    }

    pub(super) fn elements(self, system: &mut System) -> u16 {
        self.size_field(system.read(self.dimensions_field()))
    }

    /// What lies after it, unless its length is impossible.
    pub(super) fn following(self, system: &mut System) -> Option<Self> {
        self.0
            .checked_add(system.word_at(self.length_field()))
            .filter(|&end| end > self.0)
            .map(Self)
    }
}

const DIM: Trap = Trap::new(0xB081, "DIM", |system| {
    system.charge(Lookup::Dim);
    let initial = system.cpu().a;
    system.set(DIMENSIONING, initial);
    system.then(|system| variables::locate_with_initial(system, initial), DIMENSIONED)
});

const DIMENSIONED: Trap = Trap::new(0xB085, "DIM: next", |system| {
    text::current(system)?;
    if text::is_at_end(system) {
        return Ok(());
    }
    text::expect(system, b',')?;
    system.later(DIM)
});

/// Reads the subscripts after a name, and finds the element or makes the array.
///
/// Subscripts can name other variables, so all that is known of this one waits on the stack.
pub(super) fn locate(system: &mut System) -> Step {
    system.charge(Lookup::Array);
    let flags = [system.get(STRING_FLAG), system.get(DIMENSIONING) | system.get(INTEGER_FLAG)];
    system.push_bytes(flags);
    read_subscript(system, 0)
}

fn read_subscript(system: &mut System, read_so_far: u8) -> Step {
    system.charge(Lookup::Subscript);
    system.push(read_so_far);
    let name = system.get(VARIABLE_NAME);
    system.push_word(name);
    system.then(parameters::next_subscript, SUBSCRIPT_READ)
}

const SUBSCRIPT_READ: Trap = Trap::new(0xB1E6, "array: subscript read", |system| {
    let name = system.pull_word();
    system.set(VARIABLE_NAME, name);
    let dimensions = system.pull().wrapping_add(1);
    let flags = system.pull_bytes();
    let subscript = accumulator::get(system).mantissa as u16;
    system.push_word(subscript);
    if text::current(system)? == b',' {
        system.push_bytes(flags);
        return read_subscript(system, dimensions);
    }
    text::expect(system, b')')?;
    let [string_flag, other_flags] = flags;
    let is_dim = other_flags & 0x7F != 0;
    system.set(STRING_FLAG, string_flag);
    system.set(INTEGER_FLAG, other_flags);
    system.set(DIMENSIONING, other_flags & 0x7F);
    system.set(COUNT, dimensions);

    let name = Name(name.to_le_bytes());
    let array = match find(system, name)? {
        Some(_) if is_dim => return Error::RedimensionedArray.raise(system),
        Some(array) => array,
        None => create(system, name, dimensions, is_dim)?,
    };
    system.set(FOUND, array.0);
    if !is_dim {
        let element = element(system, array, name, dimensions).or_raise(system)?;
        variables::announce(system, element);
    }
    Ok(())
});

fn find(system: &mut System, name: Name) -> Step<Option<Array>> {
    let (mut array, end) = (Array(system.get(ARRAYS_START)), system.get(ARRAYS_END));
    while array.0 != end {
        system.charge_times(Lookup::NearEnd, (array.0 >> 8 == end >> 8).into());
        if Name::at(system, array.0) == name {
            return Ok(Some(array));
        }
        system.charge(Lookup::ArrayPassed);
        array = array.following(system).ok_or(Error::BadSubscript).or_raise(system)?;
    }
    Ok(None)
}

/// `DIM` takes the sizes off the stack; otherwise the subscripts stay there.
#[cold]
fn create(system: &mut System, name: Name, dimensions: u8, is_dim: bool) -> Step<Array> {
    system.charge(Lookup::ArrayCreated);
    let array = Array(system.get(ARRAYS_END));
    let elements = array.size_field(dimensions);
    heap::require_room_up_to(system, elements)?;
    system.set_bytes_at(array.0, &name.0);
    system.write(array.dimensions_field(), dimensions);
    let mut bytes = name.element_size();
    for dimension in 0..dimensions {
        system.charge(Lookup::DimensionCreated);
        let size = if is_dim { system.pull_word().wrapping_add(1) } else { DEFAULT_SIZE };
        system.set_bytes_at(array.size_field(dimension), &size.to_be_bytes());
        bytes = scale(system, bytes, size).or_raise(system)?;
    }
    let end = elements.checked_add(bytes).ok_or(Error::OutOfMemory).or_raise(system)?;
    heap::require_room_up_to(system, end)?;
    system.set(ARRAYS_END, end);
    system.charge_times(Lookup::ByteCleared, bytes.into());
    for address in elements..end {
        system.write(address, 0);
    }
    system.set_word_at(array.length_field(), end.wrapping_sub(array.0));
    Ok(array)
}

/// The address of the element whose subscripts are on the stack.
fn element(system: &mut System, array: Array, name: Name, dimensions: u8) -> Result<u16, Error> {
    if system.read(array.dimensions_field()) != dimensions {
        return Err(Error::BadSubscript);
    }
    let mut index = 0;
    for dimension in 0..dimensions {
        let subscript = system.pull_word();
        let size = u16::from_be_bytes(system.bytes_at(array.size_field(dimension)));
        if subscript >= size {
            return Err(Error::BadSubscript);
        }
        if index != 0 {
            index = scale(system, index, size)?;
        }
        index = index.wrapping_add(subscript);
    }
    Ok(array.size_field(dimensions).wrapping_add(scale(system, index, name.element_size())?))
}

fn scale(system: &mut System, count: u16, size: u16) -> Result<u16, Error> {
    system.charge(Lookup::Scaling);
    system.charge_times(Lookup::ScalingBit, count.count_ones());
    count.checked_mul(size).ok_or(Error::OutOfMemory)
}
