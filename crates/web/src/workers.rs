//! Sends jobs to the page's workers, and keeps each job's task in step with its twin there.

use std::cell::RefCell;
use std::time::Duration;

use cardioid_core::task::Task;
use cardioid_studio::error::Result;
use cardioid_studio::shell::{Desk, Later, Workers};
use futures_lite::FutureExt;
use futures_timer::Delay;
use js_sys::Uint8Array;

use crate::page::{Errand, outcome, page};

/// Each has its own copy of a view's reference orbit.
const MOST_WORKERS: usize = 8;
const REFRESH: Duration = Duration::from_millis(50);

thread_local! {
    static UNANSWERED: RefCell<Vec<(Errand, Task)>> = RefCell::default();
}

/// Passes cancellations one way, and progress the other.
pub fn mirror_tasks() {
    UNANSWERED.with_borrow_mut(|unanswered| {
        unanswered.retain(|(errand, task)| {
            if let Some((phase, share)) = errand.take_progress().and_then(|text| serde_json::from_str(&text).ok()) {
                task.report(phase, share);
            }
            task.check().inspect_err(|_| errand.cancel()).is_ok()
        });
    });
}

/// It leaves the list however its future ends.
struct Listed(Errand);

impl Drop for Listed {
    fn drop(&mut self) {
        self.0.cancel();
        UNANSWERED.with_borrow_mut(|unanswered| unanswered.retain(|(errand, _)| **errand != *self.0));
    }
}

pub struct Pool;

impl Workers for Pool {
    fn count(&self) -> usize {
        page().cores().clamp(1, MOST_WORKERS)
    }

    fn send(&self, desk: Desk, job: Vec<u8>, task: Task) -> Later<'_, Result<Vec<u8>>> {
        Box::pin(async move {
            // What has been cancelled must not start ahead of this.
            mirror_tasks();
            let listed = Listed(page().send(&format!("{desk:?}"), job));
            UNANSWERED.with_borrow_mut(|unanswered| unanswered.push((listed.0.clone(), task.clone())));
            let mirroring = async {
                loop {
                    Delay::new(REFRESH).await;
                    mirror_tasks();
                }
            };
            let answer = outcome(listed.0.answer()).or(mirroring).await;
            task.check()?;
            Ok(Uint8Array::from(answer?).to_vec())
        })
    }
}
