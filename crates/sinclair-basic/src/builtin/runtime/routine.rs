//! Routines: the Rust functions that stand at addresses of the ROM.
//!
//! A routine does some work and answers with the address at which the machine goes on, which may
//! be another routine or real code. So nothing is left on the host's stack when time passes: to
//! call something that may take time, a routine pushes the address of the routine that follows,
//! and keeps what that one needs on the machine's stack or in its registers.

use super::System;
use crate::address::Address;
use crate::report::Report;

/// Where to go on, or the report that ends the statement.
pub(crate) type Flow = Result<Address, Report>;

/// A Rust function bound to an address.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Routine {
    pub(crate) address: Address,
    pub(crate) name: &'static str,
    /// Whether the host must see the machine arrive here, so that a step never runs on into it.
    pub(crate) is_landmark: bool,
    pub(crate) run: fn(&mut System) -> Flow,
}

/// Binds a module's functions to addresses: a constant for each, and `ROUTINES` for the table.
///
/// The addresses end up on the stack in saved states, so they never change. Those that programs
/// know are the original's. The rest lie where no program means anything else by them: within the
/// original's routine for the same job, or in its table at `$1A48`-`$1B16`.
macro_rules! routines {
    ($($(#[$meta:meta])* $visibility:vis $name:ident = $address:literal => $function:expr;)*) => {
        $($(#[$meta])* $visibility const $name: $crate::address::Address =
            $crate::address::Address($address);)*

        pub(crate) const ROUTINES: &[$crate::builtin::runtime::Routine] = &[$(
            $crate::builtin::runtime::Routine {
                address: $name,
                name: stringify!($name),
                is_landmark: $crate::landmark::Landmark::is_at($name),
                run: $function,
            },
        )*];
    };
}
pub(crate) use routines;
