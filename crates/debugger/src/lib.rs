//! Scripts, breakpoints, stepping and rewind for any typein machine.
