//! A machine, its past, and the debugger's settings for it.

mod changes;
mod commands;
mod completion;
mod expectations;
mod halt;
mod movement;
mod queries;

use std::cell::OnceCell;

use machine::{
    Control, Cycles, Fault, Frame, Joystick, Limits, LineNumber, Machine, SampleRate, Stop,
};

use crate::breakpoints::{Breakpoints, Trigger};
use crate::history::Timeline;
use crate::language::Scope;
use crate::motion::{Halt, Trace};
use crate::symbols::Symbols;
use crate::{CodeLine, Input};
use movement::Job;

/// In seconds of the machine's time.
const DEFAULT_TIME_LIMIT: u64 = 3600;

/// Owns a machine, so that every input is recorded and any earlier instant can be reached again.
///
/// The past costs about 10 MB however long it is: snapshots thin out with age, and what lies
/// between them is replayed.
pub struct Session {
    timeline: Timeline,
    symbols: Symbols,
    breakpoints: Breakpoints,
    job: Option<Job>,
    halt: Halt,
    trace: Option<Trace>,
    profile_from: Cycles,
    /// In seconds.
    time_limit: Option<u64>,
    /// What the player is holding down, which going back in time does not change.
    held: Vec<Control>,
    /// A copy that has drawn what memory holds while the debugger has the machine stopped.
    still: OnceCell<Box<dyn Machine>>,
}

impl Session {
    /// Takes a machine, whose present is then as far back as it can go.
    pub fn new(machine: Box<dyn Machine>) -> Self {
        Self {
            symbols: Symbols::of(machine.as_ref()),
            timeline: Timeline::new(machine),
            breakpoints: Breakpoints::default(),
            job: None,
            halt: Halt::Unmoved,
            trace: None,
            profile_from: Cycles::default(),
            time_limit: Some(DEFAULT_TIME_LIMIT),
            held: Vec::new(),
            still: OnceCell::new(),
        }
    }

    /// Spends up to about 100 MB on snapshots, so that going back ten minutes is as quick as going
    /// back a second.
    pub fn keep_dense_history(&mut self) {
        self.timeline.keep_dense();
    }

    /// Lets commands run for ever, for a user who can [`interrupt`](Self::interrupt) them.
    pub fn lift_time_limit(&mut self) {
        self.time_limit = None;
    }

    /// The machine as it is at present.
    pub fn machine(&self) -> &dyn Machine {
        self.timeline.machine()
    }

