//! BASIC V2.
//!
//! The interpreter is a recursive descent over the tokens in emulated memory, and keeps its state
//! where the original does: in the [`workspace`](crate::workspace) and on the 6502's stack.
//!
//! Any expression may reach `USR` and any output a hook, so a routine that has more to do after such
//! a call is split there: see [`System::then`](super::system::System::then). Its second half is a
//! trap at the address to which the original's `JSR` returns. The stack therefore grows exactly as
//! the original's, and machine code can join or leave a routine at the places that it knows.

mod accumulator;
mod arrays;
mod assignment;
mod calls;
mod clock;
mod collector;
mod errors;
mod expression;
mod files;
mod float_entries;
mod flow;
mod functions;
mod heap;
mod input;
mod list;
mod loops;
mod memory;
mod operand;
mod operators;
mod output;
mod parameters;
mod print;
mod program;
mod prompt;
mod start;
mod statement;
mod string_functions;
mod strings;
mod text;
mod tokeniser;
mod user_functions;
mod variables;

use super::traps::Trap;

/// Every address at which BASIC can be entered or resumed.
pub(super) const TRAPS: &[&[Trap]] = &[
    arrays::TRAPS,
    assignment::TRAPS,
    clock::TRAPS,
    errors::TRAPS,
    expression::TRAPS,
    files::TRAPS,
    float_entries::TRAPS,
    flow::TRAPS,
    functions::TRAPS,
    heap::TRAPS,
    input::TRAPS,
    list::TRAPS,
    loops::TRAPS,
    memory::TRAPS,
    operand::TRAPS,
    operators::TRAPS,
    output::TRAPS,
    parameters::TRAPS,
    print::TRAPS,
    program::TRAPS,
    prompt::TRAPS,
    start::TRAPS,
    statement::TRAPS,
    string_functions::TRAPS,
    strings::TRAPS,
    text::TRAPS,
    tokeniser::TRAPS,
    user_functions::TRAPS,
    variables::TRAPS,
];
