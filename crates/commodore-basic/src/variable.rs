//! System variables, typed by their width.

use std::marker::PhantomData;

use machine::Hardware;

/// A byte or a little-endian word at a fixed address.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Var<T> {
    pub(crate) address: u16,
    width: PhantomData<T>,
}

impl<T> Var<T> {
    pub(crate) const fn at(address: u16) -> Self {
        Self { address, width: PhantomData }
    }
}

/// From outside the machine, with no side effect and unseen by watches.
impl<T: Stored> Var<T> {
    #[inline]
    pub(crate) fn peek(self, hardware: &impl Hardware) -> T {
        T::load(self.address, |address| hardware.peek(address))
    }

    pub(crate) fn poke(self, hardware: &mut impl Hardware, value: T) {
        value.store(self.address, |address, byte| hardware.poke(address, byte));
    }
}

impl Var<u8> {
    /// An element of the table that starts here.
    pub(crate) const fn plus(self, index: u8) -> Self {
        Self::at(self.address.wrapping_add(index as u16))
    }
}

impl Var<u16> {
    pub(crate) const fn low(self) -> Var<u8> {
        Var::at(self.address)
    }

    pub(crate) const fn high(self) -> Var<u8> {
        Var::at(self.address.wrapping_add(1))
    }
}

/// What a [`Var`] can hold.
pub(crate) trait Stored: Copy {
    fn load(address: u16, read: impl FnMut(u16) -> u8) -> Self;
    fn store(self, address: u16, write: impl FnMut(u16, u8));
}

impl Stored for u8 {
    #[inline]
    fn load(address: u16, mut read: impl FnMut(u16) -> u8) -> Self {
        read(address)
    }

    #[inline]
    fn store(self, address: u16, mut write: impl FnMut(u16, u8)) {
        write(address, self);
    }
}

impl Stored for u16 {
    #[inline]
    fn load(address: u16, mut read: impl FnMut(u16) -> u8) -> Self {
        Self::from_le_bytes([read(address), read(address.wrapping_add(1))])
    }

    #[inline]
    fn store(self, address: u16, mut write: impl FnMut(u16, u8)) {
        let [low, high] = self.to_le_bytes();
        write(address, low);
        write(address.wrapping_add(1), high);
    }
}
