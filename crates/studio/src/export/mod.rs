//! Pictures and videos of the view, and the queue that they wait in.

mod directing;
mod picture;
mod queue;
mod unfinished;
mod video;

use std::sync::Arc;

pub use directing::Directing;
use picture::Estimator;
pub use picture::{ExportLimits, ExportRequest};
pub use queue::Queue;
use unfinished::Unfinished;
pub use unfinished::UnfinishedVideo;
pub use video::{VideoRequest, check_ffmpeg};

use crate::shell::Shell;
use crate::view::LiveView;

pub struct Exports {
    shell: Arc<dyn Shell>,
    view: Arc<LiveView>,
    estimator: Estimator,
    unfinished: Arc<Unfinished>,
    pub queue: Arc<Queue>,
    pub directing: Directing,
}

impl Exports {
    pub(crate) fn new(shell: Arc<dyn Shell>, view: Arc<LiveView>) -> Self {
        Self {
            queue: Queue::new(shell.clone()),
            unfinished: Unfinished::new(&shell.home()),
            directing: Directing::new(shell.clone(), view.clone()),
            shell,
            view,
            estimator: Estimator::default(),
        }
    }
}
