//! Carrying out a command, at once or a slice at a time.

use machine::Cycles;

use super::Session;
use super::movement::Job;
use crate::breakpoints::Trigger;
use crate::language::{Action, Expression, Target};
use crate::motion::{Halt, Profile, Trace};
use crate::symbols::read_labels;
use crate::{Command, Error, Host, Reply};

impl Session {
    /// Carries out a command to its end.
    pub fn execute(&mut self, command: &Command, host: &mut dyn Host) -> Result<Reply, Error> {
        let mut reply = self.start(command, host)?;
        loop {
            match reply {
                Some(reply) => return Ok(reply),
                None => reply = self.advance_to(Cycles::NEVER)?,
            }
        }
    }

    /// Begins a command, and answers at once unless it takes time; then [`advance`](Self::advance)
    /// carries it on. One that takes time replaces any that is under way.
    pub fn start(
        &mut self,
        command: &Command,
        host: &mut dyn Host,
    ) -> Result<Option<Reply>, Error> {
        command.check_names(self.scope())?;
        let remark = match &command.action {
            Action::Forward(forward) => return self.start_forward(forward),
            Action::Backward(backward) => return self.start_backward(*backward),
            Action::Profile => {
                self.job = Some(Job::Profile(Profile::new(self.profile_from, &self.timeline)));
                return Ok(None);
            }
            Action::Query(query) => return self.query(query).map(Some),
            Action::Change(change) => self.change(change)?,
            Action::Expect(expectation) => {
                self.expect(expectation)?;
                "as expected".to_owned()
            }
            Action::Break(target, condition) => self.add_breakpoint(target, condition.as_ref())?,
            Action::Delete(Some(number)) => {
                format!("deleted: {}", self.breakpoints.delete(*number)?.describe(&self.symbols))
            }
            Action::Delete(None) => format!("deleted {}", self.breakpoints.all.drain(..).count()),
            Action::Screenshot(path) => {
                let machine = self.timeline.copy_with_picture();
                let written = host.write_screenshot(path, machine.hardware().frame());
                written.map_err(|cause| Error::File { path: path.clone(), cause })?;
                format!("wrote {path:?}")
            }
            Action::Trace(Some((of, path))) => {
                self.trace = Some(Trace::create(*of, path, host)?);
                format!("tracing to {path:?}")
            }
            Action::Trace(None) => {
                self.trace.take().map_or(Ok(()), |mut trace| trace.flush())?;
                "not tracing".to_owned()
            }
            Action::Labels(path) => self.load_labels(path, host)?,
            Action::Label(name, address) => {
                let address = address.address(self.scope())?;
                self.symbols.define(name, address);
                self.symbols.show(address)
            }
            Action::ResetProfile => {
                self.profile_from = self.timeline.now();
                "profiling from here".to_owned()
            }
            Action::Limit(seconds) => {
                self.time_limit = Some(*seconds);
                format!("a command may run for {seconds} seconds of the machine's time")
            }
            Action::Quit => String::new(),
        };
        if let Some(Job::Run(run)) = &mut self.job
            && matches!(command.action, Action::Break(..) | Action::Delete(_))
        {
            run.rearm(&self.breakpoints.all, &self.timeline, &self.symbols);
        }
        Ok(Some(Reply::remark(remark)))
    }

    /// Carries on the command that is under way, by one frame if it runs forwards, and answers if
    /// that ends it.
    pub fn advance(&mut self) -> Result<Option<Reply>, Error> {
        self.advance_to(self.machine().hardware().frame_end())
    }

    /// Whether a command is under way.
    pub fn is_busy(&self) -> bool {
        self.job.is_some()
    }

    /// Whether that command is `play`, which is meant to go at the machine's own pace.
    pub fn is_playing(&self) -> bool {
        matches!(&self.job, Some(Job::Run(run)) if run.is_play())
    }

    /// Abandons the command that is under way, and says where the machine is.
    pub fn interrupt(&mut self) -> Result<Reply, Error> {
        let halt = if self.job.take().is_some() { Halt::Interrupted } else { self.halt.clone() };
        self.finish(halt, false)
    }

    fn add_breakpoint(
        &mut self,
        target: &Target,
        condition: Option<&Expression>,
    ) -> Result<String, Error> {
        let trigger = self.trigger(target)?;
        let mut unknown = None;
        let mut note_unknown = |part: &Expression| {
            if let Expression::Variable(reference) = part
                && let Err(error @ Error::UnknownVariable(_)) = reference.find(self.scope())
            {
                unknown = Some(format!(" ({error} yet)"));
            }
        };
        if let Trigger::Variable(reference) = &trigger {
            note_unknown(&Expression::Variable(reference.clone()));
        }
        condition.into_iter().for_each(|condition| condition.each(&mut note_unknown));
        let point = self.breakpoints.add(trigger, condition.cloned());
        let (number, text) = (point.number.unwrap_or_default(), point.describe(&self.symbols));
        Ok(format!("{number}: {text}{}", unknown.unwrap_or_default()))
    }

    pub(super) fn trigger(&self, target: &Target) -> Result<Trigger, Error> {
        if let Target::Line(line) = target
            && !self.machine().inspector().line_numbers(self.machine().hardware()).contains(line)
        {
            return Err(Error::UnknownLine(line.0));
        }
        Trigger::resolve(target, self.scope())
    }

    fn load_labels(&mut self, path: &str, host: &mut dyn Host) -> Result<String, Error> {
        let text =
            host.read_text(path).map_err(|cause| Error::File { path: path.into(), cause })?;
        let labels =
            read_labels(&text).map_err(|line| Error::LabelFile { path: path.into(), line })?;
        labels.iter().for_each(|(name, address)| self.symbols.define(name, *address));
        Ok(format!("read {} labels", labels.len()))
    }
}
