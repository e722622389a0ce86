//! Warnings and panics go to the browser's console.

use log::{Level, Log, Metadata, Record};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = console)]
    fn warn(message: &str);
    /// As if it had been thrown and not caught.
    #[wasm_bindgen(js_name = reportError)]
    fn report_error(error: JsValue);
}

struct Console;

impl Log for Console {
    fn enabled(&self, _: &Metadata) -> bool {
        true
    }

    fn log(&self, record: &Record) {
        warn(&record.args().to_string());
    }

    fn flush(&self) {}
}

pub fn setup() {
    log::set_logger(&Console).ok();
    log::set_max_level(Level::Warn.to_level_filter());
    std::panic::set_hook(Box::new(|panic| {
        report_error(js_sys::WebAssembly::RuntimeError::new(&panic.to_string()).into())
    }));
}
