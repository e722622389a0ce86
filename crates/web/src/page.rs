//! What the page does for the studio: the `Page` of `ui/backend/web/page.ts`.

use std::cell::RefCell;

use cardioid_studio::error::{Error, Result};
use js_sys::Promise;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

#[wasm_bindgen]
extern "C" {
    #[derive(Clone)]
    pub type Page;

    #[wasm_bindgen(method)]
    pub fn emit(this: &Page, event: &str);
    /// Gives their names on the volume.
    #[wasm_bindgen(method, js_name = pickFiles)]
    pub fn pick_files(this: &Page, extensions: &str) -> Promise;
    /// Copies the files with these extensions into `folder`, and gives whether the user chose any.
    #[wasm_bindgen(method, js_name = pickFolder)]
    pub fn pick_folder(this: &Page, folder: &str, extensions: &str) -> Promise;
    #[wasm_bindgen(method, js_name = takeArrivals)]
    pub fn take_arrivals(this: &Page) -> Vec<String>;
    #[wasm_bindgen(method)]
    pub fn download(this: &Page, name: &str, bytes: &[u8]);
    #[wasm_bindgen(method, js_name = readClipboard)]
    pub fn read_clipboard(this: &Page) -> Promise;
    #[wasm_bindgen(method, js_name = writeClipboard)]
    pub fn write_clipboard(this: &Page, text: &str);
    #[wasm_bindgen(method, getter)]
    pub fn browser(this: &Page) -> String;
    #[wasm_bindgen(method, getter)]
    pub fn site(this: &Page) -> String;
    #[wasm_bindgen(method, getter)]
    pub fn cores(this: &Page) -> usize;
    #[wasm_bindgen(method)]
    pub fn send(this: &Page, desk: &str, job: Vec<u8>) -> Errand;

    /// A job that has been sent to a worker.
    #[derive(Clone)]
    pub type Errand;

    #[wasm_bindgen(method, getter)]
    pub fn answer(this: &Errand) -> Promise;
    /// What the worker has said since this was last asked.
    #[wasm_bindgen(method, js_name = takeProgress)]
    pub fn take_progress(this: &Errand) -> Option<String>;
    #[wasm_bindgen(method)]
    pub fn cancel(this: &Errand);
}

thread_local! {
    static PAGE: RefCell<Page> = RefCell::new(JsValue::UNDEFINED.unchecked_into());
}

pub fn attach(page: Page) {
    PAGE.set(page);
}

pub fn page() -> Page {
    PAGE.with_borrow(Page::clone)
}

/// The page rejects with errors whose messages are for the user.
pub async fn outcome(promise: Promise) -> Result<JsValue> {
    JsFuture::from(promise).await.map_err(|error| Error::failed(error.unchecked_into::<js_sys::Error>().message()))
}
