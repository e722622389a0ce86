//! Long exports run one after another in the background, and report to the UI.

use std::collections::VecDeque;
use std::pin::pin;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use cardioid_core::task::{Phase, Progress, Task};
use serde::Serialize;
use specta::Type;
use tauri::{AppHandle, Manager};
use tauri_specta::Event;

use super::background;
use crate::error::{Error, Result};
use crate::ipc::blocking;

const REFRESH: Duration = Duration::from_millis(250);
/// A guess at the time left is shown once a phase has run this long.
const SETTLING: Duration = Duration::from_secs(1);

type Work = Box<dyn FnOnce(&Task) -> Result<()> + Send>;

struct Job {
    id: u32,
    name: String,
    task: Task,
    /// Taken when the job starts.
    work: Option<Work>,
    phase: (Phase, Instant),
}

#[derive(Clone, Serialize, Type)]
#[serde(rename_all = "camelCase")]
pub struct ExportStatus {
    id: u32,
    name: String,
    progress: Progress,
    seconds_left: Option<f64>,
}

/// The running export, then those that wait.
#[derive(Clone, Serialize, Type, Event)]
pub struct ExportsChanged(Vec<ExportStatus>);

#[derive(Clone, Serialize, Type, Event)]
pub struct ExportEnded {
    name: String,
    error: Option<Error>,
}

#[derive(Default)]
pub struct Queue {
    state: Mutex<State>,
    work_ended: Condvar,
}

#[derive(Default)]
struct State {
    /// The first one is running.
    jobs: VecDeque<Job>,
    last_id: u32,
    is_working: bool,
}

fn state(app: &AppHandle) -> MutexGuard<'_, State> {
    app.state::<Queue>().inner().state.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Job {
    fn status(&mut self) -> ExportStatus {
        let progress = self.task.progress();
        if progress.phase != self.phase.0 {
            self.phase = (progress.phase, Instant::now());
        }
        let (elapsed, share) = (self.phase.1.elapsed(), progress.share);
        let seconds_left = (elapsed >= SETTLING && share > 0.0).then(|| elapsed.as_secs_f64() * (1.0 - share) / share);
        ExportStatus { id: self.id, name: self.name.clone(), progress, seconds_left }
    }
}

fn announce(app: &AppHandle) {
    let statuses = state(app).jobs.iter_mut().map(Job::status).collect();
    ExportsChanged(statuses).emit(app).ok();
}

/// Queues `work`, which runs at low priority and should report to its task. `name` is the file's.
pub fn add(app: &AppHandle, name: String, work: impl FnOnce(&Task) -> Result<()> + Send + 'static) {
    let mut state = state(app);
    state.last_id += 1;
    let (id, phase) = (state.last_id, (Phase::Waiting, Instant::now()));
    state.jobs.push_back(Job { id, name, task: Task::default(), work: Some(Box::new(work)), phase });
    if state.jobs.len() == 1 {
        tauri::async_runtime::spawn(run(app.clone()));
    }
}

async fn run(app: AppHandle) {
    let mut has_more = true;
    while has_more {
        let worker = app.clone();
        let mut running = pin!(blocking(move || work_on_first(&worker)));
        let result = loop {
            announce(&app);
            if let Ok(result) = tokio::time::timeout(REFRESH, &mut running).await {
                break result;
            }
        };
        let ended = {
            let mut state = state(&app);
            (has_more, state.is_working) = (state.jobs.len() > 1, false);
            state.jobs.pop_front()
        };
        app.state::<Queue>().work_ended.notify_all();
        ExportEnded { name: ended.map(|job| job.name).unwrap_or_default(), error: result.err() }.emit(&app).ok();
    }
    announce(&app);
}

fn work_on_first(app: &AppHandle) -> Result<()> {
    let (task, work) = {
        let mut state = state(app);
        let job = &mut state.jobs[0];
        job.task.check()?;
        let taken = (job.task.clone(), job.work.take().expect("a job runs once"));
        state.is_working = true;
        taken
    };
    background(|| work(&task))
}

pub(super) fn count(app: &AppHandle) -> usize {
    state(app).jobs.len()
}

/// Cancels everything, and gives the running export up to `patience` to remove its temporary file.
pub(super) fn abandon(app: &AppHandle, patience: Duration) {
    let state = state(app);
    state.jobs.iter().for_each(|job| job.task.cancel());
    drop(app.state::<Queue>().work_ended.wait_timeout_while(state, patience, |state| state.is_working));
}

#[tauri::command]
#[specta::specta]
pub fn cancel_export(app: AppHandle, id: u32) {
    let jobs = &mut state(&app).jobs;
    match jobs.iter().position(|job| job.id == id) {
        Some(0) => jobs[0].task.cancel(),
        Some(waiting) => drop(jobs.remove(waiting)),
        None => {}
    }
}
