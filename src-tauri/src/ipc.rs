//! How a command reaches the studio, and how bytes go back.

use cardioid_studio::Studio;
use cardioid_studio::error::Result;
use futures_lite::future::block_on;
use specta::datatype::DataType;
use tauri::ipc::{InvokeResponseBody, IpcResponse};
use tauri::{AppHandle, Manager};

/// An answer that skips JSON, which is 16 times slower. The UI reads it with `bytes()` from `ui/backend`.
pub struct Bytes(pub Vec<u8>);

impl IpcResponse for Bytes {
    fn body(self) -> tauri::Result<InvokeResponseBody> {
        Ok(InvokeResponseBody::Raw(self.0))
    }
}

impl specta::Type for Bytes {
    fn definition(_: &mut specta::Types) -> DataType {
        specta_typescript::define("ArrayBuffer").into()
    }
}

pub fn studio(app: &AppHandle) -> &Studio {
    app.state::<Studio>().inner()
}

/// Runs slow work on one of tokio's blocking threads. A panic there becomes an error.
pub async fn blocking<T: Send + 'static>(work: impl AsyncFnOnce() -> Result<T> + Send + 'static) -> Result<T> {
    tauri::async_runtime::spawn_blocking(move || block_on(work())).await?
}

/// Makes a typed Tauri command of each line, and `all_commands()`, which lists them. Each line sees the studio and the
/// app by the names that are given first.
macro_rules! commands {
    (|$studio:ident, $app:ident| prompt $prompt:tt slow { $($slow:tt)* } reading { $($reading:tt)* }) => {
        commands! { |$studio, $app| prompt $prompt slow { $($slow)* $($reading)* } }
    };
    (
        |$studio:ident, $app:ident|
        prompt { $($prompt:ident($($prompt_argument:ident: $prompt_type:ty),*) -> $answer:ty = $at_once:expr;)* }
        slow { $($slow:ident($($slow_argument:ident: $slow_type:ty),*) -> $outcome:ty = $work:expr;)* }
    ) => {
        $(
            #[tauri::command]
            #[specta::specta]
            #[allow(unused_variables, clippy::needless_question_mark, clippy::unit_arg)]
            fn $prompt(
                app: tauri::AppHandle,
                $($prompt_argument: $prompt_type),*
            ) -> cardioid_studio::error::Result<$answer> {
                let ($studio, $app) = ($crate::ipc::studio(&app), &app);
                Ok($at_once)
            }
        )*
        $(
            #[tauri::command]
            #[specta::specta]
            #[allow(unused_variables, clippy::needless_question_mark, clippy::unit_arg)]
            async fn $slow(
                app: tauri::AppHandle,
                $($slow_argument: $slow_type),*
            ) -> cardioid_studio::error::Result<$outcome> {
                $crate::ipc::blocking(async move || {
                    let ($studio, $app) = ($crate::ipc::studio(&app), &app);
                    Ok($work)
                })
                .await
            }
        )*

        fn all_commands() -> tauri_specta::Commands<tauri::Wry> {
            tauri_specta::collect_commands![$($prompt,)* $($slow),*]
        }
    };
}

pub(crate) use commands;
