//! Starts the app: plugins, the data folder, and each feature's set-up.

use std::path::PathBuf;

use tauri::{AppHandle, Manager, RunEvent};

struct Home(PathBuf);

/// The data folder, which the command line shares.
pub fn home(app: &AppHandle) -> PathBuf {
    app.state::<Home>().0.clone()
}

fn setup(app: &AppHandle) -> Result<(), Box<dyn std::error::Error>> {
    app.manage(Home(if cfg!(mobile) { app.path().app_data_dir()? } else { cardioid_library::store::home()? }));
    crate::view::setup(app);
    crate::gallery::setup(app);
    crate::open::setup(app)?;
    #[cfg(target_os = "linux")]
    crate::desktop::pinch::take_over(app)?;
    Ok(())
}

fn context() -> tauri::Context {
    tauri::generate_context!()
}

#[cfg_attr(mobile, tauri::mobile_entry_point)]
pub fn run() {
    let context = context();
    #[cfg(checkout)]
    let context = {
        use crate::checkout;
        if std::env::args_os().any(|argument| argument == "--write-bindings") {
            return checkout::write_bindings(checkout::BINDINGS.as_ref());
        }
        let mut context = context;
        context.set_assets(Box::new(checkout::Ui::current()));
        context
    };

    let typed = crate::registry::typed();
    let builder = tauri::Builder::default().manage(crate::open::state());
    // First, so that a second launch hands over its arguments before it does anything else.
    #[cfg(desktop)]
    let builder = builder.plugin(crate::open::single_instance());
    builder
        .plugin(tauri_plugin_log::Builder::new().level(log::LevelFilter::Info).build())
        .plugin(tauri_plugin_clipboard_manager::init())
        .plugin(tauri_plugin_dialog::init())
        .plugin(tauri_plugin_fs::init())
        .plugin(crate::export::plugin())
        .invoke_handler(typed.invoke_handler())
        .setup(move |app| {
            typed.mount_events(app);
            setup(app.handle())
        })
        .build(context)
        .expect("the window could not be opened")
        .run(|app, event| {
            if let RunEvent::Exit = event {
                crate::view::close(app);
            }
        });
}
