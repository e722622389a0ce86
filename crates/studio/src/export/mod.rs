//! Pictures and videos of the view, and the queue that they wait in.

mod directing;
mod picture;
mod queue;
mod unfinished;
mod video;

use std::sync::Arc;

use cardioid_core::task::Task;
pub use directing::Directing;
use parking_lot::Mutex;
pub(crate) use picture::{Estimating, Order};
pub use picture::{ExportLimits, ExportRequest};
pub use queue::Queue;
use unfinished::Unfinished;
pub use unfinished::UnfinishedVideo;
pub use video::{VideoRequest, check_ffmpeg};

use crate::shell::Shell;
use crate::view::LiveView;
use crate::work::Crew;

pub struct Exports {
    shell: Arc<dyn Shell>,
    view: Arc<LiveView>,
    crew: Crew,
    /// Of the latest estimate.
    estimating: Mutex<Task>,
    unfinished: Arc<Unfinished>,
    pub queue: Arc<Queue>,
    pub directing: Directing,
}

impl Exports {
    pub(crate) fn new(crew: Crew, view: Arc<LiveView>) -> Self {
        let shell = crew.shell.clone();
        Self {
            queue: Queue::new(shell.clone()),
            unfinished: Unfinished::new(&shell.home()),
            directing: Directing::new(shell.clone(), view.clone()),
            shell,
            view,
            crew,
            estimating: Mutex::default(),
        }
    }
}
