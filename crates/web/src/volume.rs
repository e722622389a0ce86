//! Mounts the `Volume` of `ui/backend/web/volume.ts`.

use std::cell::RefCell;
use std::path::PathBuf;

use cardioid_library::disk;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    pub type Volume;

    #[wasm_bindgen(method)]
    fn read(this: &Volume, name: &str) -> Option<Vec<u8>>;
    #[wasm_bindgen(method)]
    fn write(this: &Volume, name: &str, bytes: Vec<u8>);
    #[wasm_bindgen(method)]
    fn rename(this: &Volume, name: &str, new_name: &str);
    #[wasm_bindgen(method)]
    fn remove(this: &Volume, name: &str);
    #[wasm_bindgen(method)]
    fn stamp(this: &Volume, name: &str) -> Option<Vec<f64>>;
    #[wasm_bindgen(method, js_name = namesStarting)]
    fn names_starting(this: &Volume, prefix: &str) -> Vec<String>;
}

thread_local! {
    static VOLUME: RefCell<Volume> = RefCell::new(JsValue::UNDEFINED.unchecked_into());
}

pub fn home() -> PathBuf {
    "/home".into()
}

/// The one folder that workers have too.
pub fn cache() -> PathBuf {
    "/cache".into()
}

pub fn mount(volume: Volume) {
    VOLUME.set(volume);
    disk::mount(&Mounted);
}

struct Mounted;

impl disk::Volume for Mounted {
    fn read(&self, name: &str) -> Option<Vec<u8>> {
        VOLUME.with_borrow(|volume| volume.read(name))
    }

    fn write(&self, name: &str, bytes: &[u8]) {
        VOLUME.with_borrow(|volume| volume.write(name, bytes.to_vec()));
    }

    fn rename(&self, name: &str, new_name: &str) {
        VOLUME.with_borrow(|volume| volume.rename(name, new_name));
    }

    fn remove(&self, name: &str) {
        VOLUME.with_borrow(|volume| volume.remove(name));
    }

    fn stamp(&self, name: &str) -> Option<(f64, u64)> {
        VOLUME.with_borrow(|volume| volume.stamp(name)).map(|stamp| (stamp[0], stamp[1] as u64))
    }

    fn names_starting(&self, prefix: &str) -> Vec<String> {
        VOLUME.with_borrow(|volume| volume.names_starting(prefix))
    }
}
