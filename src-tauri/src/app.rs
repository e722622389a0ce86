//! Starts the app: plugins, the data folder, and the studio.

use std::sync::Arc;

use cardioid_studio::Studio;
use tauri::{AppHandle, Manager, RunEvent};

use crate::ipc::studio;
use crate::shell::{Home, TauriShell};

/// Runs before the event loop makes the window. In Tauri's `setup` the page would be loading already: on Android it
/// could call the studio too soon, or deadlock with a plugin that is being added. macOS also opens files before `setup`.
fn prepare(app: &AppHandle) -> Result<(), Box<dyn std::error::Error>> {
    let home = if cfg!(mobile) { app.path().app_data_dir()? } else { cardioid_library::store::home()? };
    crate::logging::setup(app, &home);
    app.manage(Home(home));
    app.manage(Studio::new(Arc::new(TauriShell(app.clone()))));
    studio(app).bookmarks.read_ahead();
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

fn on_event(app: &AppHandle, event: RunEvent) {
    crate::quit::guard(app, &event);
    crate::arrivals::receive(app, &event);
    match event {
        RunEvent::Exit => {
            studio(app).view.close();
            #[cfg(target_os = "linux")]
            if let Err(error) = crate::desktop::remembered::wayland::save_size() {
                log::warn!("the window's size was not saved: {error}");
            }
        }
        // A phone may end a suspended app without another word.
        #[cfg(mobile)]
        RunEvent::WindowEvent { event: tauri::WindowEvent::Suspended, .. } => studio(app).view.close(),
        _ => {}
    }
}

fn context() -> tauri::Context {
    let mut context = tauri::generate_context!();
    // WebView2 hides a touchpad's pinch from the page unless this is on. Elsewhere it would only add a script.
    for window in &mut context.config_mut().app.windows {
        window.zoom_hotkeys_enabled = cfg!(windows);
    }
    context
}

#[cfg_attr(mobile, tauri::mobile_entry_point)]
pub fn run() {
    #[cfg(desktop)]
    let arguments = <crate::desktop::arguments::Arguments as clap::Parser>::parse();
    #[cfg(target_os = "linux")]
    prepare_webkit();

    let context = context();
    #[cfg(checkout)]
    let context = {
        use crate::checkout;
        if arguments.write_bindings {
            return checkout::write_bindings(checkout::BINDINGS.as_ref());
        }
        let mut context = context;
        context.set_assets(Box::new(checkout::Ui::current()));
        context
    };

    let typed = crate::commands::typed();
    let builder = tauri::Builder::default();
    // First, so that a second launch hands over its arguments before it does anything else.
    #[cfg(desktop)]
    let builder = builder.plugin(crate::arrivals::single_instance()).plugin(crate::desktop::remembered::plugin());
    #[cfg(target_os = "macos")]
    let builder = builder.menu(crate::quit::menu);
    #[cfg(target_os = "linux")]
    let builder = builder.setup(|app| {
        crate::desktop::remembered::wayland::watch_size(app.handle())?;
        Ok(crate::desktop::pinch::take_over(app.handle())?)
    });
    let app = builder
        .plugin(tauri_plugin_clipboard_manager::init())
        .plugin(tauri_plugin_dialog::init())
        .plugin(tauri_plugin_fs::init())
        .invoke_handler(typed.invoke_handler())
        .build(context)
        .expect("the window could not be opened");
    typed.mount_events(&app);
    prepare(app.handle()).expect("the data folder could not be found");
    #[cfg(desktop)]
    crate::arrivals::launch(app.handle(), arguments);
    app.run(on_event);
}