    fn scope(&self) -> Scope<'_> {
        Scope::new(self.machine(), &self.symbols)
    }

    /// Swaps in another machine, with no past. Drawing, sound and the keys held stay as they are,
    /// and so do breakpoints and labels if it is the same kind of computer.
    pub fn replace_machine(&mut self, mut machine: Box<dyn Machine>) {
        if machine.platform().name() != self.machine().platform().name() {
            self.symbols = Symbols::of(machine.as_ref());
            self.breakpoints = Breakpoints::default();
            self.held.clear();
        }
        open_every_control(machine.as_mut());
        self.timeline.restart(machine);
        (self.job, self.halt, self.profile_from) = (None, Halt::Unmoved, Cycles::default());
        self.match_held_controls();
    }

    /// Closes or opens a contact for the player.
    pub fn set_control(&mut self, control: Control, closed: bool) {
        if self.held.contains(&control) != closed {
            self.held.retain(|&other| other != control);
            self.held.extend(closed.then_some(control));
            self.timeline.give(Input::Control(control, closed));
            self.match_held_controls();
        }
    }

    /// Keeps a key that was down at an earlier instant from sticking when play resumes there.
    fn match_held_controls(&mut self) {
        let closed = self.timeline.closed().to_vec();
        let released = closed.iter().filter(|control| !self.held.contains(control));
        let pressed = self.held.iter().filter(|control| !closed.contains(control));
        for (&control, closed) in released.map(|c| (c, false)).chain(pressed.map(|c| (c, true))) {
            self.timeline.give(Input::Control(control, closed));
        }
    }

    /// Queues text for the firmware's key buffer, and counts the characters that have no key.
    pub fn type_text(&mut self, text: &str) -> usize {
        let text = text.replace("\r\n", "\n");
        let codes: Vec<u8> = text.chars().filter_map(|c| self.machine().key_code(c)).collect();
        let skipped = text.chars().count() - codes.len();
        self.timeline.give(Input::Codes(codes));
        skipped
    }

    /// Plays on within limits, past any breakpoint, as the player's own continuation: inputs that
    /// were recorded after the present are dropped.
    pub fn run(&mut self, limits: &Limits) -> Stop {
        self.timeline.forget_future();
        self.match_held_controls();
        (self.job, self.halt) = (None, Halt::Unmoved);
        self.timeline.run(limits)
    }

    /// As [`run`](Self::run), until the picture is whole.
    pub fn run_frame(&mut self) -> Result<(), Fault> {
        match self.run(&Limits::until(self.machine().hardware().frame_end())) {
            Stop::Fault(fault) => {
                (self.halt, self.still) = (Halt::Fault(fault.clone()), OnceCell::new());
                Err(fault)
            }
            _ => Ok(()),
        }
    }

    /// Goes back by about a span, and says whether there was anywhere to go.
    pub fn rewind(&mut self, span: Cycles) -> bool {
        let now = self.timeline.now();
        (self.job, self.halt) = (None, Halt::Unmoved);
        self.timeline.seek(now.since(span));
        self.timeline.now() < now
    }

    /// Starts or stops producing pixels, for this machine and those that take its place.
    pub fn set_drawing(&mut self, drawing: bool) {
        self.timeline.set_drawing(drawing);
    }

    /// The picture to show. That is the last whole frame, except after a step or a breakpoint: then
    /// it is drawn from memory as it is, so that a `PRINT` shows as soon as it has run.
    pub fn picture(&self) -> Frame<'_> {
        if self.is_busy() || matches!(self.halt, Halt::Unmoved | Halt::Interrupted) {
            return self.machine().hardware().frame();
        }
        let still = self.still.get_or_init(|| {
            let mut copy = self.machine().duplicate();
            let hardware = copy.hardware_mut();
            hardware.set_drawing(true);
            hardware.coast(hardware.timing().frame * 2);
            copy
        });
        still.hardware().frame()
    }

    /// Starts, retunes or stops producing sound, likewise.
    pub fn set_sample_rate(&mut self, rate: Option<SampleRate>) {
        self.timeline.set_sample_rate(rate);
    }

    /// Moves the sound produced so far to the end of `samples`. Going back is silent.
    pub fn take_samples(&mut self, samples: &mut Vec<f32>) {
        self.timeline.hardware_mut().take_samples(samples);
    }

    /// As [`Machine::take_warnings`].
    pub fn take_warnings(&mut self) -> Vec<machine::Warning> {
        self.timeline.take_warnings()
    }

    /// Whether the machine has gone back over a save since the last call, so that its next saves
    /// may lack what the host already has.
    pub fn take_saves_undone(&mut self) -> bool {
        self.timeline.take_saves_undone()
    }

    /// As [`Machine::take_saves`].
    pub fn take_saves(&mut self) -> Option<Vec<u8>> {
        self.timeline.take_saves()
    }

    /// The instruction at an address, with the names that the session knows.
    pub fn code_at(&self, address: u16) -> CodeLine {
        CodeLine::at(address, self.machine(), &self.symbols)
    }

    /// Whether there is a breakpoint on an instruction.
    pub fn breaks_at(&self, address: u16) -> bool {
        self.breakpoints.all.iter().any(|point| point.trigger == Trigger::Address(address))
    }

    /// Whether there is a breakpoint on a line.
    pub fn breaks_at_line(&self, line: LineNumber) -> bool {
        self.breakpoints.all.iter().any(|point| point.trigger == Trigger::Line(line))
    }
}

/// A saved state keeps the keys that were down when it was made.
fn open_every_control(machine: &mut dyn Machine) {
    use Joystick::{Down, Fire, Left, Right, Up};
    let keyboard = machine.hardware().keyboard();
    let switches = |&port| [Up, Down, Left, Right, Fire].map(|each| Control::Joystick(port, each));
    let keys = keyboard.caps().map(|cap| Control::Key(cap.key));
    for control in keys.chain(keyboard.ports.iter().flat_map(switches)) {
        machine.hardware_mut().set_control(control, false);
    }
}
