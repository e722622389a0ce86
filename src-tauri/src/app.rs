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
    crate::about::logging::setup(app);
    crate::view::setup(app);
    crate::gallery::setup(app);
    crate::open::setup(app)?;
    #[cfg(target_os = "linux")]
    crate::desktop::pinch::take_over(app)?;
    Ok(())
}

/// WebKitGTK reads its settings from the environment as it starts.
#[cfg(target_os = "linux")]
fn prepare_webkit() {
    // With NVIDIA's own driver the window can stay blank. The cure costs speed, so other drivers do not get it.
    webkit2gtk_nvidia_quirk::apply_workaround_with_options(Default::default());

    // The controls are small, and painting them through GL stalls the first zoom while its shaders compile.
    const PAINT_ON_CPU: &str = "WEBKIT_SKIA_ENABLE_CPU_RENDERING";
    if std::env::var_os(PAINT_ON_CPU).is_none() {
        // SAFETY: no other thread has been started.
        unsafe { std::env::set_var(PAINT_ON_CPU, "1") };
    }
}

#[cfg(desktop)]
fn remember_window() -> tauri::plugin::TauriPlugin<tauri::Wry> {
    use tauri_plugin_window_state::{Builder, DEFAULT_FILENAME, StateFlags};

    // The plugin joins this to a folder of its own, which an absolute path replaces.
    let file = cardioid_library::store::home().map_or(DEFAULT_FILENAME.into(), |home| home.join("window.json"));
    let flags = StateFlags::SIZE | StateFlags::POSITION | StateFlags::MAXIMIZED;
    Builder::new().with_filename(file.to_string_lossy()).with_state_flags(flags).build()
}

fn on_event(app: &AppHandle, event: RunEvent) {
    match event {
        RunEvent::Exit => crate::view::close(app),
        // A phone may end a suspended app without another word.
        #[cfg(mobile)]
        RunEvent::WindowEvent { event: tauri::WindowEvent::Suspended, .. } => crate::view::close(app),
        _ => {}
    }
}

fn context() -> tauri::Context {
    tauri::generate_context!()
}

#[cfg_attr(mobile, tauri::mobile_entry_point)]
pub fn run() {
    #[cfg(target_os = "linux")]
    prepare_webkit();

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
    let builder = builder.plugin(crate::open::single_instance()).plugin(remember_window());
    builder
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
        .run(on_event);
}
