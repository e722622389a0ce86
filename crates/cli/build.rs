//! A fresh Windows has no VCRUNTIME140.dll, so the command carries that code itself, as Tauri makes the app do.

fn main() {
    println!("cargo:rerun-if-changed=build.rs");
    static_vcruntime::metabuild();
}
