//! Commands, parsed.

use machine::{AccessKind, LineNumber, Machine, State, StatementCount};

use super::{Expression, grammar};
use crate::variables::Reference;
use crate::{Error, Input};

/// One line of a script or of the prompt, checked against a kind of machine.
#[derive(Clone, Debug)]
pub struct Command {
    pub(crate) action: Action,
    /// The registers and labels that it needs.
    pub(super) names: Vec<String>,
}

/// The part of a script that steers the machine, for a caller that runs machines itself.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cue {
    /// `until statement`.
    UntilStatement(StatementCount),
    /// `continue`, with no breakpoints.
    Continue,
    /// `wait`, in frames.
    Wait(u64),
    /// `type`, `hold`, `release`, and a `poke` of plain numbers.
    Input(Input),
}

impl Command {
    /// Reads a line, which may be blank or a comment.
    pub fn parse(line: &str, machine: &dyn Machine) -> Result<Option<Self>, Error> {
        grammar::parse(line, machine)
    }

    /// Whether it asks to end the script or leave the debugger.
    pub fn is_quit(&self) -> bool {
        matches!(self.action, Action::Quit)
    }

    /// Whether it runs the machine, forwards or backwards.
    pub fn is_movement(&self) -> bool {
        matches!(self.action, Action::Forward(_) | Action::Backward(_))
    }

    /// Whether it moves by CPU instructions.
    pub fn is_by_instruction(&self) -> bool {
        use Forward::{Out, Over, Steps};
        matches!(
            self.action,
            Action::Forward(Steps(_) | Over | Out) | Action::Backward(Backward::Steps(_))
        )
    }

    /// How it steers the machine, if it is one of the commands that [`Cue`] covers.
    pub fn cue(&self) -> Option<Cue> {
        match &self.action {
            Action::Forward(Forward::Until(statement)) => Some(Cue::UntilStatement(*statement)),
            Action::Forward(Forward::Continue) => Some(Cue::Continue),
            Action::Forward(Forward::Wait(frames)) => Some(Cue::Wait(*frames)),
            Action::Change(Change::Input(input)) => Some(Cue::Input(input.clone())),
            _ => None,
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Action {
    Forward(Forward),
    Backward(Backward),
    Change(Change),
    Query(Query),
    Expect(Expectation),
    Break(Target, Option<Expression>),
    /// One breakpoint, or all.
    Delete(Option<u64>),
    Screenshot(String),
    Trace(Option<(TraceOf, String)>),
    Labels(String),
    Label(String, Expression),
    Profile,
    ResetProfile,
    /// In seconds.
    Limit(u64),
    Quit,
}

#[derive(Clone, Debug)]
pub(crate) enum Forward {
    Until(StatementCount),
    /// In frames.
    Wait(u64),
    Continue,
    Play,
    Steps(u64),
    Over,
    Out,
    IntoCode,
    Statements(u64),
    StatementOver,
    StatementOut,
    To(Target),
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Backward {
    Steps(u64),
    Statements(u64),
    Frames(u64),
    Continue,
}

#[derive(Clone, Debug)]
pub(crate) enum Change {
    Input(Input),
    Poke(Expression, Vec<Expression>),
    Register(String, Expression),
    Variable(Reference, Expression),
    Assemble(Expression, String),
}

#[derive(Clone, Debug)]
pub(crate) enum Query {
    Peek(Expression, Option<Expression>),
    Status,
    Text,
    Registers,
    Print(Reference),
    Variables,
    Stack,
    List(Option<(LineNumber, LineNumber)>),
    Disassemble(Option<Expression>, u64),
    Chips,
    Evaluate(Expression),
    Breakpoints,
    Why,
    Help(Option<&'static str>),
}

#[derive(Clone, Debug)]
pub(crate) enum Expectation {
    Text {
        text: String,
        shown: bool,
    },
    Line(LineNumber),
    State(State),
    /// An error whose message contains this.
    Error(String),
    NoError,
    Holds(Expression),
}

/// Where a breakpoint is to be set.
#[derive(Clone, Debug)]
pub(crate) enum Target {
    Address(Expression),
    Line(LineNumber),
    Error,
    /// An address and a length.
    Access(AccessKind, Expression, Option<Expression>),
    Variable(Reference),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TraceOf {
    Instructions,
    Statements,
}
