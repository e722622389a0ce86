//! Bundles the UI into `OUT_DIR`, so that `cargo install` needs nothing but Node beside Rust.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

const UI_SOURCES: [&str; 5] = ["ui", "shaders", "package.json", "package-lock.json", "tsconfig.json"];

fn run(command: &mut Command) {
    match command.status() {
        Ok(status) => assert!(status.success(), "{command:?} failed"),
        Err(error) => panic!("building Cardioid needs Node.js and npm, and {command:?} did not start: {error}"),
    }
}

fn bundle_ui(out: &Path, bundle: &Path) {
    for source in UI_SOURCES {
        println!("cargo:rerun-if-changed={source}");
    }
    let mut root = PathBuf::from(".");
    if !root.join("node_modules/esbuild").exists() {
        // A build script may write only to OUT_DIR, so the packages are installed beside a copy.
        root = out.join("ui-sources");
        let copy = "const [to, ...names] = process.argv.slice(1);
            for (const name of names) fs.cpSync(name, path.join(to, name), { recursive: true })";
        run(Command::new("node").args(["-e", copy]).arg(&root).args(UI_SOURCES));
        let npm = if cfg!(windows) { "npm.cmd" } else { "npm" };
        run(Command::new(npm).args(["ci", "--omit=dev", "--no-audit", "--no-fund"]).current_dir(&root));
    }
    run(Command::new("node").arg("ui/build.mjs").arg(bundle).current_dir(root));
}

fn main() {
    let variable = |name| env::var(name).unwrap_or_default();
    let out = PathBuf::from(variable("OUT_DIR"));
    let bundle = out.join("ui");
    std::fs::create_dir_all(&bundle).expect("OUT_DIR is writable");

    // A debug build for this machine reads the UI from its checkout, so that editing the UI needs no relink.
    println!("cargo:rustc-check-cfg=cfg(checkout)");
    if variable("PROFILE") == "debug" && variable("HOST") == variable("TARGET") {
        println!("cargo:rustc-cfg=checkout");
    } else {
        bundle_ui(&out, &bundle);
    }

    // Android 15 and later may have memory pages of 16 KB, which the NDK allows for by itself only from version 28.
    if variable("CARGO_CFG_TARGET_OS") == "android" {
        println!("cargo:rustc-link-arg-cdylib=-Wl,-z,max-page-size=16384,-z,common-page-size=16384");
    }

    // Tauri's command line passes its own settings in the same variable.
    let mut config: serde_json::Value = serde_json::from_str(&variable("TAURI_CONFIG")).unwrap_or_default();
    config["build"]["frontendDist"] = serde_json::json!(verbatim(&bundle));
    println!("cargo:rustc-env=TAURI_CONFIG={config}");

    println!("cargo:rerun-if-changed=src-tauri/capabilities");
    let attributes = tauri_build::Attributes::new().capabilities_path_pattern("src-tauri/capabilities/*.json");
    tauri_build::try_build(attributes).expect("the Tauri configuration is valid");
}

/// Tauri reads `C:\folder` as a URL with the scheme `c`; the verbatim form `\\?\C:\folder` is a path to it.
fn verbatim(folder: &Path) -> PathBuf {
    folder.canonicalize().expect("the folder was just made")
}
