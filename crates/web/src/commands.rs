//! The studio on the page's thread, and the commands that reach it.

// Each of the two modules leaves out what serves the other.
#![allow(dead_code)]

use std::collections::HashMap;
use std::sync::{Arc, LazyLock};

use cardioid_studio::Studio;
use cardioid_studio::about::About;
use cardioid_studio::commands::vocabulary::*;
use cardioid_studio::error::Result;
use cardioid_studio::open::Source;
use cardioid_studio::shell::{Address, Later, Workers};
use heck::ToLowerCamelCase;
use js_sys::Uint8Array;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;
use wasm_bindgen::prelude::*;

use crate::page::{self, Page, page};
use crate::shell::BrowserShell;
use crate::volume::{self, Volume};
use crate::workers::{Pool, mirror_tasks};

static STUDIO: LazyLock<Studio> = LazyLock::new(|| Studio::new(Arc::new(BrowserShell)));

/// Call it once, before any command.
#[wasm_bindgen]
pub fn start(page: Page, volume: Volume) {
    crate::logging::setup();
    page::attach(page);
    volume::mount(volume);
}

/// Answers with JSON or with bytes, and fails with an error's JSON. `arguments` is a JSON object.
/// `None` if the command is not this module's.
#[wasm_bindgen]
pub fn command(name: &str, arguments: &str) -> Option<js_sys::Promise> {
    let given = serde_json::from_slice(arguments.as_bytes()).map_err(Error::from);
    let answering = given.and_then(|given| begin(name, &Arguments(given))).transpose()?;
    Some(wasm_bindgen_futures::future_to_promise(async {
        let answer = async { answering?.await }.await;
        mirror_tasks();
        answer.map_err(|error| error.reply())
    }))
}

struct Arguments<'a>(HashMap<&'a str, &'a RawValue>);

impl Arguments<'_> {
    fn text(&self, name: &str) -> &str {
        self.0.get(&*name.to_lower_camel_case()).map_or("null", |value| value.get())
    }
}

fn parse<T: DeserializeOwned>(text: &str) -> Result<T> {
    serde_json::from_slice(text.as_bytes()).map_err(Error::invalid)
}

struct Bytes(Vec<u8>);

trait Reply {
    fn reply(&self) -> JsValue;
}

impl Reply for Bytes {
    fn reply(&self) -> JsValue {
        Uint8Array::from(&self.0[..]).buffer().into()
    }
}

impl<T: Serialize> Reply for T {
    fn reply(&self) -> JsValue {
        serde_json::to_string(self).expect("an answer is plain data").into()
    }
}

macro_rules! commands {
    (|$studio:ident| prompt $prompt:tt slow $slow:tt reading $reading:tt) => {
        #[cfg(not(feature = "extras"))]
        commands! { |$studio| prompt $prompt slow $slow }
        #[cfg(feature = "extras")]
        commands! { |$studio| prompt {} slow $reading }
    };
    (
        |$studio:ident|
        prompt { $($prompt:ident($($prompt_argument:ident: $prompt_type:ty),*) -> $answer:ty = $at_once:expr;)* }
        slow { $($slow:ident($($slow_argument:ident: $slow_type:ty),*) -> $outcome:ty = $work:expr;)* }
    ) => {
        /// A prompt command is done by the time that this returns.
        #[allow(clippy::unit_arg)]
        fn begin(name: &str, arguments: &Arguments) -> Result<Option<Later<'static, Result<JsValue>>>> {
            let $studio: &'static Studio = &STUDIO;
            Ok(Some(match name {
                $(stringify!($prompt) => {
                    $(let $prompt_argument: $prompt_type = parse(arguments.text(stringify!($prompt_argument)))?;)*
                    let reply = <$answer as Reply>::reply(&$at_once);
                    Box::pin(async { Ok(reply) })
                })*
                $(stringify!($slow) => {
                    $(let $slow_argument: $slow_type = parse(arguments.text(stringify!($slow_argument)))?;)*
                    Box::pin(async move { Ok(<$outcome as Reply>::reply(&$work)) })
                })*
                _ => return Ok(None),
            }))
        }
    };
}

cardioid_studio::with_commands!(commands! {
    |studio|
    prompt {
        suspend() -> () = studio.view.close();
        about() -> About = about()?;
        native_gpu() -> &str = "not used for exports in a browser";
    }
    slow {}
    reading {
        open_arrivals() -> Option<Opened> = studio.opening.open(&arrivals())?;
    }
});

fn arrivals() -> Vec<Source> {
    page().take_arrivals().into_iter().map(|name| Source::File(Address::Path(name.into()))).collect()
}

fn about() -> Result<About> {
    let mut about = About::new(page().browser(), "this browser's storage".into(), Some("its console".into()))?;
    about.processor = format!("WebAssembly with SIMD, in {} workers", Pool.count());
    Ok(about)
}
