//! Long exports run one after another in the background, and report to the UI.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use cardioid_core::task::Task;
use cardioid_render::iterate::Undecided;
use parking_lot::{Condvar, Mutex};

use crate::background::{LowPriority, Running};
use crate::error::Result;
use crate::shell::{Event, ExportStatus, Later, Shell, Spawned};

const REFRESH: Duration = Duration::from_millis(250);

pub(super) static POOL: LowPriority = LowPriority::new();

/// What an export leaves undecided, if that matters.
type Outcome = Result<Option<Undecided>>;
type Work = Box<dyn FnOnce(Task) -> Later<'static, Outcome> + Send>;

struct Job {
    id: u32,
    name: String,
    task: Task,
    /// Taken when the job starts.
    work: Option<Work>,
}

impl Job {
    fn status(&self) -> ExportStatus {
        ExportStatus { id: self.id, name: self.name.clone(), progress: self.task.progress() }
    }
}

pub struct Queue {
    shell: Arc<dyn Shell>,
    state: Mutex<State>,
    job_ended: Condvar,
}

#[derive(Default)]
struct State {
    /// The first one is running.
    jobs: VecDeque<Job>,
    last_id: u32,
}

impl Queue {
    pub(super) fn new(shell: Arc<dyn Shell>) -> Arc<Self> {
        Arc::new(Self { shell, state: Mutex::default(), job_ended: Condvar::new() })
    }

    /// Queues `work`, which should run in [`POOL`] and report to its task. `name` is the file's.
    pub(crate) fn add(self: &Arc<Self>, name: String, work: impl AsyncFnOnce(Task) -> Outcome + Send + 'static) {
        let work: Work = Box::new(|task| Box::pin(async move { work(task).await }));
        let mut state = self.state.lock();
        state.last_id += 1;
        let id = state.last_id;
        state.jobs.push_back(Job { id, name, task: Task::default(), work: Some(work) });
        if state.jobs.len() == 1 {
            let queue = self.clone();
            self.shell.spawn(Spawned::new(async move || queue.run().await));
        }
    }

    /// How many exports run or wait.
    pub fn count(&self) -> usize {
        self.state.lock().jobs.len()
    }

    pub fn cancel(&self, id: u32) {
        let jobs = &mut self.state.lock().jobs;
        match jobs.iter().position(|job| job.id == id) {
            Some(0) => jobs[0].task.cancel(),
            Some(waiting) => drop(jobs.remove(waiting)),
            None => {}
        }
    }

    /// Cancels everything, and gives the running export up to `patience` to remove its temporary file.
    pub fn abandon(&self, patience: Duration) {
        let mut state = self.state.lock();
        state.jobs.truncate(1);
        state.jobs.iter().for_each(|job| job.task.cancel());
        self.job_ended.wait_while_for(&mut state, |state| !state.jobs.is_empty(), patience);
    }

    async fn run(&self) {
        let mut has_more = true;
        while has_more {
            let outcome = self.work_on_first().await;
            let (undecided, error) = outcome.map_or_else(|error| (None, Some(error)), |left| (left, None));
            let name = {
                let jobs = &mut self.state.lock().jobs;
                has_more = jobs.len() > 1;
                jobs.pop_front().map_or_default(|job| job.name)
            };
            self.job_ended.notify_all();
            self.shell.emit(Event::ExportEnded { name, error, undecided });
        }
        self.announce();
    }

    async fn work_on_first(&self) -> Outcome {
        let (task, work) = {
            let job = &mut self.state.lock().jobs[0];
            (job.task.clone(), job.work.take().expect("a job runs once"))
        };
        task.check()?;
        let running = Running::start(&*self.shell, async move || work(task).await);
        loop {
            self.announce();
            if let Some(outcome) = running.wait(REFRESH).await {
                return outcome;
            }
        }
    }

    fn announce(&self) {
        let statuses = self.state.lock().jobs.iter().map(Job::status).collect();
        self.shell.emit(Event::ExportsChanged(statuses));
    }
}
