//! The commands that take time, each of which can be carried out a slice at a time.

mod calls;
mod forward;
mod goal;
mod profile;
mod reverse;
mod trace;

use machine::Fault;

pub(crate) use forward::Run;
pub(crate) use goal::Goal;
pub(crate) use profile::Profile;
pub(crate) use reverse::Search;
pub(crate) use trace::Trace;

use crate::breakpoints::Hit;

/// Why the machine is where it is.
#[derive(Clone, Debug)]
pub(crate) enum Halt {
    /// No command has moved it.
    Unmoved,
    /// The command went as far as it was asked to.
    Arrived,
    KeyWait,
    Hit(Hit),
    Fault(Fault),
    TimeLimit,
    StartOfHistory,
    Interrupted,
}
