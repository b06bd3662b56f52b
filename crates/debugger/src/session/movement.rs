//! Starting and ending the commands that move the machine.

use machine::{Cycles, StatementCount};

use super::Session;
use crate::breakpoints::{Detector, Trigger};
use crate::language::{Backward, Forward};
use crate::motion::{Goal, Halt, Profile, Run, Search};
use crate::{Error, Reply};

/// How much of the past one slice replays: a few hundredths of a second's work.
const SECONDS_PER_SLICE: u64 = 4;

/// A command that is under way.
pub(super) enum Job {
    Run(Run),
    Search(Search),
    Profile(Profile),
}

impl Session {
    fn second(&self) -> Cycles {
        self.machine().hardware().timing().second
    }

    pub(super) fn start_forward(&mut self, command: &Forward) -> Result<Option<Reply>, Error> {
        let goal = Goal::new(command, self.machine())?;
        let destination = match command {
            Forward::To(target) => Some(self.trigger(target)?),
            Forward::IntoCode => Some(Trigger::OwnCode),
            _ => None,
        };
        let time_limit = match (command, self.time_limit) {
            (Forward::Wait(_), _) | (_, None) => Cycles::NEVER,
            (_, Some(seconds)) => self.timeline.now() + self.second() * seconds,
        };
        // These two mean the same in every script, whatever is being debugged.
        let heeds_breakpoints = !matches!(command, Forward::Until(_) | Forward::Wait(_));
        let mut run = Run::new(goal, destination, heeds_breakpoints, time_limit);
        run.rearm(&self.breakpoints.all, &self.timeline, &self.symbols);
        self.job = None;
        if let Some(halt) = run.prepare(&mut self.timeline) {
            return self.finish(halt, false).map(Some);
        }
        self.job = Some(Job::Run(run));
        Ok(None)
    }

    pub(super) fn start_backward(&mut self, command: Backward) -> Result<Option<Reply>, Error> {
        let now = self.timeline.now();
        let instant = match command {
            Backward::Steps(count) => self.timeline.step_start(count as usize),
            Backward::Statements(count) => {
                let current = self.machine().status().statement.0;
                let behind = count - u64::from(!self.timeline.is_at_statement());
                let statement = current.checked_sub(behind).map(StatementCount);
                statement.and_then(|statement| self.timeline.statement_start(statement))
            }
            Backward::Frames(frames) => {
                let instant = now.since(self.machine().hardware().timing().frame * frames);
                (instant >= self.timeline.start()).then_some(instant)
            }
            Backward::Continue => {
                let detector = Detector::new(self.breakpoints.all.clone(), self.machine());
                let include_origin = !matches!(self.halt, Halt::Hit(_));
                self.job = Some(Job::Search(Search::new(detector, now, include_origin)));
                return Ok(None);
            }
        };
        self.job = None;
        self.timeline.seek(instant.unwrap_or_default());
        let halt = if instant.is_some() { Halt::Arrived } else { Halt::StartOfHistory };
        self.finish(halt, matches!(command, Backward::Steps(_))).map(Some)
    }

    pub(super) fn advance_to(&mut self, slice_end: Cycles) -> Result<Option<Reply>, Error> {
        let Some(mut job) = self.job.take() else { return Ok(None) };
        let span = self.second() * SECONDS_PER_SLICE;
        let (timeline, symbols) = (&mut self.timeline, &self.symbols);
        let reply = match &mut job {
            Job::Profile(profile) => profile.advance(span, timeline),
            Job::Search(search) => {
                let halt = search.advance(span, timeline, symbols);
                halt.map(|halt| self.finish(halt, false)).transpose()?
            }
            Job::Run(run) => {
                let halt = run.advance(slice_end, timeline, symbols, self.trace.as_mut())?;
                halt.map(|halt| self.end_run(run, halt)).transpose()?
            }
        };
        self.job = reply.is_none().then_some(job);
        Ok(reply)
    }

    fn end_run(&mut self, run: &Run, halt: Halt) -> Result<Reply, Error> {
        let reply = self.finish(halt, run.is_stepwise())?;
        match &self.halt {
            Halt::Fault(fault) if !run.catches_errors() => Err(fault.clone().into()),
            Halt::TimeLimit => Err(Error::TimeLimit {
                seconds: self.time_limit.unwrap_or_default(),
                line: self.machine().status().line.0,
            }),
            _ => Ok(reply),
        }
    }

    pub(super) fn finish(&mut self, halt: Halt, at_cpu_level: bool) -> Result<Reply, Error> {
        self.halt = halt;
        self.still.take();
        self.trace.iter_mut().try_for_each(|trace| trace.flush())?;
        Ok(Reply::remark(self.why(at_cpu_level).text()))
    }
}
