//! Heavy work, in a form that any thread or any of a browser's workers can do.

use std::any::{Any, TypeId, type_name};
use std::collections::HashMap;
use std::sync::Arc;

use cardioid_core::task::Task;
use cardioid_library::orbits::OrbitCache;
use parking_lot::Mutex;
use serde::de::{self, DeserializeOwned};
use serde::{Deserialize, Deserializer, Serialize, Serializer, ser};

use crate::error::Result;
use crate::shell::{Desk, Shell};

/// Whether a job may ever be done where it is asked for. Saying so keeps the code of most out of a page's download.
pub(crate) const HAS_THREADS: bool = cfg!(not(target_family = "wasm"));

/// It holds all that it needs, and changes nothing of the studio's. Each is listed in [`crate::jobs`].
pub(crate) trait Job: Serialize + DeserializeOwned {
    /// It travels as `postcard`, which is quick with bytes and floats. What that cannot carry goes in a [`Json`].
    type Answer: Serialize + DeserializeOwned;

    fn run(self, workshop: &Workshop, task: &Task) -> Result<Self::Answer>;
}

/// For types whose form depends on their content, as that of a location does.
pub(crate) struct Json<T>(pub T);

impl<T: Serialize> Serialize for Json<T> {
    fn serialize<S: Serializer>(&self, output: S) -> std::result::Result<S::Ok, S::Error> {
        output.serialize_bytes(&serde_json::to_vec(&self.0).map_err(ser::Error::custom)?)
    }
}

impl<'de, T: DeserializeOwned> Deserialize<'de> for Json<T> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> std::result::Result<Self, D::Error> {
        serde_json::from_slice(<&[u8]>::deserialize(input)?).map(Self).map_err(de::Error::custom)
    }
}

/// What is kept between the jobs that are done in one place.
pub struct Workshop {
    pub(crate) orbits: OrbitCache,
    kept: Mutex<HashMap<TypeId, Arc<dyn Any + Send + Sync>>>,
}

impl Workshop {
    pub fn new(orbits: OrbitCache) -> Self {
        Self { orbits, kept: Mutex::default() }
    }

    /// The workshop's one value of this type.
    pub(crate) fn kept<T: Default + Send + Sync + 'static>(&self) -> Arc<T> {
        let kept = self.kept.lock().entry(TypeId::of::<T>()).or_insert_with(|| Arc::<T>::default()).clone();
        kept.downcast().expect("it is kept under its type")
    }
}

/// Gets jobs done: by the shell's workers, or else on the calling thread.
#[derive(Clone)]
pub(crate) struct Crew {
    pub shell: Arc<dyn Shell>,
    workshop: Arc<Workshop>,
}

impl Crew {
    pub fn new(shell: Arc<dyn Shell>) -> Self {
        Self { workshop: Workshop::new(shell.orbits()).into(), shell }
    }

    pub async fn run<J: Job>(&self, desk: Desk, job: J, task: &Task) -> Result<J::Answer> {
        task.check()?;
        let workers = match self.shell.workers() {
            None if HAS_THREADS => return job.run(&self.workshop, task),
            workers => workers.expect("a browser has workers"),
        };
        let mut parcel = format!("{}\n", type_name::<J>()).into_bytes();
        parcel.extend(serde_json::to_vec(&job)?);
        postcard::from_bytes(&workers.send(desk, parcel, task.clone()).await?)?
    }
}

/// The other end of [`Crew::run`]. `None` for a job of another type.
pub(crate) fn answer<J: Job>(parcel: &[u8], workshop: &Workshop, task: &Task) -> Option<Vec<u8>> {
    let job = parcel.strip_prefix(type_name::<J>().as_bytes())?.strip_prefix(b"\n")?;
    let outcome = serde_json::from_slice(job).map_err(Into::into).and_then(|job: J| job.run(workshop, task));
    Some(postcard::to_stdvec(&outcome).expect("an answer is plain data"))
}
