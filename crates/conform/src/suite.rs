//! Suites, the jobs that they divide into, and their results.

use serde::Serialize;

/// The tests in one file.
pub struct Suite {
    /// What it was recognised as.
    pub title: String,
    /// Its parts, in the order of their tests.
    pub jobs: Vec<Job>,
}

impl Suite {
    pub(crate) fn new(title: impl Into<String>, jobs: impl IntoIterator<Item = Job>) -> Self {
        Self { title: title.into(), jobs: jobs.into_iter().collect() }
    }

    /// Adds a test that fails, since an altered program's word counts for nothing.
    pub(crate) fn altered(mut self, sha256: String) -> Self {
        let job = Job::new(0, move |_| {
            let message = format!("no published build has the SHA-256 {sha256}");
            vec![Test::new("the file is unaltered", 0, Err(Failure::new(message)))]
        });
        self.jobs.insert(0, job);
        self
    }
}

type Work = dyn Fn(&Run) -> Vec<Test> + Send + Sync;

/// Tests that must run one after another.
pub struct Job {
    /// Roughly its length if all goes well, or the cycles that would take the host as long.
    pub expected_cycles: u64,
    work: Box<Work>,
}

impl Job {
    pub(crate) fn new(
        expected_cycles: u64,
        work: impl Fn(&Run) -> Vec<Test> + Send + Sync + 'static,
    ) -> Self {
        Self { expected_cycles, work: Box::new(work) }
    }

    /// Runs the tests. There is always at least one result.
    pub fn run(&self, run: &Run) -> Vec<Test> {
        let cycle_limit = run.cycle_limit.or(Some(self.expected_cycles.saturating_mul(4)));
        (self.work)(&Run { cycle_limit, ..*run })
    }
}

/// The conditions under which a job runs.
#[derive(Clone, Copy)]
pub struct Run<'a> {
    /// The job fails if it takes longer; by default, four times its expected length.
    pub cycle_limit: Option<u64>,
    /// Told now and then how many cycles the job has run.
    pub progress: &'a dyn Fn(u64),
}

impl Default for Run<'_> {
    fn default() -> Self {
        Self { cycle_limit: None, progress: &|_| () }
    }
}

/// One test and how it ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Test {
    /// As its suite names it.
    pub name: String,
    /// The emulated time that it took.
    pub cycles: u64,
    /// How it ended.
    #[serde(flatten)]
    pub outcome: Outcome,
}

impl Test {
    pub(crate) fn new(name: impl Into<String>, cycles: u64, verdict: Result<(), Failure>) -> Self {
        let outcome = verdict.map_or_else(Outcome::Failed, |()| Outcome::Passed);
        Self { name: name.into(), cycles, outcome }
    }

    pub(crate) fn skipped(name: impl Into<String>, cycles: u64, reason: &str) -> Self {
        Self { name: name.into(), cycles, outcome: Outcome::Skipped { reason: reason.to_owned() } }
    }
}

/// How a test ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "outcome", rename_all = "lowercase")]
#[allow(missing_docs)]
pub enum Outcome {
    Passed,
    /// It does not apply to this chip.
    Skipped {
        reason: String,
    },
    Failed(Failure),
}

/// What is known of a failure.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Failure {
    /// What went wrong, in the program's words where it has any.
    pub message: String,
    /// The CPU's registers at that moment.
    pub registers: String,
    /// The instructions that led there, the oldest first.
    pub last_instructions: Vec<String>,
}

impl Failure {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), ..Self::default() }
    }
}
