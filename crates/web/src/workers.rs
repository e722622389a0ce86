//! Sends jobs to the page's workers, and keeps each job's task in step with its twin there.

use std::cell::RefCell;
use std::mem::DropGuard;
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

fn withdraw(ended: Errand) {
    ended.cancel();
    UNANSWERED.with_borrow_mut(|unanswered| unanswered.retain(|(errand, _)| **errand != *ended));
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
            let errand = DropGuard::new(page().send(&format!("{desk:?}"), job), withdraw);
            UNANSWERED.with_borrow_mut(|unanswered| unanswered.push((Errand::clone(&errand), task.clone())));
            let mirroring = async {
                loop {
                    Delay::new(REFRESH).await;
                    mirror_tasks();
                }
            };
            let answer = outcome(errand.answer()).or(mirroring).await;
            task.check()?;
            Ok(Uint8Array::from(answer?).to_vec())
        })
    }
}
