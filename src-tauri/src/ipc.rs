//! What commands share: raw answers, and a way off the main thread.

use specta::datatype::DataType;
use tauri::ipc::{InvokeResponseBody, IpcResponse};

use crate::error::Result;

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

/// Runs slow work on one of tokio's blocking threads. A panic there becomes an error.
pub async fn blocking<T: Send + 'static>(work: impl FnOnce() -> Result<T> + Send + 'static) -> Result<T> {
    tauri::async_runtime::spawn_blocking(work).await?
}
